import { open, stat } from "node:fs/promises";
import { chunk } from "es-toolkit";
import pMap from "p-map";
import { hasCode, InputError } from "../../extraction/input-error.ts";
import { isUrl } from "../../extraction/reading/file-kinds.ts";
import { passingOver } from "../../extraction/reading/passing-over.ts";
import { systemMessage } from "../../server/storage/data-folder.ts";
import { type Client, unlessOlder, type Where, withLibrary } from "../library/client.ts";
import { ensureCollection } from "../library/collection.ts";
import { type Applied, until, untilApplied, untilSearchable } from "../library/waiting.ts";
import { progressLine } from "../progress.ts";
import { findCatalogues, type Found } from "./catalogues/finding.ts";
import { type CatalogueFlags, choicesOf } from "./catalogues/options.ts";
import { closePackage, packageOf, prepareCatalogues, reportPackage } from "./catalogues/packages.ts";
import { partedFromCatalogues } from "./catalogues/parted.ts";
import {
  type DriveFlags,
  type DriveOptions,
  finishSending,
  keepsAttachments,
  partsOfDrive,
  setDriveOptions,
} from "./drive.ts";
import { findInputs, type Input } from "./inputs.ts";
import {
  type Counts,
  type ImportRow,
  inInputOrder,
  itemsOf,
  passedOverIn,
  passedOverItem,
  report,
} from "./outcomes.ts";

export interface ImportFlags extends Where, DriveFlags, CatalogueFlags {
  collection: string;
  public?: boolean;
  approve?: boolean;
  ontology?: string;
  fetchFiles?: boolean;
  json?: boolean;
}

const UPLOADS_AT_ONCE = 32;
const DECLARED_AT_ONCE = 20_000;

export type Declared<One = Input> = One & { declared?: string };

export async function importInputs(paths: string[], options: ImportFlags): Promise<void> {
  // A flag that makes no sense is refused before a library is made.
  choicesOf(options);
  const found = await findCatalogues(await findInputs(paths), options);
  if (options.dryRun) return (await import("./catalogues/dry-run.ts")).dryRun(found, options);
  await withLibrary({ ...options, creates: true }, async (client) => {
    if (!keepsAttachments(options) && !options.topFolders) return importInto(client, found, options);
    const parts = await partsOfDrive(client, paths, found.inputs, options);
    const parted = await partedFromCatalogues(parts, found, options);
    for (const part of parts) {
      const { slug, name } = part.collection ?? { slug: options.collection, name: "Loose files" };
      if (options.topFolders) (options.json ? console.error : console.log)(`${name}, into ${slug}:`);
      // A folder's collection is never opened by an import, only made so.
      const own = { ...options, collection: slug, public: options.public && !part.collection };
      const omitted = part.inputs.flatMap(({ name: path }) => parted.get(path) ?? []);
      const inputs = part.inputs.filter((input) => !parted.has(input.name));
      const passedOver = [...found.passedOver.splice(0), ...omitted];
      await importInto(client, { ...found, inputs, passedOver }, own, part.drive);
    }
  });
}

export async function startImport(client: Client, options: ImportFlags): Promise<string> {
  const start =
    "mutation($collection: String!, $ontology: String, $fetchFiles: Boolean) { startImport(collection: $collection, ontology: $ontology, fetchFiles: $fetchFiles) { id } }";
  return (await client.ask<{ id: string }>(start, options)).id;
}

async function importInto(client: Client, found: Found, options: ImportFlags, drive?: DriveOptions): Promise<void> {
  const { inputs } = found;
  await ensureCollection(client, options.collection, options.public);
  const id = await startImport(client, options);
  if (drive) await setDriveOptions(client, id, drive);
  const hasCatalogues = inputs.some((input) => found.formats.has(input));
  await prepareCatalogues(client, id, hasCatalogues, options);
  const progress = progressLine();
  const declared = await declare(client, id, inputs).catch(unlessOlder);
  const { wanted, passedOver } = declared ? { wanted: declared } : sortedHere(inputs);
  const unsent = await sendAll(client, id, wanted, (sent) => progress.show(`Sent ${sent} of ${wanted.length}`));
  if (drive) await finishSending(client, id);
  if (unsent.length > 0) await closePackage(client, id);
  const counts = await untilRead(client, id, ({ total, pending }) =>
    progress.show(`Read ${total - pending} of ${total}`),
  );
  const { count: approved, skipped } = options.approve ? await approve(client, id) : { count: 0, skipped: 0 };
  const inReview = skipped > 0 || drive ? ((await countInReview(client, id).catch(unlessOlder)) ?? 0) : 0;
  await untilSearchable(client);
  progress.end();
  const catalogues = await packageOf(client, id);
  const items = await itemsOf(client, id, options.json ? null : "FAILED", catalogues !== undefined);
  reportPackage(id, catalogues, options);
  const omitted = [...found.passedOver, ...(passedOver ?? (await passedOverIn(client, id)))];
  report(
    inInputOrder(inputs, [...items, ...unsent, ...omitted]),
    { ...counts, total: counts.total + unsent.length, failed: counts.failed + unsent.length },
    { ...options, approved, skipped, inReview, entries: catalogues?.written },
  );
}

