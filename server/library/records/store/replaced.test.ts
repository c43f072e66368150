import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import { madeUpValue } from "../../../../e2e/testing/made-up/older-reader.ts";
import { eventually } from "../../../../e2e/testing/recto.ts";
import { onOneDatabase } from "../../../../e2e/testing/suites.ts";
import { createCollection } from "../../collections/collections.ts";
import { updateCollection } from "../../collections/settings.ts";
import { ulid } from "../../core/ids.ts";
import { transaction } from "../../core/library.ts";
import { applyOperation } from "../bulk/operations.ts";
import { editRecord } from "../edit.ts";
import { undoChangeSet } from "../history/undo.ts";
import { lockTwins, mergeRecords, moveSources } from "../merging/merge.ts";
import { textsOf, valuesOf } from "../model/draft.ts";
import { catalogueSources } from "./sources.ts";

onOneDatabase([], "what was undone", (environment) => {
  const admin = useLibrary(environment);
  let collectionId;
  let isPublic = false;
  beforeAll(async () => {
    ({ id: collectionId } = await createCollection(admin, { slug: "shelf", name: "Shelf" }));
    await createCollection(admin, { slug: "attic", name: "Attic" });
  });

  const settled = () => eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0);
  const undo = async (id) => {
    const begun = await undoChangeSet(admin, id);
    await settled();
    return admin.library.db.changeSet.findUnique({ where: { id: begun.id } });
  };
  async function read(kind, key, title, confidence) {
    const extraction = { values: { title: [madeUpValue(title)] }, alternatives: {}, confidence, doubts: [] };
    const changeSet = { id: ulid(), kind: "INTAKE", summary: "Read", actor: "Recto" };
    const reading = { kind, key, extraction, home: { collectionId } };
    const [{ id }] = await transaction(admin.library, (tx) => catalogueSources(tx, changeSet, [reading]));
    return { id, changeSetId: changeSet.id };
  }
  async function shown(id) {
    const record = await admin.library.db.record.findUniqueOrThrow({ where: { id } });
    return [...textsOf(valuesOf(record), "title"), record.state];
  }
  async function tickPublic() {
    isPublic = !isPublic;
    for (const slug of ["shelf", "attic"]) await updateCollection(admin, slug, { public: isPublic });
    await settled();
  }

  test("a reading that meets a merge waits for it, and goes to the record that has its source then", async ({
    skip,
  }) => {
    skip(admin.library.connection.kind === "pglite", "PGlite has one connection, and so one writer at a time.");
    const [kept, other] = [await read("LISTING", "kept", "Kept", 0.1), await read("LISTING", "other", "Other", 0.1)];
    let reading;
    await transaction(admin.library, async (tx) => {
      const [, { sources }] = await lockTwins(tx, [kept.id, other.id]);
      reading = read("LISTING", "other", "Read again", 1);
      const blocked = () => tx.db.$queryRaw`SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))`;
      await eventually(async () => (await blocked()).length > 0);
      await moveSources(tx, [sources[0].id], kept.id);
    });
    expect((await reading).id).toBe(kept.id);
  });

  test.each(["LISTING", "HARVEST"])("of a %s stays so through a setting, a move and a merge", async (kind) => {
    const { id } = await read(kind, "tides", "Tides", 0.6);
    await undo((await read(kind, "tides", "Misread", 1)).changeSetId);
    const twin = await read("LISTING", `twin of ${kind}`, "Rescan", 0.1);
    const seen = [await shown(id)];
    for (const write of [
      tickPublic,
      () => applyOperation(admin, [id, twin.id], { kind: "move", collection: "attic" }).then(tickPublic),
      () => mergeRecords(admin, id, twin.id),
    ])
      seen.push(await write().then(() => shown(id)));
    expect(seen).toEqual(Array.from({ length: 4 }, () => ["Tides", "NEEDS_REVIEW"]));
  });

  test("stays so if it was only a higher confidence, and comes back when the undo is undone", async () => {
    const { id } = await read("LISTING", "moss", "Moss", 0.6);
    const undoing = await undo((await read("LISTING", "moss", "Moss", 1)).changeSetId);
    await tickPublic();
    expect(await shown(id)).toEqual(["Moss", "NEEDS_REVIEW"]);
    await undo(undoing.id);
    await tickPublic();
    expect(await shown(id)).toEqual(["Moss", "ACCEPTED"]);
  });

  test("a later reading stands in the way only if it changed the record", async () => {
    const { id } = await read("LISTING", "reeds", "First", 0.6);
    const second = await read("LISTING", "reeds", "Second", 0.6);
    await read("LISTING", "reeds", "Second", 0.7);
    const third = await read("LISTING", "reeds", "Third", 0.7);
    expect(await undo(second.changeSetId)).toMatchObject({ skipped: 1 });
    for (const { changeSetId } of [third, second]) await undo(changeSetId);
    await tickPublic();
    expect(await shown(id)).toEqual(["First", "NEEDS_REVIEW"]);
  });

  test("an undone edit gives way to the present reading, so that no later write changes it", async () => {
    const { id } = await read("LISTING", "dunes", "Dune", 0.6);
    await editRecord(admin, { id, fields: [{ name: "title", values: [{ text: "Typed" }] }], confirm: true });
    const { changeSetId } = await admin.library.db.change.findFirst({ where: { recordId: id, version: 2 } });
    await read("LISTING", "dunes", "Dunes", 1);
    await undo(changeSetId);
    expect(await shown(id)).toEqual(["Dunes", "ACCEPTED"]);
  });
});
