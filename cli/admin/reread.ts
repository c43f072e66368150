import { InputError } from "../../extraction/input-error.ts";
import { type Client, type Where, withLibrary } from "../library/client.ts";
import { until, untilSearchable } from "../library/waiting.ts";
import { progressLine } from "../progress.ts";

interface Options extends Where {
  collection?: string;
  preview?: boolean;
  sample?: number;
  json?: boolean;
}

interface Unread {
  document: { id: string; name: string };
  failure: string;
}

interface RereadingPreview {
  sampled: number;
  examples: {
    record: { id: string; title: string | null };
    changes: { field: string; before: string[]; after: string[] }[];
  }[];
  failures: Unread[];
}

interface Rereading {
  total: number;
  read: number;
  failed: number;
  done: boolean;
  stopped: boolean;
  changeSet: { count: number };
}

const UNREAD = "document { id name } failure";
const FAILURES_AT_A_TIME = 200;
const NOTHING_TO_READ = "The present reader has read every document.";

export async function reread(options: Options): Promise<void> {
  if (options.sample !== undefined && !options.preview)
    throw new InputError(
      "BAD_INPUT",
      "--sample is the size of a preview. Add --preview, or leave it out to read them all.",
    );
  await withLibrary(options, (client) => (options.preview ? preview : run)(client, options));
}

const failuresAsJson = (failures: Unread[]): object[] =>
  failures.map(({ document, failure }) => ({ file: document.name, error: failure }));

function printFailures(failures: Unread[]): void {
  for (const { document, failure } of failures) console.log(`${document.name} could not be read: ${failure}`);
}

async function preview(client: Client, { collection, sample, json }: Options): Promise<void> {
  const count = "query($collection: String) { outdatedCount(collection: $collection) }";
  const outdated = await client.ask<number>(count, { collection });
  const query = `query($collection: String, $sample: Int) { previewRereading(collection: $collection, sample: $sample) {
    sampled examples { record { id title } changes { field before after } } failures { ${UNREAD} } } }`;
  const { sampled, examples, failures } = await client.ask<RereadingPreview>(query, { collection, sample });
  if (json) {
    const records = examples.map(({ record, changes }) => ({ ...record, changes }));
    return console.log(JSON.stringify({ outdated, sampled, records, failures: failuresAsJson(failures) }));
  }
  if (outdated === 0) return console.log(NOTHING_TO_READ);
  for (const { record, changes } of examples) {
    console.log(record.title ?? "Untitled");
    for (const { field, before, after } of changes)
      console.log(`  ${field}: ${JSON.stringify(before)} becomes ${JSON.stringify(after)}`);
  }
  printFailures(failures);
  console.log(`Read by an older reader: ${outdated}. In a sample of ${sampled}, ${examples.length} would change.`);
  console.log("Nothing was changed. Leave out --preview to read them all again.");
}

async function run(client: Client, { collection, json }: Options): Promise<void> {
  const start = "mutation($collection: String) { startRereading(collection: $collection) { id } }";
  const begun = await client.ask<{ id: string } | null>(start, { collection });
  if (!begun) {
    const nothing = { changeSet: null, total: 0, read: 0, changed: 0, failed: 0, stopped: false, failures: [] };
    return console.log(json ? JSON.stringify(nothing) : NOTHING_TO_READ);
  }
  const { total, read, failed, stopped, changeSet } = await untilEnded(client, begun.id);
  const failures = await allFailures(client, begun.id);
  if (failed > 0) process.exitCode = 1;
  if (json) {
    const counts = { total, read, changed: changeSet.count, failed, stopped };
    return console.log(JSON.stringify({ changeSet: begun.id, ...counts, failures: failuresAsJson(failures) }));
  }
  printFailures(failures);
  if (stopped) console.log("An admin stopped it early. Run it again to read the rest.");
  console.log(`Documents read again: ${read} of ${total}. Failed: ${failed}. Records changed: ${changeSet.count}.`);
  if (read > 0) console.log("It can be undone under Admin → Read again.");
}

async function untilEnded(client: Client, id: string): Promise<Rereading> {
  const progress = progressLine();
  const ask = <Answer>(fields: string): Promise<Answer> =>
    client.ask(`query($id: ID!) { rereading(id: $id) { ${fields} } }`, { id });
  async function isDone(): Promise<boolean> {
    const { total, read, failed, done } = await ask<Omit<Rereading, "stopped" | "changeSet">>("total read failed done");
    progress.show(`Read ${read} of ${total} documents again${failed > 0 ? `, ${failed} failed` : ""}`);
    return done;
  }
  await until(isDone, (done) => done);
  await untilSearchable(client);
  progress.end();
  return ask<Rereading>("total read failed done stopped changeSet { count }");
}

async function allFailures(client: Client, id: string): Promise<Unread[]> {
  const query = `query($id: ID!, $after: ID) { rereading(id: $id) { failures(first: ${FAILURES_AT_A_TIME}, after: $after) { ${UNREAD} } } }`;
  const all: Unread[] = [];
  for (;;) {
    const after = all.at(-1)?.document.id;
    const { failures } = await client.ask<{ failures: Unread[] }>(query, { id, after });
    all.push(...failures);
    if (failures.length < FAILURES_AT_A_TIME) return all;
  }
}
