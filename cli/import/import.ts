import { open, stat } from "node:fs/promises";
import pMap from "p-map";
import { InputError } from "../../extraction/input-error.ts";
import { isUrl } from "../../extraction/reading/file-kinds.ts";
import { systemMessage } from "../../server/storage/data-folder.ts";
import { type Client, type Where, withLibrary } from "../library/client.ts";
import { ensureCollection } from "../library/collection.ts";
import { until, untilApplied, untilSearchable } from "../library/waiting.ts";
import { progressLine } from "../progress.ts";
import { findInputs, type Input } from "./inputs.ts";
import { type Counts, inInputOrder, type Item, itemsOf, report } from "./outcomes.ts";

interface Options extends Where {
  collection: string;
  public?: boolean;
  approve?: boolean;
  ontology?: string;
  fetchFiles?: boolean;
  json?: boolean;
}

const UPLOADS_AT_ONCE = 32;

export async function importInputs(paths: string[], options: Options): Promise<void> {
  const { inputs, passedOver } = await findInputs(paths);
  await withLibrary({ ...options, creates: true }, async (client) => {
    await ensureCollection(client, options.collection, options.public);
    const start =
      "mutation($collection: String!, $ontology: String, $fetchFiles: Boolean) { startImport(collection: $collection, ontology: $ontology, fetchFiles: $fetchFiles) { id } }";
    const { id } = (await client.ask<{ startImport: { id: string } }>(start, options)).startImport;
    const progress = progressLine();
    const unsent = await sendAll(client, id, inputs, (sent) => progress.show(`Sent ${sent} of ${inputs.length}`));
    const counts = await untilRead(client, id, ({ total, pending }) =>
      progress.show(`Read ${total - pending} of ${total}`),
    );
    if (options.approve) await approve(client, id);
    await untilSearchable(client);
    progress.end();
    report(
      inInputOrder(inputs, [...(await itemsOf(client, id, options.json ? null : "FAILED")), ...unsent]),
      { ...counts, total: counts.total + unsent.length, failed: counts.failed + unsent.length },
      { ...options, passedOver },
    );
  });
}

async function untilRead(client: Client, id: string, onCounted: (counts: Counts) => void): Promise<Counts> {
  const query =
    "query($id: ID!) { import(id: $id) { counts { total pending catalogued needsReview duplicate attached failed } } }";
  let counts: Counts;
  await until(async () => {
    ({ counts } = (await client.ask<{ import: { counts: Counts } }>(query, { id })).import);
    onCounted(counts);
    return counts.pending === 0;
  }, 500);
  return counts!;
}

async function approve(client: Client, id: string): Promise<void> {
  const mutation = "mutation($id: ID!) { approveImport(id: $id) { id } }";
  const { approveImport } = await client.ask<{ approveImport: { id: string } }>(mutation, { id });
  await untilApplied(client, approveImport.id);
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
