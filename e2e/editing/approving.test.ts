import { beforeAll, expect, test } from "vitest";
import { filesOf, reports, saved } from "../testing/made-up/reports.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { useQuickDatabase, useRecto } from "../testing/suites.ts";

const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
const made = reports(3, { style: "memo" });
let importId, classId, untitled, titled;

const stateOf = async (id) => (await server.ask(`{ record(id: "${id}") { state } }`)).state;
const inReview = (filter) =>
  server.ask(`{ import(id: "${importId}") { inReview items(inReview: ${filter}) { nodes { recordId inReview } } } }`);
async function applied(mutation) {
  const { id } = await server.ask(`mutation { ${mutation} { id } }`);
  await server.settled();
  return server.ask(`{ changeSet(id: "${id}") { skipped } }`);
}

beforeAll(async () => {
  await server.collection("memos");
  importId = await server.upload("memos", await filesOf(made));
  await server.settled();
  const { nodes } = await server.ask("{ records { nodes { id class { id } } } }");
  [untitled, titled] = nodes.map(({ id }) => id);
  classId = nodes[0].class.id;
  await server.edit(untitled, { title: [] });
  await server.settled();
}, 400_000);

restoreAfterEach(server);

test("a record with no title is not approved, and the rest of that edit is not saved", async () => {
  for (const approval of ["confirm: true", "state: APPROVED"])
    await expect(server.edit(untitled, { publisher: ["Made-up Press"] }, approval)).rejects.toThrow(
      "BAD_INPUT: A record needs a title",
    );
  expect((await server.ask(`{ record(id: "${untitled}") { publisher } }`)).publisher).not.toBe("Made-up Press");
});

test("every approval in bulk skips it, and counts it", async () => {
  for (const mutation of [
    `approveClass(id: "${classId}")`,
    `approveImport(id: "${importId}")`,
    `decideRecords(selection: { ids: ["${untitled}", "${titled}"] }, state: APPROVED)`,
  ])
    expect(await applied(mutation), mutation).toEqual({ skipped: 1 });
  expect(await stateOf(untitled)).not.toBe("APPROVED");
  expect(await stateOf(titled)).toBe("APPROVED");
  const { err } = await server.run("import", ...saved(await filesOf(made)), "--collection", "memos", "--approve");
  expect(err).toMatch(/no title .*: 1\./);
});

test("an approved record keeps its title", async () => {
  await server.edit(titled, {}, "state: APPROVED");
  await expect(server.edit(titled, { title: [] })).rejects.toThrow("An approved record needs a title");
  const clearing = `selection: { ids: ["${titled}"] }, operation: { kind: SET, field: "title", values: [] }`;
  expect(await applied(`applyOperation(${clearing})`)).toEqual({ skipped: 1 });
});

test("an import knows which of its files are in review now", async () => {
  await applied(`approveImport(id: "${importId}")`);
  await server.edit(untitled, {}, "state: NEEDS_REVIEW");
  expect(await inReview(true)).toEqual({ inReview: 1, items: { nodes: [{ recordId: untitled, inReview: true }] } });
  await server.edit(untitled, { title: ["A Title at Last"] }, "confirm: true");
  expect(await inReview(false)).toMatchObject({ inReview: 0, items: { nodes: made.map(() => ({ inReview: false })) } });
});

test("an impossible date is refused wherever it is typed", async () => {
  const date = ["31 February 2011"];
  const setting = `selection: { ids: ["${titled}"] }, operation: { kind: SET, field: "date", values: ["${date}"] }`;
  const defaults = `defaults: [{ name: "date", values: ["${date}"] }]`;
  for (const attempt of [
    () => server.edit(titled, { date }),
    () => server.create("memos", { title: ["Moss"], date }),
    () => server.ask(`mutation { applyOperation(${setting}) { id } }`),
    () => server.ask(`mutation { updateCollection(slug: "memos", input: { ${defaults} }) { slug } }`),
  ])
    await expect(attempt()).rejects.toThrow('BAD_INPUT: "31 February 2011" is not a date');
  const { out, err } = await server.run("update", ...saved({ "dates.csv": `id,date\n${titled},${date}\n` }), "--apply");
  expect(out + err).toMatch(/Row 2.*"31 February 2011" is not a date/);
});
