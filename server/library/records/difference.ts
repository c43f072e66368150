import { isDeepStrictEqual } from "node:util";
import { type Draft, type FieldState, fieldOf, SETTINGS, type Turns, withField } from "./draft.ts";

/** One side of a change, as history stores it: only the parts that differ. */
export interface Parts extends Partial<Pick<Draft, (typeof SETTINGS)[number]>> {
  fields?: Record<string, FieldState>;
  /** Of those parts, and of any others that the change claimed. */
  turns?: Turns;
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

/** Being held is part of the decision on a record's state. */
const partOf = (name: string): string => (name === "held" ? "state" : name);

/** The fields and settings of one side of a change, as their turns are named. */
export function partsIn({ fields = {}, turns: _turns, ...settings }: Parts): string[] {
  return [...Object.keys(settings).map(partOf), ...Object.keys(fields)];
}

export function difference(before: Draft, after: Draft): Difference | undefined {
  const settings = SETTINGS.filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const named = new Set([before, after].flatMap((draft) => [...Object.keys(draft.values), ...draft.verified]));
  const fields = [...named].filter((field) => !sameField(fieldOf(before, field), fieldOf(after, field)));
  // A merge claims the sources. It belongs in the kept record's history even where it changes no value.
  if (settings.length + fields.length === 0 && before.turns.closedSources === after.turns.closedSources)
    return undefined;
  const reclaimed = Object.keys({ ...before.turns, ...after.turns }).filter(
    (part) => before.turns[part] !== after.turns[part],
  );
  const concerned = [...settings.map(partOf), ...fields, ...reclaimed];
  const partsOf = (draft: Draft): Parts => ({
    ...Object.fromEntries(settings.map((key) => [key, draft[key]])),
    fields: Object.fromEntries(fields.map((field) => [field, fieldOf(draft, field)])),
    turns: Object.fromEntries(concerned.map((part) => [part, draft.turns[part] ?? 0])),
  });
  return { before: partsOf(before), after: partsOf(after) };
}

/** The fields of a change that were or became verified. Only a person changes those. */
export function verifiedIn({ before, after }: Difference): string[] {
  return Object.keys(after.fields ?? {}).filter((name) =>
    [before, after].some(({ fields }) => fields?.[name]?.verified),
  );
}

/**
 * Takes a change back, except for the parts that have changed or been decided again since. The others get their earlier
 * turns back, so that the change before this one can be undone next.
 */
export function undone(draft: Draft, { before, after }: Difference): Draft {
  const isLast = (name: string): boolean => (draft.turns[partOf(name)] ?? 0) === (after.turns?.[partOf(name)] ?? 0);
  const untouched = SETTINGS.filter((key) => key in after && isLast(key) && isDeepStrictEqual(draft[key], after[key]));
  let result: Draft = {
    ...draft,
    ...Object.fromEntries(untouched.map((key) => [key, before[key]])),
    turns: {
      ...draft.turns,
      ...Object.fromEntries(Object.entries(before.turns ?? {}).filter(([part]) => isLast(part))),
    },
  };
  for (const [field, made] of Object.entries(after.fields ?? {})) {
    const earlier = before.fields?.[field];
    if (earlier && isLast(field) && sameField(fieldOf(draft, field), made)) result = withField(result, field, earlier);
  }
  if (draft.restriction === null) return result;
  // A stamp is a fact of the document. Only a decision on the one record opens its files, and no undo is that.
  const state = "restriction" in after || result.state === "ACCEPTED" ? draft.state : result.state;
  return { ...result, state, restriction: draft.restriction, filesPublic: draft.filesPublic && result.filesPublic };
}
