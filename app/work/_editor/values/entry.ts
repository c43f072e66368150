import type { Definition } from "@/_lib/definitions";
import type { BoxFragment, FieldInput } from "@/_lib/generated/graphql";
import { type NonEmpty, splitAt } from "../../../../common/non-empty";
import { isRespelling, type TextKind } from "../../../../common/respelling";
import { qualifierInputs, type Qualifiers } from "./qualifiers";

// A field is edited as one text, with a value on each line. Qualifiers find their line by its words, so they follow it
// when lines are corrected, cut and pasted, or put in another order.

export interface Placed extends Qualifiers {
  text: string;
  /** The words from which it was read. */
  printed?: string | undefined;
  page?: number | null | undefined;
  box?: BoxFragment | null | undefined;
}

/** What stands in a field's box. */
export interface Typed {
  text: string;
  /** What was pointed at, or taken from the candidates, the latest first. */
  pointed: Placed[];
  /** The values with their qualifiers, once the person has changed any. It then takes the place of the stored ones. */
  said?: Placed[] | undefined;
  /** The role of a name that is new to the field. */
  role?: string | undefined;
}

/** A field in the editor. */
export interface EditorField {
  field: Definition;
  stored: Placed[];
  /** Undefined until the person changes something. */
  typed: Typed | undefined;
}

/** One value in a box. */
export interface Line extends Placed {
  /** Its place among the parts of the text, which may be empty ones too. */
  at: number;
}

/** Prose has line breaks of its own, so ASCII's record separator parts its values. Nobody sees that one. */
const separatorOf = ({ type }: Definition): string => (type === "PROSE" ? "\u001E" : "\n");

export const joined = (field: Definition, texts: string[]): string => texts.join(separatorOf(field));

const textsOf = (values: Placed[]): string[] => values.map(({ text }) => text);

export const textIn = ({ field, stored, typed }: EditorField): string => typed?.text ?? joined(field, textsOf(stored));

export function partsIn(entry: EditorField): NonEmpty<string> {
  return entry.field.repeatable ? splitAt(textIn(entry), separatorOf(entry.field)) : [textIn(entry)];
}

export const withText = ({ typed }: EditorField, text: string, pointed: Placed[] = []): Typed => ({
  ...typed,
  text,
  pointed: [...pointed, ...(typed?.pointed ?? [])],
});

/** With other parts, or none, in the place of one. */
export function withParts(entry: EditorField, at: number, texts: string[], pointed: Placed[] = []): Typed {
  return withText(entry, joined(entry.field, partsIn(entry).toSpliced(at, 1, ...texts)), pointed);
}

export const withValues = (entry: EditorField, values: Placed[]): Typed =>
  withText(entry, joined(entry.field, textsOf(values)), values);

export const hasBoxForEach = ({ type, repeatable }: Definition): boolean =>
  type === "CHOICE" || (type === "PROSE" && repeatable);

/** With values that were pointed at. They fill the box that is `at` a place, or are added to what it has. */
export function withFilled(entry: EditorField, values: Placed[], { at, adds }: { at: number; adds: boolean }): Typed {
  const { field } = entry;
  if (field.repeatable && field.type !== "PROSE") {
    if (!adds && hasBoxForEach(field)) return withParts(entry, at, textsOf(values), values);
    const kept = adds ? partsIn(entry).filter((part) => part.trim()) : [];
    return withText(entry, joined(field, [...kept, ...textsOf(values)]), values);
  }
  const runsOn = adds && ["TEXT", "PROSE", "DATE"].includes(field.type);
  return withParts(entry, at, [[runsOn && partsIn(entry)[at], ...textsOf(values)].filter(Boolean).join(" ")], values);
}

/** With one of the reader's other candidates. */
export function withTaken(entry: EditorField, value: Placed): Typed {
  const { field } = entry;
  const kept = field.repeatable ? partsIn(entry).filter((part) => part.trim()) : [];
  // The first identifier is the main one.
  return withText(entry, joined(field, field.name === "identifier" ? [value.text, ...kept] : [...kept, value.text]), [
    value,
  ]);
}

const TEXT_KINDS: Partial<Record<EditorField["field"]["type"], TextKind>> = { NAME: "name", IDENTIFIER: "identifier" };

/** Each line with the known value that it stands for, and the known values for which none stands. */
function matched(entry: EditorField): { lines: Line[]; spare: Placed[] } {
  const { field, stored, typed } = entry;
  const own = typed?.said ?? stored;
  const pointed = typed?.pointed ?? [];
  const spare = [...own];
  const take = (at: number): Placed | undefined => (at < 0 ? undefined : spare.splice(at, 1)[0]);
  function takeRespelt(text: string): Placed | undefined {
    const [alike, another] = spare.filter((known) => isRespelling(known.text, text, TEXT_KINDS[field.type] ?? "text"));
    return alike && !another ? take(spare.indexOf(alike)) : undefined;
  }

  const parts = partsIn(entry).flatMap((part, at) => (part.trim() ? { text: part.trim(), at } : []));
  // The exact ones first, so that no line takes what belongs to a later one.
  const exact = parts.map(({ text }) => take(spare.findIndex((known) => known.text === text)));
  const lines = parts.map(({ text, at }, index): Line => {
    const place = pointed.find((value) => value.text === text);
    const respelt = exact[index] || field.qualifiers.length === 0 ? undefined : takeRespelt(text);
    // A candidate that was read has its own role, or none. Words that were pointed at have not been given one yet.
    const fresh = { role: typed?.role, ...place };
    const printed = place?.printed ?? exact[index]?.printed;
    return { ...(exact[index] ?? respelt ?? fresh), text, at, printed, page: place?.page, box: place?.box };
  });
  return { lines, spare };
}

export const linesIn = (entry: EditorField): Line[] => matched(entry).lines;

/** With other qualifiers for the line at a place, and perhaps another text. */
export function withLine(entry: EditorField, at: number, change: Qualifiers & { text?: string }): Typed {
  const { lines, spare } = matched(entry);
  const before = lines.find((line) => line.at === at);
  if (!before) return withText(entry, textIn(entry));
  const after = { ...before, ...change };
  const moved = before.box && after.text !== before.text ? [after] : [];
  const typed = after.text === before.text ? withText(entry, textIn(entry)) : withParts(entry, at, [after.text], moved);
  return { ...typed, said: [...lines.map((line) => (line === before ? after : line)), ...spare] };
}

/** What is on the screen is all that is said of each value, so the library adds nothing from before. */
export function fieldInput(entry: EditorField): FieldInput {
  const values = linesIn(entry).map(({ text, page, box, ...qualifiers }) => {
    // Any other would be refused, and the person would have no box in which to take it away.
    const said = Object.entries(qualifierInputs(qualifiers)).filter(([name]) => entry.field.qualifiers.includes(name));
    return { text, page, box, ...Object.fromEntries(said), complete: true };
  });
  return { name: entry.field.name, values };
}

/** The same for two lists of values that say the same, wherever they came from. */
export const statementOf = (values: Placed[]): string =>
  JSON.stringify(values.map((value) => [value.text, qualifierInputs(value)]));
