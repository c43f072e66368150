import { filesOf, reports } from "../../e2e/testing/made-up/reports.ts";
import { eventually, type Recto } from "../../e2e/testing/recto.ts";
import type { Report } from "../../samples/reports.ts";
import { quantile, show, timed } from "../support/figures.ts";
import { type Place, withNewRecto } from "../support/place.ts";

/** Past this many verified records, a class neither learns from more nor is tried on more. */
const CORRECTIONS = 36;
const LAST = 4;

/** Times a class's learning in a library: from saving a correction until its version has been learned, tried and stored. */
export function benchLearning(place: Place, size: number): Promise<void> {
  return withNewRecto(place, async (server) => {
    await server.collection("reports");
    const made = reports(size, { style: "bulletin", pages: 2 });
    const importId = await server.upload("reports", await filesOf(made));
    await server.settled({ background: true, limitMs: 3_600_000 });
    const [found] = (await server.ask("{ classes(first: 1) { nodes { id size } } }")).nodes;
    const { items } = await server.ask(
      `{ import(id: "${importId}") { items(first: ${CORRECTIONS}) { nodes { path recordId } } } }`,
    );
    // So it learns as ever, but is not read again after each correction. `import` times that.
    await server.ask(`mutation { switchTemplate(classId: "${found.id}", on: false) { id } }`);
    await server.settled();

    const times: number[] = [];
    for (const { path, recordId } of items.nodes) {
      const report = made.find(({ name }) => name === path);
      if (!report) throw new Error(`The import lists ${path}, which was not uploaded.`);
      times.push(await timed(() => teach(server, found.id, recordId, report)));
    }
    console.log(`  learning in a class of ${found.size}`);
    const [first = NaN, , third = NaN] = times;
    show("  from the first correction", first, "ms");
    show("  from the third", third, "ms");
    show(`  from the last ${LAST} of ${times.length}, median`, quantile(times.slice(-LAST), 0.5), "ms");
    show("  the slowest", Math.max(...times), "ms");
  });
}

async function teach(server: Recto, classId: string, recordId: string, { truth }: Report): Promise<void> {
  const { title, creators: creator, date, identifiers: identifier, publisher, abstract } = truth;
  const values = { title: [title], creator, date: [date], identifier, publisher: [publisher], abstract: [abstract] };
  await server.edit(recordId, values, "state: APPROVED");
  await eventually(async () => !(await server.ask(`{ class(id: "${classId}") { learning } }`)).learning);
}
