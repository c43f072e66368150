import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fieldOf } from "./draft.ts";
import { judged, keptToRequirements } from "./judge.ts";
import { movedTo, resolved } from "./resolve.ts";
import {
  anyDecision,
  anySources,
  BLANK,
  decide,
  SEEDED,
  SHELF,
  source,
  textsIn,
  typed,
  withState,
} from "./testing/drafts.ts";

const resolve = (draft, sources, collection = {}) =>
  resolved(draft, { sources, collection: { ...SHELF, ...collection } });

describe("the value of a field", () => {
  test("is a catalogue's, else a harvest's, else the more confident reading's, else the collection's default", () => {
    const ranked = [
      source("CATALOGUE", { publisher: "Catalogued" }, { confidence: 0.91 }),
      source("HARVEST", { publisher: "Harvested" }, { confidence: 0.92 }),
      source("LISTING", { publisher: "Listed" }, { confidence: 0.99 }),
      source("FILE", { publisher: "Read" }, { confidence: 0.93 }),
      source("LISTING", {}, { id: "empty", confidence: 1 }),
    ];
    const defaults = { publisher: ["Usual"] };
    const winners = ranked.map((_, at) => textsIn(resolve(BLANK, ranked.slice(at).toReversed(), { defaults })));
    expect(winners.flatMap(({ publisher }) => publisher)).toEqual([
      "Catalogued",
      "Harvested",
      "Listed",
      "Read",
      "Usual",
    ]);
  });

  test("is chosen field by field", () => {
    const sources = [
      source("CATALOGUE", { title: "Tides" }),
      source("FILE", { title: "TIDES", abstract: "On tides.", date: "1990" }),
    ];
    expect(textsIn(resolve(typed(BLANK, "date", ["1996"]), sources))).toEqual({
      title: ["Tides"],
      abstract: ["On tides."],
      date: ["1996"],
    });
  });

  test("beside a catalogue's entry, is a file's only if the reader is sure of it", () => {
    const sources = [source("CATALOGUE", { title: "Tides" }), source("FILE", { date: "1990" }, { confidence: 0.5 })];
    expect(textsIn(resolve(BLANK, sources))).toEqual({ title: ["Tides"] });
  });

  test("is its class's constant before what was read from the file, and not before a harvest's", () => {
    const file = source("FILE", { publisher: "Read" }, { constants: { publisher: "Constant" } });
    expect(textsIn(resolve(BLANK, [file])).publisher).toEqual(["Constant"]);
    expect(textsIn(resolve(BLANK, [file, source("HARVEST", { publisher: "Sent" })])).publisher).toEqual(["Sent"]);
  });

  test("goes when no source has it any more", () => {
    const first = resolve(BLANK, [source("FILE", { title: "Tides", date: "1990" })]);
    expect(textsIn(resolve(first, [source("FILE", { title: "Tides" })]))).toEqual({ title: ["Tides"] });
  });

  test.each([
    ["closed by a merge", { closedSources: ["other"] }],
    ["removed", { files: { entries: { other: { removed: true } } } }],
    ["not the main one", { files: { main: "FILE" } }],
  ])("never comes from a file that is %s", (_, parts) => {
    const other = source("FILE", { title: "Other", date: "1990" }, { id: "other", confidence: 1 });
    const record = resolve({ ...BLANK, ...parts }, [source("FILE", { title: "Tides" }), other]);
    expect(textsIn(record)).toEqual({ title: ["Tides"] });
  });
});

describe("the state of a record", () => {
  const read = (confidence) => [source("FILE", { title: "Tides" }, { confidence })];

  test("is accepted from the threshold up, and goes back to review below it", () => {
    const accepted = resolve(BLANK, read(0.9));
    expect(accepted.state).toBe("ACCEPTED");
    expect(resolve(accepted, read(0.89)).state).toBe("NEEDS_REVIEW");
  });

  test("waits for a required field, with one doubt however often it is judged", () => {
    const standard = { ...SHELF, requiredFields: ["date"] };
    const waiting = judged(resolve(BLANK, read(1), standard), standard);
    expect(waiting).toMatchObject({ state: "NEEDS_REVIEW", doubts: [{ code: "collection-requires", field: "date" }] });
    const filled = keptToRequirements(typed(waiting, "date", ["1996"]), standard);
    expect(filled).toMatchObject({ state: "ACCEPTED", doubts: [] });
    expect(keptToRequirements(typed(filled, "date", []), standard).state).toBe("NEEDS_REVIEW");
  });

  test("takes the threshold and defaults of the collection that it moves to", () => {
    const annex = { ...SHELF, id: "annex", threshold: 0.5, defaults: { publisher: ["Annex Press"] } };
    const moved = movedTo(resolve(BLANK, read(0.6)), annex, read(0.6));
    expect(moved).toMatchObject({ collectionId: "annex", state: "ACCEPTED" });
    expect(textsIn(moved).publisher).toEqual(["Annex Press"]);
  });

  describe("with a stamp", () => {
    const stamped = [...read(1), source("FILE", {}, { id: "annex", confidence: 0.1, restriction: "SECRET" })];

    test.each([
      ["APPROVED", "NEEDS_REVIEW"],
      ["WITHDRAWN", "WITHDRAWN"],
    ])("on any of its files goes from %s to %s, and its files close", (before, state) => {
      const record = resolve(withState({ ...BLANK, files: { main: "FILE" } }, before), stamped);
      expect(record).toMatchObject({ state, restriction: "SECRET", filesPublic: false });
    });

    test("is not accepted when a later reading misses the stamp", () => {
      const doubts = [{ code: "restricted", text: "SECRET" }];
      const record = resolve(resolve(BLANK, stamped), read(1));
      expect(record).toMatchObject({ state: "NEEDS_REVIEW", restriction: "SECRET", filesPublic: false, doubts });
    });

    test("stays as a person decided who knew of the stamp", () => {
      const opened = { ...withState(resolve(BLANK, stamped), "APPROVED"), filesPublic: true };
      expect(resolve(opened, stamped)).toMatchObject({ state: "APPROVED", filesPublic: true });
    });
  });
});

describe("whatever the sources", () => {
  test("what a person verified or decided stays, an empty field too", () => {
    fc.assert(
      fc.property(anySources, fc.array(anyDecision), anySources, (first, decisions, later) => {
        const before = decisions.reduce((draft, one, at) => decide(draft, one, at + 1), resolve(BLANK, first));
        const after = resolve(before, later, { defaults: { publisher: ["Usual"] } });
        for (const field of before.verified) expect(fieldOf(after, field)).toEqual(fieldOf(before, field));
        const states = decisions.flatMap(({ state }) => state ?? []);
        expect(after.state).toBe(states.at(-1) ?? after.state);
        expect(after.filesPublic).toBe(before.filesPublic);
      }),
      SEEDED,
    );
  });

  test("an untouched record depends neither on their order nor on those that it had before", () => {
    fc.assert(
      fc.property(anySources, anySources, (earlier, sources) => {
        expect(resolve(resolve(BLANK, earlier), sources.toReversed())).toEqual(resolve(BLANK, sources));
      }),
      SEEDED,
    );
  });
});
