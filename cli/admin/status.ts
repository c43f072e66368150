import { describeWatched, watchedFolders } from "../import/watch/state.ts";
import { type Where, withLibrary } from "../library/client.ts";
import { type SearchState, troubleOf, until } from "../library/waiting.ts";

type Status = SearchState & Record<string, number | string | boolean | null>;

const QUERY =
  "{ status { documents records needsReview failed pending background unindexed database search searchStarting searchAdvice } }";
const LABELS = {
  documents: "Documents",
  records: "Records",
  needsReview: "Need review",
  failed: "Failed",
  pending: "Jobs waiting",
  background: "Covers and text to do",
  database: "Database",
  search: "Search",
};
/** A server that was started for this command has a moment to find Meilisearch. A rebuild is not waited for. */
const START_MS = 8000;

export function showStatus(options: Where & { json?: boolean }): Promise<void> {
  return withLibrary(options, async (client) => {
    const askStatus = (): Promise<Status> => client.ask(QUERY);
    const deadline = Date.now() + START_MS;
    const status = await until(askStatus, ({ searchStarting }) => !searchStarting || Date.now() > deadline, 100);
    const watched = await watchedFolders(client);
    if (options.json) return console.log(JSON.stringify({ ...status, watched }));
    for (const [key, label] of Object.entries(LABELS)) console.log(`${label.padEnd(23)}${status[key]}`);
    for (const folder of watched) console.log(`\nWatched folder ${describeWatched(folder)}`);
    if (status.searchAdvice) console.log(`\n${troubleOf(status)}`);
  });
}
