import fc from "fast-check";
import { madeUpValue } from "../../../../../e2e/testing/made-up/older-reader.ts";
import { claimed } from "../../store/turns.ts";
import { allTexts } from "../draft.ts";
import { decided } from "../judge.ts";
import { operated, withTexts } from "../operate.ts";

// Made-up records, sources and decisions, for the tests of the pure rules.

export const BLANK = {
  collectionId: "shelf",
  state: "NEEDS_REVIEW",
  held: false,
  restriction: null,
  filesPublic: true,
  closedSources: [],
  files: {},
  mergedIntoId: null,
  verified: [],
  bulkMarks: {},
  confidence: 0,
  doubts: [],
  turns: {},
  values: {},
};

export const SHELF = { threshold: 0.9, requiredFields: [], defaults: {} };

export const SEEDED = { seed: 24, numRuns: 200 };

/** `texts` has one text for each field. */
export function source(kind, texts, { id = kind, confidence = 0.95, restriction, constants } = {}) {
  const values = Object.fromEntries(
    Object.entries(texts).map(([field, text]) => [field, [{ ...madeUpValue(text), confidence }]]),
  );
  const documentId = kind === "FILE" ? id : null;
  return { id, kind, documentId, constants, extraction: { values, confidence, doubts: [], restriction } };
}

export const typed = (draft, field, texts, turn = 1) => claimed(withTexts(draft, field, texts, "Ada"), [field], turn);

export const withState = (draft, state, turn = 1) => claimed(decided(draft, state), ["state"], turn);

export const textsIn = (draft) => allTexts(draft.values);

export const FIELDS = ["title", "publisher", "subject"];

const anyText = fc.constantFrom("Tides", "Moss", "Gannets");
const anyField = fc.constantFrom(...FIELDS);

/** Up to four, each of them with its own id. */
export const anySources = fc
  .array(
    fc.record({
      kind: fc.constantFrom("CATALOGUE", "HARVEST", "FILE", "LISTING"),
      texts: fc.dictionary(anyField, anyText),
      confidence: fc.constantFrom(0.5, 0.92, 0.99),
    }),
    { minLength: 1, maxLength: 4 },
  )
  .map((all) => all.map(({ kind, texts, confidence }, at) => source(kind, texts, { id: `source ${at}`, confidence })));

/** What a person may decide. Each has the one `part` that it concerns. */
export const anyDecision = fc.oneof(
  fc.record({ part: anyField, texts: fc.array(anyText, { maxLength: 1 }) }),
  fc.record({ part: fc.constant("subject"), inBulk: fc.constantFrom("add", "remove"), text: anyText }),
  fc.record({ part: fc.constant("state"), state: fc.constantFrom("APPROVED", "NEEDS_REVIEW", "WITHDRAWN") }),
  fc.record({ part: fc.constant("filesPublic"), value: fc.boolean() }),
  fc.record({ part: fc.constant("collectionId"), value: fc.constantFrom("shelf", "annex") }),
);

export function decide(draft, { part, texts, inBulk, text, state, value }, turn) {
  if (texts) return typed(draft, part, texts, turn);
  if (state) return withState(draft, state, turn);
  if (inBulk) return claimed(operated(draft, { kind: inBulk, field: part, values: [text] }, "Ada"), [part], turn);
  return claimed({ ...draft, [part]: value }, [part], turn);
}
