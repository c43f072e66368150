import { InputError } from "../extraction/input-error.ts";
import { type Where, withLibrary } from "./library/client.ts";
import { ensureCollection } from "./library/collection.ts";
import { until, untilSearchable } from "./library/waiting.ts";
import { progressLine } from "./progress.ts";

export function harvest(
  repository: string,
  options: Where & { collection: string; set?: string; public?: boolean; every?: number },
): Promise<void> {
  return withLibrary({ ...options, creates: true }, async (client) => {
    await ensureCollection(client, options.collection, options.public);
    const start =
      "mutation($repository: String!, $collection: String!, $set: String, $every: Int) { startHarvest(url: $repository, collection: $collection, set: $set, everyHours: $every) { id } }";
    const { id } = (await client.ask<{ startHarvest: { id: string } }>(start, { ...options, repository })).startHarvest;
    type Run = { id: string; running: boolean; received: number; failure: string | null };
    const progress = progressLine();
    let run: Run | undefined;
    await until(async () => {
      run = (await client.ask<{ harvests: Run[] }>("{ harvests { id running received failure } }")).harvests.find(
        (one) => one.id === id,
      );
      progress.show(`Received ${run?.received} records`);
      return !run?.running;
    });
    await untilSearchable(client);
    progress.end();
    console.log(`${run?.received ?? 0} records were added, changed or withdrawn.`);
    if (run?.failure) throw new InputError("HARVEST_FAILED", `${run.failure} Run it again to go on from there.`);
  });
}
