import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import which from "which";
import type { Recto } from "../../e2e/testing/recto.ts";
import { seededRandom } from "../../samples/random.ts";
import { get, medianTime, quantile, search, show, timed, timesOf } from "../support/figures.ts";
import { englishWords } from "../support/words.ts";

const CROWD = { readers: 50, ms: 60_000 };
const RUNS = { search: 200, other: 40, warming: 20 };

/** These read every record's row or terms. */
const WHOLE_LIBRARY = {
  "likely duplicates": "{ duplicates(first: 20) { records { id } } }",
  "the dashboard's charts": "{ evaluation { unaided coverage { classes } } }",
};

type Views = Record<string, (run: number) => Promise<unknown>>;

const queryOf = (run: number): string => englishWords(1 + (run % 2), seededRandom(run + 1e6));

/** Gives each view's p95. No search is made twice, so that each may have to fetch its part of the index from the disk. */
export async function measureViews(server: Recto): Promise<Map<string, number>> {
  const { nodes } = await server.ask("{ records(first: 101) { nodes { id } } }", {}, null);
  const searches: Views = {
    "search with facets": (run) => search(server, queryOf(run)),
    "search page": (run) => get(server, `/search?q=${queryOf(run + 1000)}`),
  };
  const views: Views = {
    ...searches,
    "everything, with facets": () => search(server, ""),
    "record page": (run) => get(server, `/records/${nodes[run % nodes.length].id}`),
    "home page": () => get(server, "/"),
    "collection page": () => get(server, "/collections/made-up"),
    "index of creators": (run) => get(server, `/browse/creators?from=${String.fromCharCode(97 + (run % 20))}`),
    "index of subjects": () => get(server, "/browse/subjects"),
    "index of years": () => get(server, "/browse/years"),
    "review queue": () => server.ask("{ reviewCount reviewQueue(first: 4) { id title } }"),
    "list of those in review": () => server.ask("{ records(state: NEEDS_REVIEW, first: 50) { nodes { title } } }"),
    status: () => server.ask("{ status { documents records needsReview failed pending } }"),
  };
  const figures = new Map<string, number>();
  for (const [name, view] of Object.entries(views)) {
    await timesOf(RUNS.warming, (run) => view(run + 500));
    const time = quantile(await timesOf(name in searches ? RUNS.search : RUNS.other, view), 0.95);
    figures.set(name, time);
    show(`${name}, p95`, time, "ms");
  }
  const again = await timesOf(RUNS.search, (run) => search(server, queryOf(run)));
  show("the same searches again, with the index in memory, p95", quantile(again, 0.95), "ms");
  for (const [name, query] of Object.entries(WHOLE_LIBRARY)) {
    const time = await medianTime(3, () => server.ask(query));
    figures.set(name, time);
    show(`${name}, median`, time, "ms");
  }
  return figures;
}

/** From the key that approves a record until the next one's title is in its field. */
export async function measureReview(server: Recto): Promise<void> {
  // The whole browser, as a person has it.
  const executablePath = which.sync("chromium", { nothrow: true });
  if (!executablePath) return;
  const browser = await chromium.launch({ executablePath });
  try {
    const { cookie } = await server.person("CATALOGUER", `${Date.now()}@example.org`);
    const page = await browser.newPage({ extraHTTPHeaders: { cookie } });
    await page.goto(`${server.url}/work/review`);
    const times: number[] = [];
    for (let run = 0; run <= RUNS.warming; run++) {
      const title = await page.locator("textarea[name=title]").inputValue();
      await page.getByRole("button", { name: "Approve and go on", disabled: false }).waitFor();
      const hasMoved = `(document.querySelector("textarea[name=title]")?.value ?? ${JSON.stringify(title)}) !== ${JSON.stringify(title)}`;
      times.push(
        await timed(async () => {
          await page.keyboard.press("Control+Enter");
          while (!(await page.evaluate(hasMoved))) await page.waitForTimeout(5);
        }),
      );
    }
    show("approving and moving on in Chromium, p95", quantile(times.slice(1), 0.95), "ms");
  } finally {
    await browser.close();
  }
}

export async function measureCrowd(server: Recto): Promise<void> {
  const end = Date.now() + CROWD.ms;
  let requests = 0;
  let errors = 0;
  const read = async (): Promise<void> => {
    while (Date.now() < end) {
      const query = queryOf(requests);
      requests++;
      const page = await get(server, `/search?q=${query}`).catch(() => "");
      if (!page || page.includes("Search is limited")) errors++;
    }
  };
  await Promise.all(Array.from({ length: CROWD.readers }, read));
  show(`errors in ${requests} pages for ${CROWD.readers} readers`, errors);
}

export async function measureScripts(server: Recto): Promise<void> {
  const tags = (await get(server, "/search")).matchAll(/<script[^>]* src="([^"]+)[^>]*>/g);
  let bytes = 0;
  for (const [tag, path] of tags) if (path && !/nomodule/i.test(tag)) bytes += gzipSync(await get(server, path)).length;
  show("JavaScript of the search page, compressed", bytes / 1000, "KB");
}
