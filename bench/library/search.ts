import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { sumBy } from "es-toolkit";
import type { Recto } from "../../e2e/testing/recto.ts";
import { shareOf } from "../../extraction/lists.ts";
import { seededRandom } from "../../samples/random.ts";
import { wordsOf } from "../../server/library/search/query/words.ts";
import { facets, get, hits, quantile, show, showSeconds, timed, timesOf } from "../support/figures.ts";
import { growRecords, growText, TEXT, withLibrary } from "../support/made-up-library.ts";
import { madeUpPages, type Pages, realPages } from "../support/pages.ts";
import { keptAs, type Place, withRecto } from "../support/place.ts";
import { englishWords } from "../support/words.ts";
import { measureImport } from "./import.ts";

export const HOURS_MS = 7_200_000;
const RUNS = { words: 200, other: 60, warming: 20 };

/** What the disk gives to the files in a part of the data folder. */
export function bytesIn({ data }: Recto, folder: string, name = /./): number {
  const paths = readdirSync(join(data, folder), { recursive: true, encoding: "utf8" }).filter((path) =>
    name.test(path),
  );
  return sumBy(paths, (path) => statSync(join(data, folder, path)).blocks * 512);
}

/** Of a stopped library: the index, the filters of word pairs, and the stored text. */
async function bytesOfSearch(server: Recto): Promise<number> {
  const [{ pairs }] = await withLibrary(
    server,
    ({ db }) => db.$queryRaw<[{ pairs: number }]>`SELECT pg_total_relation_size('"WordPairs"')::float AS pairs`,
  );
  return bytesIn(server, "search") + pairs + bytesIn(server, ".", /text-\d+\.json\.gz$/);
}

async function index(server: Recto, what: string): Promise<void> {
  await server.start();
  showSeconds(`indexing ${what}`, await timed(() => server.settled({ background: true, limitMs: HOURS_MS })));
  await server.stop();
}

/** The sizes can be told apart only when the text is added, and so not in a library that was kept with its text. */
async function build(server: Recto, size: number, pagesOf: Pages): Promise<void> {
  await growRecords(server, size);
  await index(server, "the records");
  const ofRecords = await bytesOfSearch(server);
  const pages = await growText(server, pagesOf);
  if (pages === 0) return;
  await index(server, `${pages} pages`);
  show("for each record", ofRecords / size / 1000, "KB");
  show("for each page, with its stored text", ((await bytesOfSearch(server)) - ofRecords) / pages / 1000, "KB");
}

/** Some words that follow one another on a page. */
function runOf(pagesOf: Pages, seed: number, length: number): string[] {
  const random = seededRandom(seed);
  const words = wordsOf(pagesOf(random.whole(0, 99)).join(" "));
  const start = random.whole(0, words.length - length);
  return words.slice(start, start + length);
}

async function showTimes(name: string, runs: number, work: (run: number) => unknown): Promise<void> {
  await timesOf(RUNS.warming / 4, (run) => work(run + runs + 1));
  const times = await timesOf(runs, work);
  show(`${name}, median`, quantile(times, 0.5), "ms");
  show("  p95", quantile(times, 0.95), "ms");
}

/** No search is made twice. Words are taken from the metadata and from the text in turns, as often as they stand there. */
async function measureSearches(server: Recto, pagesOf: Pages): Promise<void> {
  function words(run: number, count = 1 + (run % 2)): string[] {
    if (run % 4 < 2) return englishWords(count, seededRandom(run + 1e6)).split(" ");
    return runOf(pagesOf, run, count);
  }
  await timesOf(RUNS.warming, (run) => hits(server, words(run + 5000).join(" ")));
  await showTimes("hits", RUNS.words, (run) => hits(server, words(run).join(" ")));
  await showTimes("their facets", RUNS.words, (run) => facets(server, words(run).join(" ")));
  await showTimes("hits, newest first", RUNS.other, (run) => hits(server, words(run + 1000).join(" "), "newest"));
  await showTimes("hits of (a OR b) -c", RUNS.other, (run) => {
    const [a, b, c] = words(run + 2000, 3);
    return hits(server, `(${a} OR ${b}) -${c}`);
  });
  await showTimes("hits of a misspelt word", RUNS.other, (run) => hits(server, `${words(4 * run + 3000).join("")}q`));
  const exact: boolean[] = [];
  await showTimes("hits of a phrase of two to four words", RUNS.other, async (run) => {
    exact.push((await hits(server, `"${runOf(pagesOf, run + 4000, 2 + (run % 3)).join(" ")}"`)).totalIsExact);
  });
  show("  with an exact total", 100 * shareOf(exact, Boolean), "%");
  const { nodes } = await server.ask("{ records(first: 100) { nodes { id } } }", {}, null);
  await showTimes("related records", RUNS.other, (run) =>
    server.ask(`{ record(id: "${nodes[run].id}") { related { id } } }`, {}, null),
  );
  showSeconds("an export of a common word, by title", await timed(() => get(server, "/export/csv?q=the&sort=title")));
  const edit = await timed(async () => {
    await server.edit(nodes[0].id, { title: [`Edited at ${Date.now()}`] });
    await server.settled();
  });
  showSeconds("an edit, until it is found", edit);
}

export interface SearchBench {
  size: number;
  /** To import meanwhile. */
  files: number;
  textFolder: string | undefined;
}

export async function benchSearch(place: Place, { size, files, textFolder }: SearchBench): Promise<void> {
  const pagesOf = textFolder ? await realPages(textFolder, TEXT.pages) : madeUpPages(TEXT.pages);
  await withRecto(keptAs(place, String(size)), async (server) => {
    await build(server, size, pagesOf);
    await server.start();
    await server.settled();
    await measureSearches(server, pagesOf);
    if (files > 0) await measureImport(server, files);
  });
}
