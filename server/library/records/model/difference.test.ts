import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { difference, partsIn, teaches, undone, verifiedIn } from "./difference.ts";
import { fieldOf } from "./draft.ts";
import { resolved, restricted } from "./resolve.ts";
import {
  anyDecision,
  anySources,
  BLANK,
  decide,
  FIELDS,
  SEEDED,
  SHELF,
  source,
  textsIn,
  typed,
  withState,
} from "./testing/drafts.ts";

const resolve = (draft, sources) => resolved(draft, { sources, collection: SHELF });
const read = (draft, texts, confidence) => resolve(draft, [source("FILE", texts, { confidence })]);

/** A change as history gives it back. */
function stored(before, after) {
  const change = difference(before, after);
  return change && JSON.parse(JSON.stringify(change));
}

const START = read(BLANK, { title: "Tides", date: "1990" }, 0.5);

describe("the difference between two records", () => {
  test("has only the parts that differ, with their turns", () => {
    const { before, after } = difference(START, withState(typed(START, "date", ["1996"], 7), "APPROVED", 7));
    expect(partsIn(after)).toEqual(["state", "date"]);
    expect(before).toMatchObject({ state: "NEEDS_REVIEW", turns: { state: 0, date: 0 } });
    expect(after).toMatchObject({ state: "APPROVED", turns: { state: 7, date: 7 } });
    expect(before.fields.date).toMatchObject({ values: [{ text: "1990" }], verified: false });
    expect(after.fields.date).toMatchObject({ values: [{ text: "1996" }], verified: true });
  });

  test("is nothing when the same was read again, or decided again", () => {
    expect(difference(START, read(START, { title: "Tides", date: "1990" }, 0.6))).toBeUndefined();
    const withdrawn = withState(START, "WITHDRAWN", 1);
    expect(difference(withdrawn, withState(withdrawn, "WITHDRAWN", 2))).toBeUndefined();
  });

  test("teaches when a person confirms or clears a value, and not when a reading changes one", () => {
    for (const texts of [["1990"], []]) {
      const change = difference(START, typed(START, "date", texts));
      expect([verifiedIn(change), teaches(change)]).toEqual([["date"], true]);
    }
    const reading = difference(START, read(START, { title: "Moss" }, 0.5));
    expect([verifiedIn(reading), teaches(reading)]).toEqual([[], false]);
  });
});

describe("an undo", () => {
  test("takes back one field of an edit when the other has been typed again", () => {
    const edited = typed(typed(START, "title", ["Moss"], 1), "date", ["1996"], 1);
    const record = undone(typed(edited, "date", ["1996"], 2), stored(START, edited));
    expect(textsIn(record)).toEqual({ title: ["Tides"], date: ["1996"] });
    expect(record.verified).toEqual(["date"]);
  });

  test("of a reading leaves what a later reading brought", () => {
    const second = read(START, { title: "Moss", date: "1991" }, 0.5);
    const third = read(second, { title: "Gannets", date: "1991" }, 0.5);
    expect(textsIn(undone(third, stored(START, second)))).toEqual({ title: ["Gannets"], date: ["1990"] });
  });

  test("brings a withdrawal back although a reading has accepted the record since", () => {
    const withdrawn = withState(START, "WITHDRAWN");
    const back = undone(withdrawn, stored(START, withdrawn));
    const accepted = read(back, { title: "Tides" }, 1);
    expect(accepted.state).toBe("ACCEPTED");
    expect(undone(accepted, stored(withdrawn, back)).state).toBe("WITHDRAWN");
  });

  test("never lifts a stamp, nor opens the files of a stamped record", () => {
    const approved = withState(START, "APPROVED");
    const stamped = restricted(approved, "SECRET");
    const closed = { state: "NEEDS_REVIEW", restriction: "SECRET", filesPublic: false };
    expect(undone(stamped, stored(approved, stamped))).toMatchObject(closed);

    const shut = decide(START, { part: "filesPublic", value: false }, 1);
    expect(undone(restricted(shut, "SECRET"), stored(START, shut))).toMatchObject(closed);
  });
});

describe("whatever people decide", () => {
  const settingsAndFields = (draft) => ({
    ...Object.fromEntries(FIELDS.map((field) => [field, fieldOf(draft, field)])),
    state: [draft.state, draft.held],
    filesPublic: draft.filesPublic,
    collectionId: draft.collectionId,
  });

  test("undoing it all, the last first, goes back through each earlier record", () => {
    fc.assert(
      fc.property(anySources, fc.array(anyDecision, { minLength: 1 }), (sources, decisions) => {
        let record = resolve(BLANK, sources);
        const history = [];
        for (const [at, decision] of decisions.entries()) {
          const next = decide(record, decision, at + 1);
          const change = stored(record, next);
          // One that changes nothing is not in history, and so is never undone.
          if (!change) continue;
          history.unshift({ earlier: record, change });
          record = next;
        }
        for (const { earlier, change } of history) {
          record = undone(record, change);
          expect(settingsAndFields(record)).toEqual(settingsAndFields(earlier));
          expect(difference(record, undone(record, change)), "a second undo").toBeUndefined();
        }
      }),
      SEEDED,
    );
  });

  test("a later decision stands against the undo of an earlier one, even if it is the same", () => {
    fc.assert(
      fc.property(anySources, anyDecision, fc.option(anyDecision), (sources, first, other) => {
        const start = resolve(BLANK, sources);
        const once = decide(start, first, 1);
        const change = stored(start, once);
        fc.pre(change !== undefined);
        const second = other ?? first;
        const twice = decide(once, second, 2);
        const { part } = second;
        expect(settingsAndFields(undone(twice, change))).toEqual({
          ...settingsAndFields(start),
          [part]: settingsAndFields(twice)[part],
        });
      }),
      SEEDED,
    );
  });
});
