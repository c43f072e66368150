import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "../../samples/random.ts";
import { type Answer, eventually, type Recto } from "./recto.ts";

const VICTIMS = [/recto\.js serve/, /pool\/worker/, /meilisearch/, /embedded\/child/];

/** Uploads the files in as many rounds as there are kills, and kills a process of each kind in turn while they are read. */
export async function importUnderFire(
  server: Recto,
  files: Record<string, Uint8Array>,
  kills: number,
  seed: number,
): Promise<void> {
  const random = seededRandom(seed);
  for (let round = 0; round < kills; round++) {
    const share = Object.fromEntries(Object.entries(files).filter((_, at) => at % kills === round));
    // A client sends again what was not acknowledged.
    await eventually(() => server.upload("reports", share).catch(() => undefined));
    await sleep(random.whole(0, 600));
    const pattern = VICTIMS[round % VICTIMS.length]!;
    const victim = await eventually(async () => server.processes().find(({ command }) => pattern.test(command)));
    if (victim.pid !== server.child.pid) process.kill(victim.pid, "SIGKILL");
    else await server.stop("SIGKILL").then(() => server.start());
  }
  await eventually(
    () =>
      server.settled({ limitMs: 300_000 }).then(
        () => true,
        () => false,
      ),
    300_000,
  );
}

/** What a library holds, as its files, records, index and OAI-PMH tell it, without ids and times. */
export async function holdings(server: Recto): Promise<Record<string, string[]>> {
  const { nodes } = await server.ask(
    "{ records(first: 200) { nodes { id title creators date document { id sha256 } } } }",
  );
  await server.ask("mutation { decideRecords(selection: { search: {} }, state: APPROVED) { id } }");
  await server.settled();
  const { hits, limited } = await server.ask("{ search(first: 200) { limited hits { record { title } } } }");
  const oai = await (await server.fetch("/oai?verb=ListRecords&metadataPrefix=oai_dc")).text();
  const sizeOf = async ({ document }: Answer): Promise<string> =>
    `${document.sha256} ${(await (await server.fetch(`/files/${document.id}`)).arrayBuffer()).byteLength}`;
  const imports = await server.ask(
    "{ imports(first: 200) { nodes { items(outcome: FAILED) { nodes { failure } } } } }",
  );
  const failures = imports.nodes.flatMap(({ items }: Answer) => items.nodes.map(({ failure }: Answer) => failure));
  if (failures.length > 0) throw new Error(`Files failed: ${failures.join(" ")}`);
  return {
    files: (await Promise.all<string>(nodes.map(sizeOf))).sort(),
    records: nodes.map(({ title, creators, date }: Answer) => JSON.stringify([title, creators, date])).sort(),
    index: limited ? [] : hits.map(({ record }: Answer) => record.title).sort(),
    oai: (oai.match(/<dc:title>.*?</g) ?? []).toSorted(),
  };
}
