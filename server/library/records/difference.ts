import { isDeepStrictEqual } from "node:util";
import { type Draft, type FieldState, fieldOf, SETTINGS, withField } from "./draft.ts";

/** One side of a change, as history stores it: only the parts that differ. */
export interface Parts extends Partial<Pick<Draft, (typeof SETTINGS)[number]>> {
  fields?: Record<string, FieldState>;
}

export interface Difference {
  before: Parts;
  after: Parts;
}

export function differenceOf(change: { before: unknown; after: unknown }): Difference {
  return { before: change.before as Parts, after: change.after as Parts };
}

/** The same to a reader. A value that was merely read again, with another confidence or box, has not changed. */
function sameField(left: FieldState, right: FieldState): boolean {
  const texts = ({ values }: FieldState): string[] => values.map((value) => value.text);
  return left.verified === right.verified && isDeepStrictEqual(texts(left), texts(right));
}

export function difference(before: Draft, after: Draft): Difference | undefined {
  const settings = SETTINGS.filter((key) => before[key] !== after[key]);
  const named = new Set([before, after].flatMap((draft) => [...Object.keys(draft.values), ...draft.verified]));
  const fields = [...named].filter((field) => !sameField(fieldOf(before, field), fieldOf(after, field)));
  if (settings.length + fields.length === 0) return undefined;
  const partsOf = (draft: Draft): Parts => ({
    ...Object.fromEntries(settings.map((key) => [key, draft[key]])),
    fields: Object.fromEntries(fields.map((field) => [field, fieldOf(draft, field)])),
  });
  return { before: partsOf(before), after: partsOf(after) };
}

/** The fields of a change that were or became verified. Only a person changes those. */
export function verifiedIn({ before, after }: Difference): string[] {
  return Object.keys(after.fields ?? {}).filter((name) =>
    [before, after].some(({ fields }) => fields?.[name]?.verified),
  );
}

/** Takes a change back, except for the parts that have changed again since. */
export function undone(draft: Draft, { before, after }: Difference): Draft {
  const untouched = SETTINGS.filter((key) => key in after && draft[key] === after[key]);
  let result: Draft = { ...draft, ...Object.fromEntries(untouched.map((key) => [key, before[key]])) };
  for (const [field, made] of Object.entries(after.fields ?? {})) {
    const earlier = before.fields?.[field];
    if (earlier && sameField(fieldOf(draft, field), made)) result = withField(result, field, earlier);
  }
  if (draft.restriction === null) return result;
  // A stamp is a fact of the document. Only a decision on the one record opens its files, and no undo is that.
  const state = "restriction" in after || result.state === "ACCEPTED" ? draft.state : result.state;
  return { ...result, state, restriction: draft.restriction, filesPublic: draft.filesPublic && result.filesPublic };
}
