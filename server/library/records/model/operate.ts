import { SINGLE_FIELDS } from "../../../../extraction/values/model.ts";
import { qualifiersOf } from "../../../../extraction/values/qualifiers.ts";
import type { OwnField } from "../../fields/own-fields.ts";
import { distinct, withAmendment } from "./amendments.ts";
import type { Operation } from "./bulk-act.ts";
import { teachAlike } from "./difference.ts";
import {
  type Amendment,
  type BulkMark,
  type Draft,
  fieldOf,
  qualifiersTaughtBy,
  type RecordValue,
  taughtBy,
  textsOf,
  withField,
} from "./draft.ts";
import { areSameTexts } from "./field-change.ts";
import { checkedField, type GivenValue } from "./given.ts";
import { handedOn, withTyped } from "./typed.ts";

type FieldOperation = Exclude<Operation, { kind: "move" }>;
type GivenText = string | GivenValue;
type OwnFields = readonly OwnField[];

/** Sets a field to texts that a person gave. A text counts once, or as often as the field has it already. */
export function withTexts(draft: Draft, name: string, texts: GivenText[], person: string, own: OwnFields = []): Draft {
  const room = new Map<string, number>();
  for (const text of textsOf(draft.values, name)) room.set(text, (room.get(text) ?? 0) + 1);
  const values = texts
    .map((given) => (typeof given === "string" ? { text: given } : given))
    .filter(({ text }) => {
      const left = room.get(text) ?? 1;
      room.set(text, left - 1);
      return left > 0;
    });
  return withTyped(draft, checkedField({ name, values }), person, own);
}

/** As `withTexts`, but the record goes on teaching its class just what it did before. */
export function withUntaughtTexts(
  draft: Draft,
  name: string,
  texts: GivenText[],
  person: string,
  own: OwnFields = [],
): Draft {
  const { values } = fieldOf(withTexts(draft, name, texts, person, own), name);
  return withField(draft, name, { values: distinct(values), verified: true, mark: keepingLesson(draft, name) });
}

function keepingLesson(draft: Draft, name: string): BulkMark {
  const field = fieldOf(draft, name);
  const lesson = taughtBy(field);
  const qualifiers = qualifiersTaughtBy(field);
  const turn = draft.turns[name] ?? 0;
  const taught = field.mark?.taught ?? (lesson && { texts: lesson, ...(qualifiers && { qualifiers }), turn });
  return taught ? { taught } : {};
}

/** A record after an edit, teaching its class just what it did before. */
export function withoutNewLessons(before: Draft, after: Draft): Draft {
  return after.verified
    .filter((name) => !teachAlike(fieldOf(before, name), fieldOf(after, name)))
    .reduce(
      (result, name) => withField(result, name, { ...fieldOf(after, name), mark: keepingLesson(before, name) }),
      after,
    );
}

/** A record after an operation. It verifies only what it changes, and teaches nothing. */
export function operated(draft: Draft, operation: FieldOperation, person: string, own: OwnFields = []): Draft {
  const { field } = operation;
  const before = textsOf(draft.values, field);
  const whole = withUntaughtTexts(draft, field, valuesAfter(fieldOf(draft, field).values, operation), person, own);
  const after = textsOf(whole.values, field);
  if (areSameTexts(after, before)) return draft;
  const isSingle = SINGLE_FIELDS.has(field) || own.some(({ name, repeatable }) => name === field && !repeatable);
  const isOnlyValue = isSingle && after.length > 0;
  const isWhole = operation.kind === "set" || draft.verified.includes(field) || isOnlyValue;
  return isWhole ? whole : withAmendments(draft, operation, person, own);
}

function withAmendments(draft: Draft, operation: FieldOperation, person: string, own: OwnFields): Draft {
  const { field } = operation;
  const { values: held, mark } = fieldOf(draft, field);
  const typed = (texts: GivenText[]): RecordValue[] =>
    fieldOf(withTexts(draft, field, texts, person, own), field).values.map((value) => ({
      ...value,
      origin: { rule: "typed", person },
    }));
  const made: Amendment[] = [];
  const values = held.flatMap((value) => {
    const texts = operation.kind === "add" ? [value.text] : valuesAfter([value], operation);
    const [next] = texts[0] === value.text ? [value] : typed(texts);
    if (next?.text === value.text) return value;
    made.push({ read: value.text, ...(next && { value: next }) });
    return next ?? [];
  });
  const added = operation.kind === "add" ? typed(operation.values) : [];
  made.push(...added.map((value) => ({ value })));
  return withField(draft, field, {
    values: distinct([...values, ...added]),
    verified: false,
    mark: { amendments: made.reduce(withAmendment, mark?.amendments ?? []) },
  });
}

function valuesAfter(values: RecordValue[], operation: FieldOperation): GivenText[] {
  const texts = values.map(({ text }) => text);
  switch (operation.kind) {
    case "set":
      return operation.values;
    case "add":
      return [...texts, ...operation.values];
    case "remove":
      return texts.filter((text) => !operation.values.includes(text));
    case "replace":
      return values.map((value) => {
        const text = value.text.replaceAll(operation.find, () => operation.with);
        return text === value.text ? text : { text, ...handedOn(value, text) };
      });
    case "unify":
      // The person says that these are one bearer's, however unlike they are.
      return values.map((value) =>
        operation.values.includes(value.text) && value.text !== operation.with
          ? { text: operation.with, ...qualifiersOf(value) }
          : value.text,
      );
  }
}
