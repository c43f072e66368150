import { gzipSync } from "node:zlib";
import { type Environment, Recto } from "../e2e/testing/recto.ts";
import { seededRandom } from "../samples/random.ts";
import { megabytes, quantile, search, show, timed, timesOf } from "./figures.ts";
import { measureImport } from "./import.ts";
import { growLibrary } from "./made-up-library.ts";
import { englishWords } from "./words.ts";

const CROWD = { readers: 50, ms: 60_000 };

async function get(server: Recto, path: string): Promise<string> {
  const response = await server.fetch(path, {}, null);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.text();
}

const queryOf = (run: number): string => englishWords(1 + (run % 2), seededRandom(run + 1e6));

async function measureViews(server: Recto): Promise<void> {
  const { nodes } = await server.ask("{ records(first: 101) { nodes { id } } }", {}, null);
  const views: Record<string, (run: number) => Promise<unknown>> = {
    "search with facets": (run) => search(server, queryOf(run)),
    "search page": (run) => get(server, `/search?q=${queryOf(run + 200)}`),
    "record page": (run) => get(server, `/records/${nodes[run].id}`),
    "home page": () => get(server, "/"),
    "index of creators": () => get(server, "/browse/creators"),
    "review queue": () => server.ask("{ reviewCount reviewQueue(first: 3) { id title } }"),
  };
  for (const [name, view] of Object.entries(views))
    show(`${name}, p95`, quantile(await timesOf(name.startsWith("search") ? 100 : 40, view), 0.95), "ms");
}

async function measureExchange(server: Recto): Promise<void> {
  const pages: number[] = [];
  let records = 0;
  for (let query: string | undefined = "metadataPrefix=oai_dc"; query;) {
    const start = performance.now();
    const xml = await get(server, `/oai?verb=ListRecords&${query}`);
    pages.push(performance.now() - start);
    records += xml.split("<record>").length - 1;
    query = /<resumptionToken[^>]*>([^<]+)</.exec(xml)?.[1]?.replace(/^/, "resumptionToken=");
  }
  show(`harvest of ${records} records`, (1000 * records) / pages.reduce((sum, time) => sum + time), "a second");
  show("  last five pages to first five", quantile(pages.slice(-6, -1), 0.5) / quantile(pages.slice(0, 5), 0.5));
  show("CSV export", (1000 * records) / (await timed(() => get(server, "/export/csv"))), "a second");
  show("  memory after both", megabytes(server), "MB");
}

async function measureCrowd(server: Recto): Promise<void> {
  const end = Date.now() + CROWD.ms;
  let [requests, errors] = [0, 0];
  const read = async (): Promise<void> => {
    while (Date.now() < end) await get(server, `/search?q=${queryOf(requests++)}`).catch(() => errors++);
  };
  await Promise.all(Array.from({ length: CROWD.readers }, read));
  show(`errors in ${requests} pages for ${CROWD.readers} readers`, errors);
}

async function measureScripts(server: Recto): Promise<void> {
  const tags = (await get(server, "/search")).match(/<script[^>]* src="[^>]*>/g) ?? [];
  let bytes = 0;
  for (const tag of tags.filter((one) => !/nomodule/i.test(one)))
    bytes += gzipSync(await get(server, /src="([^"]+)/.exec(tag)![1]!)).length;
  show("JavaScript of the search page, compressed", bytes / 1000, "KB");
}

export async function benchLibrary(environment: Environment, sizes: number[]): Promise<void> {
  const server = await new Recto({ ...environment, RECTO_RATE_LIMIT: "1000000" }).start();
  try {
    await server.collection("made-up");
    for (const [at, size] of sizes.entries()) {
      await server.stop();
      console.log(` ${size} records`);
      show("generating them", (await timed(() => growLibrary(server, size))) / 1000, "s");
      await server.start();
      show(
        "indexing what was left",
        (await timed(() => server.settled({ background: true, limitMs: 7_200_000 }))) / 1000,
        "s",
      );
      await server.stop();
      show("start", (await timed(() => server.start())) / 1000, "s");
      await server.settled();
      await measureScripts(server);
      show("memory at rest", megabytes(server), "MB");
      await measureViews(server);
      await measureExchange(server);
    }
    await measureCrowd(server);
    await measureImport(server, 500, 0);
  } finally {
    await server.stop();
  }
}
