import { realpath } from "node:fs/promises";
import { dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { withLinkedPages } from "../../extraction/listings/follow.ts";
import type { Listing } from "../../extraction/listings/model.ts";
import { MAX_PAGE_BYTES, type SavedPage } from "../../extraction/listings/page/saved-page.ts";
import { findOntology } from "../../extraction/ontologies/files.ts";
import { shippedOntologies } from "../../extraction/ontologies/shipped.ts";
import { createPool } from "../../extraction/pool/pool.ts";
import { isUrl } from "../../extraction/reading/file-kinds.ts";
import { isOntologyField } from "../../extraction/values/model.ts";
import type { Fetcher } from "../../server/fetch/fetcher.ts";
import { printEach } from "./each-input.ts";
import { readSaved } from "./saved-page.ts";

interface Options {
  ontology?: string;
  follow?: boolean;
  json?: boolean;
}

export async function findRecords(inputs: string[], { ontology, follow, json }: Options): Promise<void> {
  const ontologies = ontology === undefined ? shippedOntologies() : [await findOntology(ontology)];
  const fetcher = follow || inputs.some(isUrl) ? await openFetcher() : undefined;
  const limit = { mostBytes: MAX_PAGE_BYTES };
  const pool = createPool();

  async function read(input: string): Promise<Listing> {
    const page = await (fetcher && isUrl(input) ? fetcher.get(input, limit) : readSaved(input));
    const load = async (url: string): Promise<SavedPage | undefined> => {
      if (url.startsWith("file:")) return readBelow(url, page.url);
      return fetcher && (follow || isUrl(input)) ? fetcher.get(url, limit) : undefined;
    };
    const request = { page, ontologies, chosen: ontology !== undefined };
    return withLinkedPages(request, (asked) => pool.run("readListing", asked), load);
  }

  await printEach(inputs, { json, concurrency: pool.size, run: async (input) => lineOf(await read(input)), describe });
  await Promise.all([pool.close(), fetcher?.close()]);
}

async function openFetcher(): Promise<Fetcher> {
  const [{ createFetcher }, { readSettings }] = await Promise.all([
    import("../../server/fetch/fetcher.ts"),
    import("../../server/settings.ts"),
  ]);
  const { fetchAllow, fetchPauseMs, outboundProxy } = readSettings(process.env);
  return createFetcher({ allowedHosts: fetchAllow }, fetchPauseMs, outboundProxy);
}

/** A saved page may link to any path. Only what was saved with it is read. */
async function readBelow(url: string, listingUrl: string): Promise<SavedPage | undefined> {
  const path = await realpath(new URL(url)).catch(() => undefined);
  return path?.startsWith(dirname(fileURLToPath(listingUrl)) + sep) ? readSaved(path) : undefined;
}

interface Line extends Pick<
  Listing,
  "ontology" | "notice" | "needsScripts" | "fit" | "measure" | "estimate" | "discarded" | "passedOver"
> {
  records: ({ fields: Record<string, string[]>; confidence: number } & Pick<
    Listing["records"][number],
    "text" | "groups" | "measure" | "repairs" | "spans"
  >)[];
}

function lineOf(listing: Listing): Line {
  const { ontology, notice, needsScripts, fit, measure, estimate, records, discarded, passedOver } = listing;
  const lines = records.map(({ text, extraction, groups, repairs, spans, measure: own }) => {
    const fields = Object.entries(extraction.values).filter(([name]) => isOntologyField(name));
    return {
      text,
      fields: Object.fromEntries(fields.map(([name, values = []]) => [name, values.map((value) => value.text)])),
      groups,
      confidence: extraction.confidence,
      measure: own,
      repairs,
      spans,
    };
  });
  return {
    ontology,
    records: lines,
    discarded,
    fit,
    measure,
    estimate,
    notice,
    needsScripts: needsScripts || undefined,
    passedOver,
  };
}

function describe({ ontology, notice, needsScripts, records, discarded, passedOver }: Line, file: string): string {
  const offer =
    ontology || needsScripts ? "" : " Give `recto learn-ontology` two or three of its records, and it writes one.";
  if (notice) return `${file}: ${notice}${offer}`;
  const rows = records.map(
    ({ fields }) =>
      `  ${Object.entries(fields)
        .map(([name, values]) => `${name}: ${values.join("; ")}`)
        .join(" | ")}`,
  );
  const omitted = passedOver.map(({ path, reason }) => `  ${path}: ${reason}`);
  return [`${file}: ${records.length} records of ${ontology}, ${discarded.length} discarded`, ...rows, ...omitted].join(
    "\n",
  );
}
