import { expect, test } from "vitest";
import { madeUpValue } from "../../../../e2e/testing/made-up/older-reader.ts";
import { difference, teaches, undone, verifiedIn } from "./difference.ts";
import { fieldOf, taughtBy, textsOf } from "./draft.ts";
import { joined } from "./joined.ts";
import { operated, withTexts } from "./operate.ts";
import { resolved } from "./resolve.ts";
import { BLANK } from "./testing/drafts.ts";

function read(draft, texts, field = "creator") {
  const extraction = { values: { [field]: texts.map((text) => madeUpValue(text)) }, confidence: 0.5, doubts: [] };
  const collection = { threshold: 0.9, requiredFields: [], defaults: {} };
  return resolved(draft, { sources: [{ id: "file", kind: "FILE", extraction }], collection });
}
const apply = (draft, ...operations) =>
  operations.reduce((result, one) => operated(result, { field: "creator", ...one }, "Someone"), draft);
const creators = (draft) => textsOf(draft.values, "creator");
const persons = (draft) => draft.values.creator.filter(({ origin }) => origin.person).map(({ text }) => text);

// All the names are made up.
const FIRST = read(BLANK, ["Quill, A.", "Works, Tidal", "Brindle, T."]);
const UNIFY = { kind: "unify", values: ["Quill, A."], with: "Quill, Ada" };
const REMOVE = { kind: "remove", values: ["Works, Tidal"] };
const ADD = { kind: "add", values: ["Moss, Ivo"] };

test.each([
  [UNIFY, ["Quill, Ada"], ["Quill, Ada", "Works, Tidal", "Brindle, Tam", "Fenn, Oda"]],
  [
    { kind: "replace", find: "l, A.", with: "l, Ada" },
    ["Quill, Ada"],
    ["Quill, Ada", "Works, Tidal", "Brindle, Tam", "Fenn, Oda"],
  ],
  [REMOVE, [], ["Quill, A.", "Brindle, Tam", "Fenn, Oda"]],
  [ADD, ["Moss, Ivo"], ["Quill, A.", "Works, Tidal", "Brindle, Tam", "Moss, Ivo", "Fenn, Oda"]],
])("%j verifies only what it touches, and a new reading improves the rest", (operation, touched, improved) => {
  const changed = apply(FIRST, operation);
  expect([changed.verified, persons(changed)]).toEqual([[], touched]);
  const change = difference(FIRST, changed);
  expect([verifiedIn(change), teaches(change)]).toEqual([["creator"], false]);
  const reading = ["Quill, A.", "Works, Tidal", "Brindle, Tam", "Fenn, Oda"];
  const again = read(changed, reading);
  expect([creators(again), persons(again)]).toEqual([improved, touched]);
  expect(verifiedIn(difference(changed, again))).toEqual([]);
  expect(read(again, reading)).toEqual(again);
  expect(creators(read(undone(again, change), reading))).toEqual(reading);
});

test("a person's value outlasts a reading that lacks it, and is not doubled by another spelling", () => {
  const changed = apply(FIRST, UNIFY, REMOVE);
  expect(creators(read(changed, ["Brindle, T."]))).toEqual(["Quill, Ada", "Brindle, T."]);
  expect(creators(read(changed, ["Quill, Ada B.", "WORKS, Tidal", "Brindle, T."]))).toEqual(creators(changed));
});

test("a namesake whom the person left is not taken for the one whom they removed", () => {
  const changed = apply(read(BLANK, ["Quill, A.", "Quill, Ada"]), { kind: "remove", values: ["Quill, A."] });
  expect(creators(read(changed, ["Quill, Ada"]))).toEqual(["Quill, Ada"]);
});

test.each([
  [[UNIFY, { kind: "unify", values: ["Quill, Ada"], with: "Quill, Adah" }], "Quill, Adah; Works, Tidal; Brindle, T."],
  [[UNIFY, { kind: "unify", values: ["Quill, Ada"], with: "Quill, A." }], "Quill, A.; Works, Tidal; Brindle, T."],
  [[UNIFY, { kind: "remove", values: ["Quill, Ada"] }], "Works, Tidal; Brindle, T."],
  [[UNIFY, { kind: "add", values: ["Quill, A."] }], "Quill, Ada; Works, Tidal; Brindle, T.; Quill, A."],
  [[ADD, { ...ADD, kind: "remove" }], "Quill, A.; Works, Tidal; Brindle, T."],
  [[REMOVE, { ...REMOVE, kind: "add" }], "Quill, A.; Brindle, T.; Works, Tidal"],
  [[{ ...UNIFY, with: "Brindle, T." }], "Brindle, T.; Works, Tidal"],
  [[{ ...UNIFY, values: ["Brindle, T."], with: "Quill, A." }], "Quill, A.; Works, Tidal"],
  [[{ kind: "remove", values: creators(FIRST) }], ""],
])("after %j, the same reading changes nothing", (operations, expected) => {
  const changed = apply(FIRST, ...operations);
  expect(creators(changed).join("; ")).toBe(expected);
  expect(difference(changed, read(changed, creators(FIRST)))).toBeUndefined();
});

test("a field that was verified whole stays so, and teaches what it did until it is typed again", () => {
  const typed = withTexts(FIRST, "creator", ["Quill, A."], "Someone");
  const changed = apply(typed, UNIFY, ADD);
  expect([changed.verified, creators(changed)]).toEqual([["creator"], ["Quill, Ada", "Moss, Ivo"]]);
  expect(taughtBy(fieldOf(changed, "creator"))).toEqual(["Quill, A."]);
  expect(teaches(difference(typed, changed))).toBe(false);
  expect(teaches(difference(changed, withTexts(changed, "creator", creators(changed), "Someone")))).toBe(true);
});

test("the only value of a field is all of it, but removing it leaves room for a better one", () => {
  const wrong = read(BLANK, ["Tidal Pres"], "publisher");
  const mended = apply(wrong, { kind: "replace", field: "publisher", find: "Pres", with: "Press" });
  expect(read(mended, ["Other"], "publisher").values.publisher).toMatchObject([{ text: "Tidal Press" }]);
  const removed = apply(wrong, { kind: "remove", field: "publisher", values: ["Tidal Pres"] });
  expect(read(removed, ["Tidal Pres"], "publisher").values).toEqual({});
  expect(read(removed, ["Other"], "publisher").values.publisher).toMatchObject([{ text: "Other" }]);
});

test("a merge keeps the single values and removals of both records", () => {
  const twin = (draft) => ({ draft, collection: { public: false }, sources: [] });
  const merged = joined(twin(apply(FIRST, UNIFY)), twin(apply(FIRST, REMOVE)));
  expect(creators(read(merged, creators(FIRST)))).toEqual(["Quill, Ada", "Brindle, T."]);
});

test("of a twin that waits for review, a published record with no source gets only what a person gave", () => {
  const collection = { public: true, threshold: 0.9, requiredFields: [], defaults: {} };
  const byHand = { draft: { ...BLANK, state: "APPROVED" }, collection, sources: [] };
  const waiting = { draft: apply(FIRST, UNIFY), collection, sources: [{ id: "file", kind: "FILE" }] };
  for (const merged of [joined(byHand, waiting), joined(waiting, byHand)])
    expect([merged.closedSources, creators(read(merged, creators(FIRST)))]).toEqual([["file"], ["Quill, Ada"]]);
});
