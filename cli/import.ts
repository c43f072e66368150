import { open, readdir, realpath, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import pMap from "p-map";
import { InputError } from "../extraction/input-error.ts";
import { isImportable, isJunk, isUrl } from "../extraction/source/file-kinds.ts";
import { systemMessage } from "../server/storage/data-folder.ts";
import { type Client, type Where, withLibrary } from "./library/client.ts";
import { ensureCollection, progressLine, until, untilApplied, untilSearchable } from "./library/waiting.ts";

interface Options extends Where {
  collection: string;
  public?: boolean;
  approve?: boolean;
  ontology?: string;
  fetchFiles?: boolean;
  json?: boolean;
}

interface Input {
  /** A path on this machine, or a URL. */
  place: string;
  /** What the library calls it. */
  name: string;
}

interface Found {
  inputs: Input[];
  /** How many files of the folders are of other kinds. */
  passedOver: number;
}

interface Item {
  path: string;
  outcome: string;
  failure: string | null;
  recordId: string | null;
}

type Counts = Record<"total" | "pending" | "catalogued" | "needsReview" | "duplicate" | "attached" | "failed", number>;

const UPLOADS_AT_ONCE = 32;

export async function importInputs(paths: string[], options: Options): Promise<void> {
  const found: Found = { inputs: [], passedOver: 0 };
  const { inputs } = found;
  for (const path of paths) {
    if (isUrl(path)) inputs.push({ place: path, name: path });
    else await gather({ place: path, name: basename(resolve(path)) }, found, new Set());
  }
  if (inputs.length === 0) throw new InputError("NOTHING_TO_IMPORT", "There are no files in that folder.");
  await withLibrary({ ...options, creates: true }, async (client) => {
    await ensureCollection(client, options.collection, options.public);
    const start =
      "mutation($collection: String!, $ontology: String, $fetchFiles: Boolean) { startImport(collection: $collection, ontology: $ontology, fetchFiles: $fetchFiles) { id } }";
    const { id } = (await client.ask<{ startImport: { id: string } }>(start, options)).startImport;
    const progress = progressLine();
    const unsent = await sendAll(client, id, inputs, (sent) => progress.show(`Sent ${sent} of ${inputs.length}`));
    let counts: Counts;
    await until(async () => {
      const query =
        "query($id: ID!) { import(id: $id) { counts { total pending catalogued needsReview duplicate attached failed } } }";
      ({ counts } = (await client.ask<{ import: { counts: Counts } }>(query, { id })).import);
      progress.show(`Read ${counts.total - counts.pending} of ${counts.total}`);
      return counts.pending === 0;
    }, 500);
    if (options.approve)
      await untilApplied(
        client,
        (
          await client.ask<{ approveImport: { id: string } }>("mutation($id: ID!) { approveImport(id: $id) { id } }", {
            id,
          })
        ).approveImport.id,
      );
    await untilSearchable(client);
    progress.end();
    report(
      inInputOrder(inputs, [...(await itemsOf(client, id, options.json ? null : "FAILED")), ...unsent]),
      { ...counts!, total: counts!.total + unsent.length, failed: counts!.failed + unsent.length },
      { ...options, passedOver: found.passedOver },
    );
  });
}

/** `within` holds the folders above, so that a link back to one is not followed for ever. */
async function gather(input: Input, found: Found, within: Set<string>): Promise<void> {
  const names = await stat(input.place)
    .then((stats) => (stats.isDirectory() ? readdir(input.place) : undefined))
    .catch(() => undefined);
  if (!names) return void found.inputs.push(input);
  const real = await realpath(input.place);
  if (within.has(real)) return;
  for (const name of names.sort()) {
    const inner = { place: join(input.place, name), name: `${input.name}/${name}` };
    if (isJunk(`${basename(input.name).replace(/^\./, "")}/${name}`)) continue;
    if (isImportable(name) || (await stat(inner.place).catch(() => undefined))?.isDirectory())
      await gather(inner, found, new Set([...within, real]));
    else {
      console.error(`${inner.name}: Passed over, as it is not named as a PDF, scan, page or zip.`);
      found.passedOver++;
    }
  }
}

/** Gives those that never reached the library. */
async function sendAll(
  client: Client,
  importId: string,
  inputs: Input[],
  onSent: (count: number) => void,
): Promise<Item[]> {
  const unsent: Item[] = [];
  let sent = 0;
  const send = async ({ place, name }: Input): Promise<void> => {
    if (isUrl(place))
      return void (await client.ask(
        "mutation($importId: ID!, $url: String!) { addUrl(importId: $importId, url: $url) { id } }",
        { importId, url: place },
      ));
    if (!(await stat(place)).isFile()) throw new InputError("UNREADABLE_FILE", "This is not a file that can be read.");
    await (
      await client.send(
        `/files?${new URLSearchParams({ import: importId, name })}`,
        (await open(place)).createReadStream(),
      )
    ).dump();
  };
  await pMap(
    inputs,
    async (input) => {
      await send(input).catch((error: unknown) => {
        if (error instanceof InputError && ["UNREACHABLE", "UNAUTHENTICATED", "FORBIDDEN"].includes(error.code))
          throw error;
        unsent.push({
          path: input.name,
          outcome: "FAILED",
          recordId: null,
          failure: error instanceof InputError ? error.message : `The file cannot be read: ${systemMessage(error)}.`,
        });
      });
      onSent(++sent);
    },
    { concurrency: UPLOADS_AT_ONCE },
  );
  return unsent;
}

async function itemsOf(client: Client, id: string, outcome: string | null): Promise<Item[]> {
  const query = `query($id: ID!, $outcome: Outcome, $after: String) { import(id: $id) {
    items(first: 200, outcome: $outcome, after: $after) { nodes { path outcome failure recordId } pageInfo { hasNextPage endCursor } } } }`;
  type Answer = { import: { items: { nodes: Item[]; pageInfo: { hasNextPage: boolean; endCursor: string } } } };
  const items: Item[] = [];
  for (let after: string | null = null, more = true; more;) {
    const { nodes, pageInfo }: Answer["import"]["items"] = (await client.ask<Answer>(query, { id, outcome, after }))
      .import.items;
    items.push(...nodes);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return items;
}

/** A zip's files stand in its place, and whatever a page led to comes last. */
function inInputOrder(inputs: Input[], items: Item[]): Item[] {
  const places = new Map(inputs.map(({ name }, at) => [name, at]));
  const placeOf = ({ path }: Item): number =>
    places.get(path) ?? places.get(/^.*?\.zip(?=\/)/i.exec(path)?.[0] ?? "") ?? inputs.length;
  return items.toSorted((a, b) => placeOf(a) - placeOf(b));
}

function report(
  items: Item[],
  counts: Counts,
  { json, approve, passedOver }: Options & Pick<Found, "passedOver">,
): void {
  for (const { path: file, outcome, failure, recordId } of items) {
    if (json)
      console.log(
        JSON.stringify(
          failure ? { file, error: failure } : { file, outcome: outcome.toLowerCase().replace("_", " "), id: recordId },
        ),
      );
    else console.error(`${file}: ${failure}`);
  }
  const parts = [
    ...(approve
      ? [`${counts.catalogued + counts.needsReview} approved`]
      : [`${counts.catalogued} catalogued`, `${counts.needsReview} in review`]),
    `${counts.duplicate} duplicate`,
    ...(counts.attached > 0 ? [`${counts.attached} attached`] : []),
    `${counts.failed} failed`,
  ];
  (json ? console.error : console.log)(
    `${counts.total} ${counts.total === 1 ? "file" : "files"}: ${parts.join(", ")}.${passedOver > 0 ? ` Passed over: ${passedOver}.` : ""}`,
  );
  if (counts.failed > 0) process.exitCode = 1;
}
