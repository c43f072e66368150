import type { Sheet, SheetRow } from "../../../extraction/exchange/read-sheet.ts";
import { builtInField } from "../../../extraction/values/fields.ts";
import { qualifiersOf } from "../../../extraction/values/qualifiers.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import type { OwnField } from "../fields/own-fields.ts";
import { corrected } from "../listings/corrections/corrected.ts";
import type { Shape } from "../listings/corrections/shape.ts";
import { draftOf, textsOf, valuesOf } from "../records/model/draft.ts";
import { areSameTexts, fieldChange, type FieldChange } from "../records/model/field-change.ts";
import { withTexts } from "../records/model/operate.ts";
import { asMeant, checkEdit, type Journey } from "./cells.ts";
import type { SinceExport } from "./exported.ts";

export interface PlannedRow {
  line: number;
  record: RecordRow;
  changes: FieldChange[];
  /** What is to be verified: the changes, and of another catalogue also the values that were right already. */
  fields: Record<string, string[]>;
  /** A person has changed the record in the library since the export, so the row is left out. */
  stale: boolean;
  /** Some of its cells are damaged copies, which are no edits. */
  isDamaged: boolean;
}

interface RowContext {
  sheet: Sheet;
  since: SinceExport;
  person: string;
  own: OwnField[];
  /** Of a listing's record. */
  shape?: Shape;
}

export function planRow(
  row: SheetRow,
  record: RecordRow,
  { sheet, since, person, own, shape }: RowContext,
): PlannedRow {
  const isOurs = row.id === record.id;
  const planned: PlannedRow = {
    line: row.line,
    record,
    changes: [],
    fields: {},
    stale: since.conflicts,
    isDamaged: false,
  };
  for (const [field, cells] of Object.entries(row.values)) {
    // In our own export an empty cell clears the field. In another catalogue it is only something that it lacks.
    if (!isOurs && cells.length === 0) continue;
    const before = textsOf(valuesOf(record), field);
    const exported = since.before.get(field) ?? before;
    const inWorkbook = row.converted.includes(field) ? "converted" : "text";
    const journey: Journey = { kind: sheet.isWorkbook ? inWorkbook : "csv", codePage: sheet.codePage };
    const { texts, isDamaged } = asMeant(cells, exported, journey);
    planned.isDamaged ||= isDamaged;

    const held = valuesOf(record)[field] ?? [];
    let values = held;
    if (!areSameTexts(texts, exported) && !areSameTexts(texts, before)) {
      const known = new Set(exported);
      const isDate = shape?.fields.some(({ name, type }) => name === field && type === "date");
      const type = isDate ? "date" : (builtInField(field) ?? own.find(({ name }) => name === field))?.type;
      for (const text of texts) if (!known.has(text)) checkEdit({ name: field, type }, text, exported, journey);
      const typed = withTexts(draftOf(record), field, texts, person, own);
      values = corrected(draftOf(record), typed, shape).values[field] ?? [];
    }
    const after = values.map(({ text }) => text);
    // So that the preview shows a role or a language that would be lost.
    const qualifiers = { before: held.map(qualifiersOf), after: values.map(qualifiersOf) };
    if (!areSameTexts(after, before)) planned.changes.push({ field, before, after, qualifiers });
    if (!areSameTexts(after, before) || (!isOurs && !isDamaged && !record.verified.includes(field)))
      planned.fields[field] = after;
  }
  if (shape) planned.changes.push(...furtherChanges(planned, { shape, person, own }));
  return planned;
}

/** What else the edits of a listing's record change, such as its title with its Make. */
function furtherChanges(
  { record, fields }: PlannedRow,
  { shape, person, own }: Omit<RowContext, "sheet" | "since">,
): FieldChange[] {
  const before = draftOf(record);
  const typed = Object.entries(fields).reduce(
    (draft, [name, texts]) => withTexts(draft, name, texts, person, own),
    before,
  );
  const after = corrected(before, typed, shape);
  return Object.keys({ ...typed.values, ...after.values }).flatMap((field) => fieldChange(typed, after, field) ?? []);
}
