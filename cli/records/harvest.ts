import { InputError } from "../../extraction/input-error.ts";
import { type Client, type Where, withLibrary } from "../library/client.ts";
import { ensureCollection } from "../library/collection.ts";
import { until, untilSearchable } from "../library/waiting.ts";
import { progressLine } from "../progress.ts";

interface Options extends Where {
  collection: string;
  set?: string;
  public?: boolean;
  every?: number;
  format?: string;
  fetchFiles?: boolean;
}

interface HarvestRun {
  running: boolean;
  received: number;
  failure: string | null;
  fetchFiles: boolean;
  import: {
    id: string;
    passedOver: number;
    counts: Record<"total" | "pending" | "duplicate" | "failed", number>;
  } | null;
}

const START = `mutation($repository: String!, $collection: String!, $set: String, $every: Int, $format: String, $fetchFiles: Boolean) {
  startHarvest(url: $repository, collection: $collection, set: $set, everyHours: $every, format: $format, fetchFiles: $fetchFiles) { id } }`;
const RUN = `running received failure fetchFiles
  import { id passedOver counts { total pending duplicate failed } }`;

async function harvestOf<Fields>(client: Client, id: string, fields: string): Promise<Fields | undefined> {
  const harvests = await client.ask<(Fields & { id: string })[]>(`{ harvests { id ${fields} } }`);
  return harvests.find((one) => one.id === id);
}

async function reportFormats(client: Client, id: string): Promise<void> {
  type Counted = { countsByFormat: { format: string; count: number }[] };
  const counts = (await harvestOf<Counted>(client, id, "countsByFormat { format count }"))?.countsByFormat ?? [];
  if (counts.length > 0)
    console.error(
      `Of all its items, ${counts.map(({ format, count }) => `${count} came as ${format}`).join(", and ")}.`,
    );
}

/** A file that could not be had does not fail the harvest, whose records are all there. */
function filesIn({ import: files }: HarvestRun): string {
  if (!files) return "No item names a file or a page at the repository.";
  const { total, duplicate, failed } = files.counts;
  const counted = `${total - duplicate - failed} joined to records, ${duplicate} duplicate, ${failed} failed, ${files.passedOver} passed over`;
  return `Files so far: ${counted}. The page /work/imports/${files.id} lists them.`;
}

export function harvest(repository: string, options: Options): Promise<void> {
  return withLibrary({ ...options, creates: true }, async (client) => {
    await ensureCollection(client, options.collection, options.public);
    const { id } = await client.ask<{ id: string }>(START, { ...options, repository });
    const progress = progressLine();
    const pendingIn = (run: HarvestRun | undefined): number => run?.import?.counts.pending ?? 0;
    async function look(): Promise<HarvestRun | undefined> {
      const run = await harvestOf<HarvestRun>(client, id, RUN);
      const pending = pendingIn(run);
      progress.show(`Received ${run?.received} records${pending > 0 ? `; files still to come: ${pending}` : ""}`);
      return run;
    }
    const run = await until(look, (latest) => !latest?.running && pendingIn(latest) === 0);
    await untilSearchable(client);
    progress.end();
    console.log(`${run?.received ?? 0} records were added, changed or withdrawn.`);
    await reportFormats(client, id);
    if (run?.fetchFiles) console.log(filesIn(run));
    if (run?.failure) throw new InputError("HARVEST_FAILED", `${run.failure} Run it again to go on from there.`);
  });
}
