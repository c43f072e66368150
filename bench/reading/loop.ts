import { readFileSync, writeFileSync } from "node:fs";
import { groupBy } from "../../extraction/lists.ts";
import { show } from "../support/figures.ts";
import { readLabels } from "../support/labels.ts";
import { withNewRecto } from "../support/place.ts";

const CORRECTIONS = 3;

/** Imports real documents, corrects the first three of each series through GraphQL, and writes the others' records. */
export async function benchLoop(list: string, results: string): Promise<void> {
  const labels = readLabels(list);
  await withNewRecto({}, async (server) => {
    await server.collection("reports");
    const id = await server.upload(
      "reports",
      Object.fromEntries(labels.map(({ file, path }) => [file, readFileSync(path)])),
    );
    await server.settled({ limitMs: 3_600_000 });
    const { items } = await server.ask(`{ import(id: "${id}") { items(first: 200) { nodes { path recordId } } } }`);
    const idOf = (file: string): string => items.nodes.find(({ path }: { path: string }) => path === file).recordId;
    const series = [...groupBy(labels, (label) => label.series).values()];
    const taught = series.filter((members) => members.length >= 2 * CORRECTIONS);

    for (const { file, title, creators: creator, date, identifier, publisher } of taught.flatMap((members) =>
      members.slice(0, CORRECTIONS),
    )) {
      const known = Object.entries({ title, creator, date, identifier, publisher }).flatMap(([field, value]) =>
        value ? [[field, [value].flat()]] : [],
      );
      await server.edit(idOf(file), Object.fromEntries(known), "state: APPROVED");
    }
    await server.settled({ limitMs: 600_000 });
    const lines: string[] = [];
    for (const { file } of taught.flatMap((members) => members.slice(CORRECTIONS))) {
      const record = await server.ask(
        `{ record(id: "${idOf(file)}") { title creators date identifiers publisher abstract state } }`,
      );
      lines.push(JSON.stringify({ file, ...record, accepted: record.state === "ACCEPTED" }));
    }
    writeFileSync(results, `${lines.join("\n")}\n`);
    show(`records written to ${results}`, lines.length);
  });
}
