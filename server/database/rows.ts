import { groupBy } from "../../extraction/lists.ts";
import { Prisma } from "../generated/prisma/client.ts";
import { storableJson } from "./storable.ts";

// Writes many rows in one statement, from one JSON text. Prisma cannot update or upsert rows that differ, and its
// `createMany` has a parameter for each value, which makes the import of a catalogue far slower. Use Prisma for a few rows.
//
// As in Prisma, a column that a row leaves out takes its default, or stays as it is. Keys that are no columns are ignored.

type TableName = Prisma.ModelName;
type Executor = Pick<Prisma.TransactionClient, "$executeRaw">;

/** The columns of a type that Prisma does not know, and so leaves out of its models. */
const UNSUPPORTED: Partial<Record<TableName, string[]>> = { Record: ["words"] };
type Unsupported<Name extends TableName> = Name extends "Record" ? { words: string } : unknown;

/** A column's value as JSON can carry it. It cannot carry bytes. */
type InJson<Value> = Prisma.JsonObject extends Value
  ? unknown
  : Value extends bigint
    ? number
    : Exclude<Value, Uint8Array>;

type Scalars<Name extends TableName> = Prisma.TypeMap["model"][Name]["payload"]["scalars"];

/** A whole row of a table. */
export type Columns<Name extends TableName> = {
  [Key in keyof Scalars<Name>]: InJson<Scalars<Name>[Key]>;
} & Unsupported<Name>;

type Column<Name extends TableName> = keyof Columns<Name> & string;

type Creation<Name extends TableName> = Exclude<
  Prisma.TypeMap["model"][Name]["operations"]["createMany"]["args"]["data"],
  unknown[]
>;

type RequiredKeys<Shape> = { [Key in keyof Shape]-?: undefined extends Shape[Key] ? never : Key }[keyof Shape];

/** Prisma makes the ids that are texts, so the database has no default for them. */
type OwnId<Name extends TableName> = Scalars<Name> extends { id: string } ? { id: string } : unknown;

/** It must have each column that has no default. */
export type NewRow<Name extends TableName> = Partial<Columns<Name>> &
  Pick<Columns<Name>, RequiredKeys<Creation<Name>> & Column<Name>> &
  OwnId<Name>;

export type ChangedRow<Name extends TableName> = Partial<Columns<Name>> & { id: string };

/** Rows as a table, for the FROM of a statement that the functions below cannot say. What they leave out reads as NULL. */
export function rowsOf<Name extends TableName>(model: Name, rows: readonly Partial<Columns<Name>>[]): Prisma.Sql {
  return asTable(model, rows);
}

export function insertRows<Name extends TableName>(
  db: Executor,
  model: Name,
  rows: readonly NewRow<Name>[],
  { skipDuplicates = false } = {},
): Promise<number> {
  return insert(db, model, rows, skipDuplicates ? Prisma.sql`ON CONFLICT DO NOTHING` : Prisma.empty);
}

interface Upsert<Name extends TableName> {
  /** The unique columns by which a row may be there already. No two of the given rows may share them. */
  key: Column<Name>[];
  /** What such a row then takes from the given one, with the default for what that leaves out. */
  update: Column<Name>[];
  /** Only if this holds. The stored row has its table's name, and the given one is `excluded`. */
  where?: Prisma.Sql;
}

export function upsertRows<Name extends TableName>(
  db: Executor,
  model: Name,
  rows: readonly NewRow<Name>[],
  { key, update, where = Prisma.sql`true` }: Upsert<Name>,
): Promise<number> {
  const onConflict = Prisma.sql`ON CONFLICT (${names(key)}) DO UPDATE SET ${takenFrom("excluded", update)} WHERE ${where}`;
  return insert(db, model, rows, onConflict);
}

/** By their ids. In `where`, the stored row has its table's name, and the other is `given`. Gives how many it wrote. */
export async function updateRows<Name extends TableName>(
  db: Executor,
  model: Name,
  rows: readonly ChangedRow<Name>[],
  { where = Prisma.sql`true` } = {},
): Promise<number> {
  const table = names([model]);
  let count = 0;
  for (const { columns, given } of byColumns(model, rows)) {
    const changed = columns.filter((column) => column !== "id");
    if (changed.length === 0) continue;
    count += await db.$executeRaw`
      UPDATE ${table} SET ${takenFrom("given", changed)} FROM ${given} given WHERE ${table}.id = given.id AND (${where})`;
  }
  return count;
}

async function insert(
  db: Executor,
  model: TableName,
  rows: readonly object[],
  onConflict: Prisma.Sql,
): Promise<number> {
  let count = 0;
  for (const { columns, given } of byColumns(model, rows))
    count += await db.$executeRaw`
      INSERT INTO ${names([model])} (${names(columns)}) SELECT ${names(columns)} FROM ${given} ${onConflict}`;
  return count;
}

/** Rows that name the same columns share a statement, so that no column gets a NULL that its row did not give. */
function byColumns(model: TableName, rows: readonly object[]): { columns: string[]; given: Prisma.Sql }[] {
  // oxlint-disable-next-line import/namespace -- TypeScript checks this name.
  const all = [...Object.keys(Prisma[`${model}ScalarFieldEnum`]), ...(UNSUPPORTED[model] ?? [])];
  const columnsOf = (row: object): string[] => all.filter((column) => Reflect.get(row, column) !== undefined);
  const groups = groupBy(rows, (row) => columnsOf(row).join());
  return Array.from(groups.values(), (alike) => ({ columns: columnsOf(alike[0]), given: asTable(model, alike) }));
}

function asTable(model: TableName, rows: readonly object[]): Prisma.Sql {
  return Prisma.sql`jsonb_populate_recordset(NULL::${names([model])}, ${storableJson(rows)}::jsonb)`;
}

function names(identifiers: string[]): Prisma.Sql {
  return Prisma.raw(identifiers.map((name) => `"${name}"`).join(", "));
}

function takenFrom(row: string, columns: string[]): Prisma.Sql {
  return Prisma.raw(columns.map((column) => `"${column}" = ${row}."${column}"`).join(", "));
}
