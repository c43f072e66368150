import fc from "fast-check";
import { expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { onBothDatabases } from "../../../e2e/testing/suites.ts";
import { findableRecords } from "../access/visibility.ts";
import { createCollection } from "../collections/collections.ts";
import { deleteCollection } from "../collections/deletion.ts";
import { visitor } from "../core/caller.ts";
import { browse } from "../search/browse.ts";
import { countFindable } from "./counts.ts";
import { createRecord } from "./create.ts";
import { editRecord } from "./edit.ts";
import { textsOf, valuesOf } from "./model/draft.ts";

const NAMES = ["Ångwall, Zoë", "Brindle, Tam", "Quill, Ada"];
const field = (name, texts) => ({ name, values: texts.map((text) => ({ text })) });

onBothDatabases([], "the kept counts", (environment) => {
  const admin = useLibrary(environment);

  test("stay those of the records, whatever is written at once, and end with their collection", async () => {
    const { library } = admin;
    const ids: string[] = [];
    for (const slug of ["open", "closed"]) {
      await createCollection(admin, { slug, name: slug, public: slug === "open" });
      for (let at = 0; at < 2; at++) ids.push((await createRecord(admin, slug, [field("title", ["Tides"])])).id);
    }
    const edit = fc.tuple(fc.subarray(NAMES), fc.constantFrom("APPROVED", "NEEDS_REVIEW", "WITHDRAWN"));
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { maxLength: ids.length }), async (edits) => {
        await Promise.all(
          edits.map(([names, state], at) =>
            editRecord(admin, { id: ids[at], fields: [field("creator", names)], state }),
          ),
        );
        for (const caller of [admin, visitor(library)]) {
          const records = await library.db.record.findMany({ where: findableRecords(caller) });
          const named = records.flatMap((record) => textsOf(valuesOf(record), "creator"));
          const counts = NAMES.map((text) => ({ text, count: named.filter((name) => name === text).length }));
          expect(await browse(caller, { field: "creator", limit: 9 })).toMatchObject(
            counts.filter(({ count }) => count),
          );
          expect([await countFindable(caller, {}), await countFindable(caller, { waiting: true })]).toEqual([
            records.length,
            records.filter(({ state }) => state === "NEEDS_REVIEW").length,
          ]);
        }
      }),
      { seed: 10, numRuns: 15 },
    );
    for (const slug of ["open", "closed"]) await deleteCollection(admin, slug);
    await eventually(async () => !(await library.queue.unfinished()).publish);
    expect(await library.db.termCount.count()).toBe(0);
  });

  test("count two spellings of a name in one record once, under the first", async () => {
    const spellings = ["Ångwall, Zoë", "Angwall, Zoe"];
    const names = () => browse(admin, { field: "creator", limit: 9 });
    await createCollection(admin, { slug: "spelt", name: "Spelt" });
    const { id } = await createRecord(admin, "spelt", [field("title", ["Tides"]), field("creator", spellings)]);
    expect(await names()).toMatchObject([{ text: spellings[0], count: 1 }]);
    await editRecord(admin, { id, fields: [field("creator", spellings.toReversed())] });
    expect(await names()).toMatchObject([{ text: spellings[1], count: 1 }]);
    await editRecord(admin, { id, fields: [], state: "WITHDRAWN" });
    expect(await names()).toEqual([]);
  });
});
