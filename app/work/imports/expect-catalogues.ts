import { ask, graphql } from "@/_lib/api";
import { base64Of } from "@/_lib/files";
import type { Chosen } from "./chosen";

const LOOKS = graphql(`
  query LooksLikeCatalogue($files: [FileOpening!]!) {
    looksLikeCatalogue(files: $files)
  }
`);
const PREPARE = graphql(`
  mutation PrepareCatalogues($importId: ID!, $expected: Boolean!) {
    prepareCatalogues(importId: $importId, expected: $expected, preview: true) {
      id
    }
  }
`);

const OF_REFERENCES = String.raw`bib\w*|ris|nbib|enw|ciw`;
const OF_LIBRARIES = String.raw`mrc|marc\w*|mrx|mods|iso`;
const OF_ANY_DATA = String.raw`dat|xml|\w*jsonl?|[ct]sv|txt|xlsx`;
const MAY_BE_CATALOGUE = new RegExp(String.raw`\.(?:${OF_REFERENCES}|${OF_LIBRARIES}|${OF_ANY_DATA})$`, "i");
const HEAD_BYTES = 65_536;
const ASKED_AT_ONCE = 8;

async function openingOf({ file, path }: Chosen): Promise<{ path: string; head: string }> {
  // A file that cannot be read fails when it is sent.
  return { path, head: await base64Of(file.slice(0, HEAD_BYTES)).catch(() => "") };
}

/** Has the library hold all the files if a catalogue is among them, and stop at the preview of any that it finds. */
export async function expectCatalogues(importId: string, chosen: Chosen[]): Promise<void> {
  const candidates = chosen.filter(({ path }) => MAY_BE_CATALOGUE.test(path));
  let expected = false;
  while (!expected && candidates.length > 0) {
    const files = await Promise.all(candidates.splice(0, ASKED_AT_ONCE).map(openingOf));
    expected = (await ask(LOOKS, { files })).looksLikeCatalogue;
  }
  await ask(PREPARE, { importId, expected });
}
