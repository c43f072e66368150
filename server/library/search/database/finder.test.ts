import { chunk } from "es-toolkit";
import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import { createCollection } from "../../collections/collections.ts";
import { visitor } from "../../core/caller.ts";
import { transaction } from "../../core/library.ts";
import { createRecord } from "../../records/create.ts";
import { catalogueSources } from "../../records/store/sources.ts";
import { WRITE_BATCH } from "../../records/store/write.ts";
import { search } from "../search.ts";
import { selectedIds } from "../selection.ts";

const CLOSED = 1100;
const admin = useLibrary({});
let open;

beforeAll(async () => {
  const { id: collectionId } = await createCollection(admin, { slug: "closed", name: "Closed" });
  const title = [
    { text: "Spring Tides", printed: "Spring Tides", origin: { rule: "made up" }, confidence: 1, doubts: [] },
  ];
  const extraction = { values: { title }, alternatives: {}, confidence: 1, doubts: [] };
  const readings = Array.from({ length: CLOSED }, (_, at) => ({
    kind: "HARVEST",
    key: `${at}`,
    extraction,
    home: { collectionId },
  }));
  for (const batch of chunk(readings, WRITE_BATCH))
    await transaction(admin.library, (tx) => catalogueSources(tx, { summary: "Made up", actor: "A test" }, batch));
  await createCollection(admin, { slug: "open", name: "Open", public: true });
  open = await createRecord(admin, "open", [{ name: "title", values: [{ text: "Tides" }] }]);
});

test("the limited search finds a record behind a thousand that are out of sight or filtered out", async () => {
  const asked = { query: "tides", offset: 0, limit: 5 };
  const answers = [
    await search(visitor(admin.library), asked),
    await search(admin, { ...asked, filters: [{ field: "collection", values: ["open"] }] }),
  ];
  for (const answer of answers) expect(answer).toMatchObject({ limited: true, hits: [{ id: open.id }] });
});

test("it lists the whole of a long search", async () => {
  expect(await selectedIds(admin, { search: { query: "tides" } })).toHaveLength(CLOSED + 1);
  expect(await selectedIds(admin, { search: { query: "tides collection:open" } })).toEqual([open.id]);
});

test("it estimates a phrase that very many have, and gives its hits as an export does", async () => {
  const query = '"spring tides"';
  const all = await selectedIds(admin, { search: { query } });
  // The first stretch is found before all the records are sifted, and the second after.
  for (const offset of [2, 30]) {
    const { hits, total, totalIsExact } = await search(admin, { query, offset, limit: 5 });
    expect([all.length, total, totalIsExact]).toEqual([CLOSED, CLOSED, false]);
    expect(hits.map(({ id }) => id)).toEqual(all.slice(offset, offset + 5));
  }
});

test("a selection is refused when its search no longer finds as many as its user saw", async () => {
  const asked = { query: '"spring tides"' };
  await expect(selectedIds(admin, { search: asked, expected: 3 })).rejects.toThrow(`now finds ${CLOSED} records`);
  expect(await selectedIds(admin, { search: { query: "collection:open" }, expected: 1 })).toEqual([open.id]);
});

test("a filter with neither values nor bounds leaves nothing out", async () => {
  const { total } = await search(admin, { filters: [{ field: "year" }, { field: "creator" }], offset: 0, limit: 1 });
  expect(total).toBe(CLOSED + 1);
});
