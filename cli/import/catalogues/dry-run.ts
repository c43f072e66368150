import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { hasCode, InputError } from "../../../extraction/input-error.ts";
import { isNamedAsZip, isUrl } from "../../../extraction/reading/file-kinds.ts";
import { type LeftoverChoice, mappingOf, targetOf } from "../../../server/library/intake/catalogues/mapping.ts";
import {
  MAY_BE_PART,
  type PackageFile,
  readPackage,
} from "../../../server/library/intake/catalogues/reading/read-package.ts";
import {
  holdsCatalogue,
  mayBeCatalogue,
  withoutClutter,
} from "../../../server/library/intake/catalogues/reading/signs.ts";
import type { Bytes } from "../../../server/storage/originals.ts";
import { type Allowance, allowanceFor, DEEPEST_ZIP, withZip } from "../../../server/storage/zip.ts";
import { type Client, type Where, withLibrary } from "../../library/client.ts";
import { printable } from "../../wording.ts";
import type { Input } from "../inputs.ts";
import { formatOf, type Found } from "./finding.ts";
import { type CatalogueFlags, choicesOf } from "./options.ts";
import { placeOf, previewInWords, type ShownPreview, warnOfUnused } from "./preview.ts";
import { fileOf, withReadingPlace } from "./reading-here.ts";

type Options = Where & CatalogueFlags & { collection: string; json?: boolean };

/** Prints what an import would do. The catalogues are read here, and a library is only asked what it has already. */
export async function dryRun(found: Found, options: Options): Promise<void> {
  const choices = choicesOf(options);
  const preview = await withLibrary(options, (client) => previewOf(found, options, choices, client)).catch(
    (error: unknown) => {
      if (!hasCode(error, "NO_LIBRARY")) throw error;
      return previewOf(found, options, choices);
    },
  );
  for (const { path, reason } of found.passedOver) console.error(`${path}: Passed over. ${reason}`);
  for (const { path, message, ...entry } of preview.failures)
    console.error(printable(`${placeOf(path, entry)}: ${message}`));
  warnOfUnused(choices, preview);
  console.log(options.json ? JSON.stringify(preview) : `${previewInWords(preview)}\nNothing was changed.`);
  if (preview.failures.length > 0) process.exitCode = 1;
}

async function previewOf(
  found: Found,
  options: Options,
  mapping: LeftoverChoice[],
  client?: Client,
): Promise<ShownPreview> {
  const { collection, encoding } = options;
  async function targetsOf(names: string[]): Promise<string[]> {
    if (!client) {
      const chosen = mappingOf(mapping, []);
      return names.map((name) => targetOf(name, chosen, []));
    }
    const query = `query($collection: String!, $names: [String!]!, $mapping: [LeftoverChoice!]) {
      leftoverTargets(collection: $collection, names: $names, mapping: $mapping) }`;
    return client.ask(query, { collection, names, mapping });
  }
  async function countKnown(keys: string[][]): Promise<number> {
    const query =
      "query($collection: String!, $keys: [[String!]!]!) { knownEntries(collection: $collection, keys: $keys) }";
    return client ? client.ask(query, { collection, keys }) : 0;
  }
  const { preview } = await withReadingPlace(async (place) =>
    readPackage({ ...place, files: await filesOf(found, place.scratch), encoding, countKnown }),
  );
  const targets = await targetsOf(preview.leftovers.map(({ name }) => name));
  return { ...preview, leftovers: preview.leftovers.map((leftover, at) => ({ ...leftover, to: targets[at]! })) };
}

async function filesOf({ inputs, formats }: Found, scratch: string): Promise<PackageFile[]> {
  const files: PackageFile[][] = [];
  const local = inputs.filter(({ place }) => !isUrl(place));
  for (const input of withoutClutter(local, ({ name }) => name)) {
    const isOpened = isNamedAsZip(input.name) && (formats.size === 0 || !input.name.includes("/"));
    files.push(
      isOpened
        ? await filesInZip(input, scratch, await allowanceFor(input.place))
        : [fileOf(input, formats.get(input))],
    );
  }
  return files.flat();
}

async function isUnpacked(bytes: Bytes, { name, place }: Input): Promise<boolean> {
  try {
    await pipeline(bytes, createWriteStream(place));
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(printable(`${name}: ${error.message}`));
    process.exitCode = 1;
    return false;
  }
}

/** Only what may be a catalogue or a part of one is unpacked, and never under its own name. */
function filesInZip(zip: Input, scratch: string, allowance: Allowance, depth = 1): Promise<PackageFile[]> {
  return withZip(zip.place, allowance, async (entries) => {
    const all = entries.map(({ name, bytes }) => ({ path: `${zip.name}/${name}`, bytes }));
    const inside = withoutClutter(all, ({ path }) => path);
    const opensZips = depth < DEEPEST_ZIP && !(await holdsCatalogue(inside));
    const files: PackageFile[][] = [];
    for (const { path, bytes } of inside) {
      const input = { name: path, place: join(scratch, randomUUID()) };
      const isZip = opensZips && isNamedAsZip(path);
      const isNeeded = isZip || mayBeCatalogue(path) || MAY_BE_PART.test(path);
      if (isNeeded && !(await isUnpacked(bytes, input))) continue;
      files.push(
        isZip ? await filesInZip(input, scratch, allowance, depth + 1) : [fileOf(input, await formatOf(input))],
      );
    }
    return files.flat();
  });
}
