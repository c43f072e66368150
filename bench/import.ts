import { setTimeout as sleep } from "node:timers/promises";
import { type Environment, eventually, newFolder, Recto, recto } from "../e2e/testing/recto.ts";
import { filesOf, reports, saved } from "../e2e/testing/reports.ts";
import { megabytes, quantile, search, show, timed } from "./figures.ts";

const CLASS_SIZE = 1000;

/** Imports new files while a visitor searches twice a second, and a cataloguer uploads one more. */
export async function measureImport(
  server: Recto,
  count: number,
  seed: number,
): Promise<{ files: string[]; time: number }> {
  const folder = newFolder();
  const made = [
    ...reports(Math.min(count, CLASS_SIZE), { seed, style: "bulletin" }),
    ...reports(Math.max(0, count - CLASS_SIZE), { seed: seed + CLASS_SIZE }),
  ];
  const [files, single] = [saved(await filesOf(made), folder), await filesOf(reports(1, { seed: seed + count }))];
  const run = { isOver: false, peak: 0, searches: [] as number[] };
  const importing = timed(async () => {
    const { status, err } = await server.run("import", folder, "--collection", "imported", "--public");
    if (status !== 0) throw new Error(err);
  }).finally(() => (run.isOver = true));
  const uploading = sleep(count * 15 + 2000).then(() =>
    timed(async () => {
      const id = await server.upload("imported", single);
      await eventually(
        async () => (await server.ask(`{ import(id: "${id}") { counts { pending } } }`)).counts.pending === 0,
      );
    }),
  );
  for (let at = 0; !run.isOver; at++, await sleep(500)) {
    run.searches.push(
      await timed(() => search(server, made[at % count]!.truth.title.split(" ").slice(0, 2).join(" "))),
    );
    if (at % 10 === 0) run.peak = Math.max(run.peak, megabytes(server));
  }
  const time = await importing;
  show(`import of ${count} files`, (1000 * count) / time, "a second");
  show("  search meanwhile, p95", quantile(run.searches, 0.95), "ms");
  show("  one more upload meanwhile", (await uploading) / 1000, "s");
  show("  peak memory", run.peak, "MB");
  return { files, time };
}

export async function benchImport(environment: Environment, count: number): Promise<void> {
  const server = await new Recto(environment).start();
  try {
    await server.settled();
    const { files, time } = await measureImport(server, count, 0);
    const [{ id, size }] = (await server.ask("{ classes(first: 1) { nodes { id size } } }")).nodes;
    const xml = '<structdef name="Bench"><publisher><constant>Made-up Press</constant></publisher></structdef>';
    const preview = `query($xml: String!) { previewTemplate(classId: "${id}", xml: $xml, first: 50) { rows { confidence } } }`;
    show("template preview over 50 documents", await timed(() => server.ask(preview, { xml })), "ms");
    const again = await timed(async () => {
      await server.ask(`mutation($xml: String!) { saveTemplate(classId: "${id}", xml: $xml) { id } }`, { xml });
      await server.settled({ limitMs: 600_000 });
    });
    show(`reading a class of ${size} again`, again / 1000, "s");
    await server.stop();
    show(
      "import's ratio to recto extract",
      time / (await timed(() => recto(["extract", "--no-cache", "--json", ...files]))),
    );
  } finally {
    await server.stop();
  }
}
