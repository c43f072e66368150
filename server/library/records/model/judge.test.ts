import { beforeEach, expect, test } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import { madeUpValue } from "../../../../e2e/testing/made-up/older-reader.ts";
import { eventually } from "../../../../e2e/testing/recto.ts";
import { wordDoubt } from "../../../../extraction/values/doubts/doubts.ts";
import { createCollection } from "../../collections/collections.ts";
import { updateCollection } from "../../collections/settings.ts";
import { ulid } from "../../core/ids.ts";
import { transaction } from "../../core/library.ts";
import { applyOperation, previewOperation } from "../bulk/operations.ts";
import { editRecord } from "../edit.ts";
import { undoChangeSet } from "../history/undo.ts";
import { catalogueSources } from "../store/sources.ts";
import { allTexts, doubtsOf, valuesOf } from "./draft.ts";
import "../../../../e2e/testing/suites.ts";

const admin = useLibrary({});
const NO_PUBLISHER = "It has no publisher, which its collection requires.";
const ACCEPTED = { state: "ACCEPTED", doubts: [], published: true };
const LACKING = { state: "NEEDS_REVIEW", doubts: [NO_PUBLISHER], published: false };
let collection;

const settled = () => eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0);
const change = async (input) => (await updateCollection(admin, collection.slug, input), settled());
const publisher = (...texts) => [{ name: "publisher", values: texts.map((text) => ({ text })) }];

async function read(more = {}, { id: collectionId } = collection) {
  const extraction = {
    values: { title: [madeUpValue("Tides")] },
    alternatives: {},
    confidence: 1,
    doubts: [],
    ...more,
  };
  const reading = { kind: "LISTING", key: ulid(), extraction, home: { collectionId } };
  return (
    await transaction(admin.library, (tx) => catalogueSources(tx, { summary: "Read", actor: "Recto" }, [reading]))
  )[0].id;
}

async function standing(id) {
  const { db } = admin.library;
  const record = await db.record.findUniqueOrThrow({ where: { id } });
  const published = Boolean((await db.publication.findUnique({ where: { recordId: id } }))?.entry);
  return { state: record.state, doubts: doubtsOf(record).map(wordDoubt), published };
}

beforeEach(async () => {
  collection = await createCollection(admin, { name: ulid(), public: true, requiredFields: ["publisher"] });
});

test("a record waits for a required field, and is accepted while it has one", async () => {
  const id = await read();
  expect(await standing(id)).toEqual(LACKING);
  await editRecord(admin, { id, fields: publisher("Made-up Press") });
  expect(await standing(id)).toEqual(ACCEPTED);
  await editRecord(admin, { id, fields: publisher() });
  expect(await standing(id)).toEqual(LACKING);
});

test("a value that is only offered does not count, and a collection's default does", async () => {
  const id = await read({ offered: { publisher: [madeUpValue("Perhaps Press")] } });
  expect(await standing(id)).toEqual(LACKING);
  await change({ defaults: { publisher: ["Made-up Press"] } });
  expect(await standing(id)).toEqual(ACCEPTED);
});

test("filling the field accepts neither a doubtful record nor one that a person sent to review", async () => {
  const [doubtful, held] = [await read({ confidence: 0.5, doubts: ["It is torn."] }), await read()];
  expect((await standing(doubtful)).doubts).toEqual([NO_PUBLISHER, "It is torn."]);
  await editRecord(admin, { id: held, state: "NEEDS_REVIEW" });
  for (const id of [doubtful, held]) await editRecord(admin, { id, fields: publisher("Made-up Press") });
  expect([await standing(doubtful), await standing(held)]).toEqual([
    { ...LACKING, doubts: ["It is torn."] },
    { ...LACKING, doubts: [] },
  ]);
});

test("a change of the required fields judges the records again, and a person's approval stands", async () => {
  const [id, approved] = [await read(), await read()];
  await editRecord(admin, { id: approved, state: "APPROVED" });
  await change({ requiredFields: [] });
  expect(await standing(id)).toEqual(ACCEPTED);
  await change({ requiredFields: ["publisher", "title"] });
  expect(await standing(id)).toEqual(LACKING);
  expect(await standing(approved)).toMatchObject({ state: "APPROVED", published: true });
});

test("a bulk edit, its undo and a move are held to them too", async () => {
  const id = await read();
  const filling = await applyOperation(admin, [id], { kind: "set", field: "publisher", values: ["Bulk Press"] });
  await settled();
  expect(await standing(id)).toEqual(ACCEPTED);
  await undoChangeSet(admin, filling.id);
  await settled();
  expect(await standing(id)).toEqual(LACKING);

  const newcomer = await read({}, await createCollection(admin, { name: "Lenient", public: true }));
  await applyOperation(admin, [newcomer], { kind: "move", collection: collection.slug });
  await applyOperation(admin, [id], { kind: "move", collection: "lenient" });
  await settled();
  expect([await standing(newcomer), await standing(id)]).toEqual([LACKING, ACCEPTED]);
});

test("a move shows and applies the defaults and threshold of where it goes, and its undo those of where it was", async () => {
  await change({ requiredFields: [], defaults: { rights: ["Open"] } });
  const { slug, id: strictId } = await createCollection(admin, {
    name: "Strict",
    public: true,
    threshold: 0.99,
    defaults: { publisher: ["Strict Press"] },
  });
  const id = await read({ confidence: 0.95 });
  async function shown() {
    await settled();
    const record = await admin.library.db.record.findUniqueOrThrow({ where: { id } });
    return { ...allTexts(valuesOf(record)), ...(await standing(id)) };
  }
  const [before, move] = [await shown(), { kind: "move", collection: slug }];
  const { examples, digest } = await previewOperation(admin, [id], move);
  expect(examples[0].changes).toEqual([
    { field: "collectionId", before: [collection.id], after: [strictId] },
    { field: "publisher", before: [], after: ["Strict Press"] },
    { field: "rights", before: ["Open"], after: [] },
    { field: "state", before: ["ACCEPTED"], after: ["NEEDS_REVIEW"] },
  ]);
  const moving = await applyOperation(admin, [id], move, digest);
  const moved = { title: ["Tides"], publisher: ["Strict Press"], ...LACKING, doubts: [] };
  expect(await shown()).toEqual(moved);
  const undoing = await undoChangeSet(admin, moving.id);
  expect(await shown()).toEqual(before);
  await undoChangeSet(admin, undoing.id);
  expect(await shown()).toEqual(moved);
});

test("only fields can be required, each once", async () => {
  await expect(change({ requiredFields: ["author"] })).rejects.toThrow('There is no field "author"');
  const { requiredFields } = await updateCollection(admin, collection.slug, {
    requiredFields: ["date", "Price", "date"],
  });
  expect(requiredFields).toEqual(["Price", "date"]);
});
