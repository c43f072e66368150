import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { filesOf, reports, saved } from "../../e2e/testing/made-up/reports.ts";
import { eventually, newFolder, type Recto, recto } from "../../e2e/testing/recto.ts";
import { renderPage } from "../../extraction/reading/render.ts";
import { seededRandom } from "../../samples/random.ts";
import { facets, hits, medianTime, quantile, show, showSeconds, timed } from "../support/figures.ts";
import { megabytes, sampling } from "../support/memory.ts";
import { type Place, withNewRecto } from "../support/place.ts";
import { englishWords } from "../support/words.ts";

const CLASS_SIZE = 1000;
const SCANS = 16;
const MOST_SINGLES = 40;
const PAUSE_MS = { search: 400, upload: 4000 };

/** Imports a folder while a visitor searches, and a cataloguer uploads one more file now and then. */
async function importWhileUsed(server: Recto, folder: string, seed: number): Promise<number> {
  // Made beforehand, since making one would hold up the visitor's clock.
  const singles = Object.entries(await filesOf(reports(MOST_SINGLES, { seed })));
  await server.settled();
  const searches: number[] = [];
  const counts: number[] = [];
  const uploads: number[] = [];
  let isOver = false;
  async function visit(): Promise<void> {
    while (!isOver) {
      const query = englishWords(1 + (searches.length % 2), seededRandom(seed + searches.length));
      searches.push(await timed(() => hits(server, query)));
      counts.push(await timed(() => facets(server, query)));
      await sleep(PAUSE_MS.search);
    }
  }
  async function upload(): Promise<void> {
    await sleep(PAUSE_MS.upload);
    for (const [name, bytes] of singles) {
      if (isOver) return;
      const start = performance.now();
      const query = `{ import(id: "${await server.upload("imported", { [name]: bytes })}") { counts { pending } } }`;
      await eventually(async () => {
        await sleep(150);
        return (await server.ask(query)).counts.pending === 0;
      });
      uploads.push(performance.now() - start);
      await sleep(2 * PAUSE_MS.upload);
    }
  }
  async function importAll(): Promise<void> {
    const { status, err } = await server.run("import", folder, "--collection", "imported", "--public");
    isOver = true;
    if (status !== 0) throw new Error(err);
  }
  const [[time], memory] = await sampling(
    () => megabytes(server),
    () => Promise.all([timed(importAll), visit(), upload()]),
  );
  show(`  hits meanwhile, p95 of ${searches.length}`, quantile(searches, 0.95), "ms");
  show("  their facets, p95", quantile(counts, 0.95), "ms");
  const [first = NaN, ...later] = uploads;
  showSeconds("  one more upload, while the processes start", first);
  showSeconds(`  the slowest of the ${later.length} after it`, Math.max(0, ...later));
  show("  peak memory", Math.max(...memory), "MB");
  return time;
}

/** Past the seeds of whatever an earlier run left in a library that is kept. */
const freshSeed = async (server: Recto): Promise<number> =>
  10 * (await server.ask("{ status { documents } }")).documents;

export async function measureImport(server: Recto, count: number): Promise<{ files: string[]; time: number }> {
  const folder = newFolder();
  const seed = await freshSeed(server);
  const inClass = Math.min(Math.ceil(count / 2), CLASS_SIZE);
  const made = [
    ...reports(inClass, { seed, style: "bulletin" }),
    ...reports(count - inClass, { seed: seed + inClass }),
  ];
  const files = saved(await filesOf(made), folder);
  console.log(`  ${count} born-digital files`);
  const time = await importWhileUsed(server, folder, seed + count);
  show("  from the folder to found", (1000 * count) / time, "a second");
  return { files, time };
}

async function measureScans(server: Recto): Promise<void> {
  const folder = newFolder();
  const seed = await freshSeed(server);
  for (const [at, file] of saved(await filesOf(reports(SCANS, { seed }))).entries())
    await sharp(await renderPage({ file, page: 1, width: 2000, turn: 0 })).toFile(`${folder}/${at}.png`);
  console.log(`  ${SCANS} scanned covers`);
  showSeconds("  each", (await importWhileUsed(server, folder, seed + SCANS)) / SCANS);
}

async function measureTemplate(server: Recto): Promise<void> {
  const [{ id, size }] = (await server.ask("{ classes(first: 1) { nodes { id size } } }")).nodes;
  const xml = '<structdef name="Bench"><publisher><constant>Made-up Press</constant></publisher></structdef>';
  const preview = `query($xml: String!) { previewTemplate(classId: "${id}", xml: $xml, first: 50) { rows { confidence } } }`;
  show("template preview over 50 documents, the first", await timed(() => server.ask(preview, { xml })), "ms");
  show("  as one goes on typing, median", await medianTime(5, () => server.ask(preview, { xml })), "ms");
  const again = await timed(async () => {
    await server.ask(`mutation($xml: String!) { saveTemplate(classId: "${id}", xml: $xml) { id } }`, { xml });
    await server.settled({ limitMs: 600_000 });
  });
  showSeconds(`reading a class of ${size} again`, again);
}

/** Gives the time of the import. */
export async function benchImport(place: Place, count: number): Promise<number> {
  const { files, time } = await withNewRecto(place, async (server) => {
    const imported = await measureImport(server, count);
    await measureTemplate(server);
    await measureScans(server);
    return imported;
  });
  const extracting = await timed(() => recto(["extract", "--no-cache", "--json", ...files]));
  show("the import's time to recto extract's", time / extracting);
  return time;
}
