import { open } from "node:fs/promises";
import type { Sheet, SheetRow } from "../../../extraction/exchange/read-sheet.ts";
import { InputError } from "../../../extraction/input-error.ts";
import { groupBy } from "../../../extraction/lists.ts";
import { fold } from "../../../extraction/values/text.ts";
import type { Change, Record as RecordRow } from "../../generated/prisma/client.ts";
import { withScratchFile } from "../../storage/storage.ts";
import type { Caller } from "../core/caller.ts";
import { refuse } from "../core/input.ts";
import { fieldDefinitions } from "../fields/definitions.ts";
import { type OwnField, ownFields } from "../fields/own-fields.ts";
import type { Shape } from "../listings/corrections/shape.ts";
import { shapesOfRecords } from "../listings/corrections/shapes.ts";
import { checkLinks } from "../records/links.ts";
import { sinceExport } from "./exported.ts";
import { finderFor } from "./finder.ts";
import { type PlannedRow, planRow } from "./plan-row.ts";

export interface SheetPlan {
  rowCount: number;
  /** Only those that would change something. */
  rows: PlannedRow[];
  /** While there are any, nothing can be applied. */
  problems: string[];
  /** Sheets, columns, rows and cells that are passed over. */
  notes: string[];
}

/** Notes that are said once, with the rows that they are about. */
const SHARED_NOTES = {
  state: 'Edits to "state" are ignored. Approve or withdraw records from a search.',
  collection: 'Edits to "collection" are ignored. Move records from a search.',
  damage: "Cells that a spreadsheet program has only damaged are no edits. A workbook (.xlsx) keeps them whole.",
  unmatched: "A sheet that is sent here only changes records. To make new ones, use recto import or the Imports page.",
};
const MOST_ROWS_NAMED = 20;
const BATCH = 500;

interface Planning {
  plan: SheetPlan;
  sheet: Sheet;
  person: string;
  own: OwnField[];
  /** Of the collections, by id. */
  slugs: Map<string, string>;
  /** The first row about each record. */
  seen: Map<string, { line: number; key: string | undefined }>;
  noted: Record<keyof typeof SHARED_NOTES, number[]>;
}

/** What a spreadsheet would change. */
export async function planSheet(caller: Caller, file: string, encoding?: string): Promise<SheetPlan> {
  const { db, pool, scratch } = caller.library;
  const addedFields = (await fieldDefinitions(caller)).filter(({ origin }) => origin !== "built in");
  const collections = await db.collection.findMany({ select: { id: true, slug: true } });
  return withScratchFile(scratch, async (output) => {
    const planning: Planning = {
      plan: { rowCount: 0, rows: [], problems: [], notes: [] },
      sheet: await pool.run("readSheet", { file, encoding, addedFields, output }),
      person: caller.name,
      own: await ownFields(db),
      slugs: new Map(collections.map(({ id, slug }) => [id, slug])),
      seen: new Map(),
      noted: { state: [], collection: [], damage: [], unmatched: [] },
    };
    for await (const batch of batchesIn(output)) await planBatch(caller, batch, planning);
    const { plan, sheet, noted } = planning;
    return { ...plan, notes: [...sharedNotes(noted), ...sheet.notes, ...plan.notes] };
  });
}

async function* batchesIn(file: string): AsyncIterable<SheetRow[]> {
  const handle = await open(file);
  try {
    let batch: SheetRow[] = [];
    for await (const line of handle.readLines()) {
      batch.push(JSON.parse(line));
      if (batch.length < BATCH) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  } finally {
    await handle.close();
  }
}

async function planBatch(caller: Caller, rows: SheetRow[], planning: Planning): Promise<void> {
  const { plan } = planning;
  const find = await finderFor(caller, rows);
  const versioned = rows.filter(({ id, version }) => id && version !== undefined);
  const later = await caller.library.db.$queryRaw<Change[]>`
    SELECT "Change".* FROM unnest(${versioned.map(({ id }) => id)}::text[], ${versioned.map(({ version }) => version)}::float8[]) AS exported(id, version)
    JOIN "Change" ON "recordId" = exported.id AND "Change".version > exported.version ORDER BY "Change".version`;
  const histories = groupBy(later, ({ recordId }) => recordId);
  // Only our own export has an ontology's columns, and its rows name their records by id.
  const ids = rows.flatMap(({ id }) => id ?? []);
  const shapes = await shapesOfRecords(caller.library.db, ids, planning.own);
  plan.rowCount += rows.length;
  for (const row of rows) {
    try {
      const record = find(row);
      const reason = record ? whyLeftOut(row, record, planning) : unmatched(row);
      if (!record) planning.noted.unmatched.push(row.line);
      if (reason) plan.notes.push(`Row ${row.line}: ${reason}`);
      else if (record) {
        const known = { record, later: histories.get(record.id) ?? [], shape: shapes.get(record.id) };
        await addRow(caller, row, known, planning);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      plan.problems.push(`Row ${row.line}: ${error.message}`);
    }
  }
}

function unmatched({ id, file, addresses = [] }: SheetRow): string {
  const [address] = addresses;
  return `no record has ${file ? `the file "${file}"` : address ? `the old address ${address}` : `the id "${id ?? ""}"`}.`;
}

/** A merge is no mistake of the sheet's, so it costs only its own row. */
function whyLeftOut(row: SheetRow, record: RecordRow, { seen }: Planning): string | undefined {
  if (record.mergedIntoId) return `its record has been merged into ${record.mergedIntoId}, so the row is left out.`;
  const key = row.id === record.id ? row.id : row.file?.toLowerCase();
  const first = seen.get(record.id);
  if (!first) {
    seen.set(record.id, { line: row.line, key });
    return undefined;
  }
  if (first.key === key) refuse(`It is about the same record as row ${first.line}.`);
  return `it is about the same record as row ${first.line}, so it is left out.`;
}

async function addRow(
  caller: Caller,
  row: SheetRow,
  { record, later, shape }: { record: RecordRow; later: Change[]; shape: Shape | undefined },
  { plan, sheet, person, own, slugs, noted }: Planning,
): Promise<void> {
  const since = sinceExport(row, record, later);
  const planned = planRow(row, record, { sheet, since, person, own, shape });
  await checkLinks(caller, caller.library.db, [{ id: record.id, changes: planned.changes }]);
  if (Object.keys(planned.fields).length > 0) plan.rows.push(planned);
  if (planned.isDamaged) noted.damage.push(row.line);
  const states = [record.state, ...(since.before.get("state") ?? [])];
  const collections = [record.collectionId, ...(since.before.get("collectionId") ?? [])].map(
    (id) => slugs.get(id) ?? "",
  );
  const isEdited = (cell: string | undefined, known: string[]): boolean =>
    cell !== undefined && !known.map(fold).includes(fold(cell));
  if (isEdited(row.state, states)) noted.state.push(row.line);
  if (isEdited(row.collection, collections)) noted.collection.push(row.line);
}

function sharedNotes(noted: Planning["noted"]): string[] {
  return Object.entries(SHARED_NOTES).flatMap(([name, note]) => {
    const lines = noted[name as keyof typeof noted];
    const more = lines.length > MOST_ROWS_NAMED ? ` and ${lines.length - MOST_ROWS_NAMED} more` : "";
    return lines.length === 0
      ? []
      : `${lines.length === 1 ? "Row" : "Rows"} ${lines.slice(0, MOST_ROWS_NAMED).join(", ")}${more}: ${note}`;
  });
}
