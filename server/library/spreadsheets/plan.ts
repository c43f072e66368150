import { InputError } from "../../../extraction/input-error.ts";
import { tidy } from "../../../extraction/values/text.ts";
import { isRewritten } from "../../formats/excel.ts";
import { readSheet, type SheetRow } from "../../formats/read-sheet.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import { typedFields } from "../listings/typed-fields.ts";
import { inBatches } from "../paging.ts";
import { differenceOf, verifiedIn } from "../records/difference.ts";
import { draftOf, textsOf, valuesOf } from "../records/draft.ts";
import { fieldChangesOf } from "../records/history.ts";
import { withTexts } from "../records/operate.ts";
import type { FieldChange } from "../records/operations.ts";

export interface PlannedRow {
  line: number;
  record: RecordRow;
  changes: FieldChange[];
  /** What is to be verified: the changes, and of another catalogue also the values that were right already. */
  fields: Record<string, string[]>;
  /** A person has changed the record in the library since the export, so the row is left out. */
  stale: boolean;
}

export interface SheetPlan {
  rowCount: number;
  /** Only those that would change something. */
  rows: PlannedRow[];
  /** While there are any, nothing can be applied. */
  problems: string[];
  /** Columns and rows that are passed over. */
  notes: string[];
}

const BATCH = 500;

/** What a spreadsheet would change. */
export async function planSheet(caller: Caller, bytes: Uint8Array): Promise<SheetPlan> {
  const listingFields = [...(await typedFields(caller.library)).values()].flat().map(({ name }) => name);
  const sheet = readSheet(bytes, listingFields);
  const plan: SheetPlan = {
    rowCount: sheet.rows.length,
    rows: [],
    problems: [],
    notes: sheet.ignored.map((heading) => `The column "${heading}" is no field, and is left out.`),
  };
  const lineOf = new Map<string, number>();
  for (const batch of inBatches(sheet.rows, BATCH)) {
    const find = await finderFor(caller, batch);
    for (const row of batch) {
      try {
        const record = find(row);
        if (!record) {
          plan.notes.push(
            `Row ${row.line}: no record has ${row.file ? `the file "${row.file}"` : `the id "${row.id ?? ""}"`}.`,
          );
          continue;
        }
        if (lineOf.has(record.id))
          throw new InputError("BAD_INPUT", `It is about the same record as row ${lineOf.get(record.id)}.`);
        lineOf.set(record.id, row.line);
        const planned = planRow(row, record, caller.name);
        if (Object.keys(planned.fields).length > 0) plan.rows.push(planned);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        plan.problems.push(`Row ${row.line}: ${error.message}`);
      }
    }
  }
  await dropUntouched(caller, plan, sheet.rows);
  return plan;
}

const baseName = (path: string): string => path.split(/[/\\]/).at(-1)!;

async function finderFor(
  { library: { db } }: Caller,
  rows: SheetRow[],
): Promise<(row: SheetRow) => RecordRow | undefined> {
  const names = rows.flatMap(({ file }) =>
    file ? [baseName(file).toLowerCase(), `${baseName(file).toLowerCase()}.pdf`] : [],
  );
  const files = await db.$queryRaw<{ name: string; id: string }[]>`
    SELECT DISTINCT lower(name) AS name, "recordId" AS id FROM "Document" JOIN "Source" ON "documentId" = "Document".id AND kind = 'FILE'
    WHERE lower(name) = ANY(${names}) OR name = ANY(${rows.map(({ file }) => baseName(file ?? ""))})`;
  const records = await db.record.findMany({
    where: { id: { in: [...rows.map(({ id }) => id ?? ""), ...files.map(({ id }) => id)] }, mergedIntoId: null },
  });
  const byId = new Map(records.map((record) => [record.id, record]));
  return ({ id, file }) => {
    if (byId.has(id ?? "") || !file) return byId.get(id ?? "");
    const wanted = baseName(file).toLowerCase();
    const holders = files.filter(({ name }) => [wanted, `${wanted}.pdf`].includes(name.toLowerCase()));
    if (holders.length > 1)
      throw new InputError(
        "BAD_INPUT",
        `${holders.length} records have a file named "${baseName(file)}". Give the record's id instead.`,
      );
    return byId.get(holders[0]?.id ?? "");
  };
}

function planRow(row: SheetRow, record: RecordRow, person: string): PlannedRow {
  const isOurs = row.id === record.id;
  const planned: PlannedRow = {
    line: row.line,
    record,
    changes: [],
    fields: {},
    stale: isOurs && row.version !== undefined && row.version !== record.version,
  };
  for (const [field, cells] of Object.entries(row.values)) {
    const before = textsOf(valuesOf(record), field);
    // In our own export an empty cell clears the field. In another catalogue it is only something that it lacks.
    if (!isOurs && cells.length === 0) continue;
    const given = cells.map((cell, at) => asMeant(field, cell, before[at]));
    const isSame = given.join("\n") === before.join("\n");
    const after = isSame ? before : textsOf(withTexts(draftOf(record), field, given, person).values, field);
    if (after.join("\n") !== before.join("\n")) planned.changes.push({ field, before, after });
    if (after.join("\n") !== before.join("\n") || (!isOurs && !record.verified.includes(field)))
      planned.fields[field] = after;
  }
  return planned;
}

/** A cell that is the record's value as a spreadsheet rewrote it has not been edited. */
function asMeant(field: string, cell: string, current: string | undefined): string {
  if (current !== undefined && (tidy(cell) === tidy(current) || isRewritten(current, cell))) return current;
  const [, first = 0, second = 0] =
    (field === "date" && /^(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b/.exec(cell)?.map(Number)) || [];
  if (first > 0 && first <= 12 && second <= 12 && first !== second) {
    throw new InputError(
      "BAD_INPUT",
      `The date "${cell}" could have its day or its month first. Write it like 1996-03-14.`,
    );
  }
  return cell;
}

/**
 * Settles the rows whose records have a newer version. A cell that says what the record said when it was exported has
 * not been edited. The rest conflict only if a person has changed the record since, and not if it was just read again.
 */
async function dropUntouched(caller: Caller, plan: SheetPlan, rows: SheetRow[]): Promise<void> {
  const versionAt = new Map(rows.map(({ line, version }) => [line, version ?? 0]));
  const cellsAt = new Map(rows.map(({ line, values }) => [line, values]));
  for (const batch of inBatches(
    plan.rows.filter(({ stale }) => stale),
    BATCH,
  )) {
    const history = await caller.library.db.change.findMany({
      where: { recordId: { in: batch.map(({ record }) => record.id) } },
      orderBy: { version: "asc" },
    });
    for (const row of batch) {
      const exported = versionAt.get(row.line)!;
      const later = history.filter(({ recordId, version }) => recordId === row.record.id && version > exported);
      const since = later.flatMap(fieldChangesOf);
      const isAsExported = ({ field }: FieldChange): boolean => {
        const [then, cells] = [since.find((change) => change.field === field)?.before, cellsAt.get(row.line)![field]!];
        return (
          then?.length === cells.length &&
          then.every((text, at) => tidy(text) === tidy(cells[at]!) || isRewritten(text, cells[at]!))
        );
      };
      row.changes = row.changes.filter((change) => !isAsExported(change));
      row.fields = Object.fromEntries(row.changes.map(({ field, after }) => [field, after]));
      row.stale = later.length === 0 || later.some((change) => verifiedIn(differenceOf(change)).length > 0);
    }
  }
  plan.rows = plan.rows.filter(({ fields }) => Object.keys(fields).length > 0);
}