/** Tells the library what is coming, and gives what it wants of that. */
export async function declare<One extends Input>(
  client: Client,
  importId: string,
  inputs: One[],
): Promise<Declared<One>[]> {
  const mutation = "mutation($importId: ID!, $paths: [String!]!) { declareFiles(importId: $importId, paths: $paths) }";
  const files = inputs.filter(({ place }) => !isUrl(place));
  const wanted: Declared<One>[] = inputs.filter(({ place }) => isUrl(place));
  for (const some of chunk(files, DECLARED_AT_ONCE)) {
    const ids = await client.ask<(string | null)[]>(mutation, { importId, paths: some.map(({ name }) => name) });
    for (const [at, file] of some.entries()) {
      const declared = ids[at];
      if (declared) wanted.push({ ...file, declared });
    }
  }
  return wanted;
}

/** A library of the first release takes no list, and keeps no rows for what is passed over. */
function sortedHere(inputs: Input[]): { wanted: Declared[]; passedOver: ImportRow[] } {
  const omissions = passingOver(inputs.map(({ place, name }) => (isUrl(place) ? "" : name)));
  return {
    wanted: inputs.filter((_, at) => !omissions[at]),
    passedOver: omissions.flatMap((omission) => (omission ? passedOverItem(omission) : [])),
  };
}

async function untilRead(client: Client, id: string, onCounted: (counts: Counts) => void): Promise<Counts> {
  const query =
    "query($id: ID!) { import(id: $id) { counts { total pending catalogued needsReview duplicate attached failed } } }";
  async function count(): Promise<Counts> {
    const { counts } = await client.ask<{ counts: Counts }>(query, { id });
    onCounted(counts);
    return counts;
  }
  return until(count, ({ pending }) => pending === 0, 500);
}

async function approve(client: Client, id: string): Promise<Applied> {
  return untilApplied(client, await client.ask("mutation($id: ID!) { approveImport(id: $id) { id } }", { id }));
}

async function countInReview(client: Client, id: string): Promise<number> {
  const query = "query($id: ID!) { import(id: $id) { inReview } }";
  return (await client.ask<{ inReview: number }>(query, { id })).inReview;
}

async function send(client: Client, importId: string, input: Declared): Promise<void> {
  const { place } = input;
  if (isUrl(place)) {
    const mutation = "mutation($importId: ID!, $url: String!) { addUrl(importId: $importId, url: $url) { id } }";
    await client.ask(mutation, { importId, url: place });
    return;
  }
  if (!(await stat(place)).isFile()) throw new InputError("UNREADABLE_FILE", "This is not a file that can be read.");
  await client.upload(importId, input, (await open(place)).createReadStream());
}

/** Gives those that never reached the library. */
async function sendAll(
  client: Client,
  importId: string,
  inputs: Declared[],
  onSent: (count: number) => void,
): Promise<ImportRow[]> {
  const unsent: ImportRow[] = [];
  let sent = 0;
  await pMap(
    inputs,
    async (input) => {
      await send(client, importId, input).catch((error: unknown) => {
        if (hasCode(error, "UNREACHABLE", "UNAUTHENTICATED", "FORBIDDEN")) throw error;
        unsent.push({
          path: input.name,
          outcome: "FAILED",
          recordId: null,
          failure: error instanceof InputError ? error.message : `The file cannot be read: ${systemMessage(error)}.`,
        });
      });
      sent++;
      onSent(sent);
    },
    { concurrency: UPLOADS_AT_ONCE },
  );
  return unsent;
}
