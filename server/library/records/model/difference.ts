import { isDeepStrictEqual } from "node:util";
import { qualifiersOf } from "../../../../extraction/values/qualifiers.ts";
import { filePartsIn, filesDifference, filesUndone } from "../../files/difference.ts";
import type { Arrangement } from "../../files/model.ts";
import {
  type Draft,
  type FieldState,
  fieldOf,
  qualifiersTaughtBy,
  SETTINGS,
  taughtBy,
  touchedFields,
  type Turns,
  withField,
} from "./draft.ts";

/** One side of a change, as history stores it: only the parts that differ. */
export interface Parts extends Partial<Pick<Draft, (typeof SETTINGS)[number]>> {
  fields?: Record<string, FieldState>;
  files?: Arrangement;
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

/** What its values say, without where they came from. */
const statedIn = ({ values }: FieldState): object[] =>
  values.map((value) => ({ text: value.text, ...qualifiersOf(value) }));

/** All that people have verified of a field. */
const verifiedOf = (field: FieldState): unknown[] => [
  field.verified && statedIn(field),
  field.mark?.amendments?.map(({ read, value }) => [read, value?.text]),
  taughtBy(field),
];

function sameVerified(left: FieldState, right: FieldState): boolean {
  return isDeepStrictEqual(verifiedOf(left), verifiedOf(right));
}

/** The same to a reader. A value that was merely read again, with another confidence or box, has not changed. */
function sameField(left: FieldState, right: FieldState): boolean {
  return sameVerified(left, right) && isDeepStrictEqual(statedIn(left), statedIn(right));
}

/** Being held is part of the decision on a record's state. */
const partOf = (name: string): string => (name === "held" ? "state" : name);

/** The fields and settings of one side of a change, as their turns are named. */
export function partsIn({ fields = {}, turns: _turns, files: _files, ...settings }: Parts): string[] {
  return [...Object.keys(settings).map(partOf), ...Object.keys(fields)];
}

export function difference(before: Draft, after: Draft): Difference | undefined {
  const settings = SETTINGS.filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const named = new Set([before, after].flatMap((draft) => [...Object.keys(draft.values), ...touchedFields(draft)]));
  const fields = [...named].filter((field) => !sameField(fieldOf(before, field), fieldOf(after, field)));
  const files = filesDifference(before.files, after.files);
  // A merge claims the sources. It belongs in the kept record's history even where it changes no value.
  if (settings.length + fields.length === 0 && !files && before.turns.closedSources === after.turns.closedSources)
    return undefined;
  const reclaimed = Object.keys({ ...before.turns, ...after.turns }).filter(
    (part) => before.turns[part] !== after.turns[part],
  );
  const concerned = [...settings.map(partOf), ...fields, ...filePartsIn(files), ...reclaimed];
  const partsOf = (draft: Draft, ownFiles: Arrangement | undefined): Parts => ({
    ...(ownFiles && { files: ownFiles }),
    ...Object.fromEntries(settings.map((key) => [key, draft[key]])),
    fields: Object.fromEntries(fields.map((field) => [field, fieldOf(draft, field)])),
    turns: Object.fromEntries(concerned.map((part) => [part, draft.turns[part] ?? 0])),
  });
  return { before: partsOf(before, files?.before), after: partsOf(after, files?.after) };
}

/** The fields and settings in which two drafts differ. */
export const changedParts = (before: Draft, after: Draft): string[] => partsIn(difference(before, after)?.after ?? {});

function fieldsDiffering({ before, after }: Difference, isSame: typeof sameField): string[] {
  return Object.entries(after.fields ?? {}).flatMap(([name, made]) =>
    isSame(before.fields?.[name] ?? { values: [], verified: false }, made) ? [] : name,
  );
}

/** The fields in which a change altered what is verified. Only a person does that. */
export const verifiedIn = (change: Difference): string[] => fieldsDiffering(change, sameVerified);

export function teachAlike(one: FieldState, other: FieldState): boolean {
  const lessonOf = (field: FieldState): unknown => [taughtBy(field), qualifiersTaughtBy(field)];
  return isDeepStrictEqual(lessonOf(one), lessonOf(other));
}

/** Whether a change altered what its record teaches. */
export const teaches = (change: Difference): boolean => fieldsDiffering(change, teachAlike).length > 0;

/** A reading may have accepted a record since, or sent it to review. That does not keep a person's decision from returning. */
function isOnlyJudgedAgain({ state, restriction }: Draft, { before, after }: Difference): boolean {
  const isUndecided = (one: Parts["state"]): boolean => one === "ACCEPTED" || one === "NEEDS_REVIEW";
  const mayReturn = before.state === "WITHDRAWN" || (before.state === "APPROVED" && restriction === null);
  return mayReturn && isUndecided(state) && isUndecided(after.state);
}

/**
 * Takes a change back, except for the parts that have changed or been decided again since. The others get their earlier
 * turns back, so that the change before this one can be undone next.
 */
export function undone(draft: Draft, { before, after }: Difference): Draft {
  const isLast = (name: string): boolean => (draft.turns[partOf(name)] ?? 0) === (after.turns?.[partOf(name)] ?? 0);
  const untouched = SETTINGS.filter(
    (key) =>
      key in after &&
      isLast(key) &&
      (isDeepStrictEqual(draft[key], after[key]) || (key === "state" && isOnlyJudgedAgain(draft, { before, after }))),
  );
  const earlierTurns = Object.entries(before.turns ?? {}).filter(
    ([part, turn]) => isLast(part) && turn !== (draft.turns[part] ?? 0),
  );
  let result: Draft = {
    ...draft,
    ...Object.fromEntries(untouched.map((key) => [key, before[key]])),
    turns: { ...draft.turns, ...Object.fromEntries(earlierTurns) },
  };
  if (before.files && after.files)
    result = { ...result, files: filesUndone(draft.files, { before: before.files, after: after.files }, isLast) };
  for (const [field, made] of Object.entries(after.fields ?? {})) {
    const earlier = before.fields?.[field];
    if (!earlier || !isLast(field)) continue;
    // A reading since then does not stand in the way of undoing what a person did.
    const isSame = sameVerified(earlier, made) ? sameField : sameVerified;
    if (isSame(fieldOf(draft, field), made)) result = withField(result, field, earlier);
  }
  if (draft.restriction === null) return result;
  // A stamp is a fact of the document. Only a decision on the one record opens its files, and no undo is that.
  const state = "restriction" in after || result.state === "ACCEPTED" ? draft.state : result.state;
  return { ...result, state, restriction: draft.restriction, filesPublic: draft.filesPublic && result.filesPublic };
}
