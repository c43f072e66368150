import { pick } from "es-toolkit";
import type { FieldDefinition } from "../../../extraction/values/fields.ts";
import type { OwnType } from "../../../extraction/values/own-values.ts";
import type { OwnField as OwnFieldRow } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import type { Database } from "../core/library.ts";

/** An admin's own field. */
export interface OwnField extends FieldDefinition {
  type: OwnType;
  version: number;
  retired: boolean;
  /** Records are still being brought into line with its last change. */
  isBeingApplied: boolean;
}

export function ownFieldOf(row: OwnFieldRow): OwnField {
  return {
    ...pick(row, ["name", "label", "choices", "repeatable", "required", "public", "facet", "version", "retired"]),
    type: row.type as OwnType,
    dublinCore: row.dublinCore ?? undefined,
    qualifiers: [],
    origin: "admin",
    isBeingApplied: row.followedTo !== null,
  };
}

/** Oldest first, with the retired ones. */
export async function ownFields(db: Database): Promise<OwnField[]> {
  const rows = await db.ownField.findMany({ orderBy: [{ createdAt: "asc" }, { name: "asc" }] });
  return rows.map(ownFieldOf);
}

/** For a writer of records. No definition changes until it commits, so the job that follows a change sees its write. */
export async function heldOwnFields(db: Database): Promise<OwnField[]> {
  const rows = await db.$queryRaw<OwnFieldRow[]>`SELECT * FROM "OwnField" ORDER BY "createdAt", name FOR KEY SHARE`;
  return rows.map(ownFieldOf);
}

/** Waits for all who hold the definitions, and lets those who only read them pass. */
export async function lockOwnFields(db: Database): Promise<void> {
  await db.$executeRaw`LOCK TABLE "OwnField" IN EXCLUSIVE MODE`;
}

export const internalAmong = (fields: readonly OwnField[]): string[] =>
  fields.filter((field) => !field.public).map(({ name }) => name);

export const requiredAmong = (fields: readonly OwnField[]): OwnField[] =>
  fields.filter(({ required, retired }) => required && !retired);

/** The fields of which the caller must learn nothing. Ask after reading the values, so that none is newer than this. */
export async function hiddenFrom({ role, library }: Caller): Promise<string[]> {
  return role ? [] : internalAmong(await ownFields(library.db));
}

/** Anything that is kept by field, without some fields. */
export function withoutFields<ByField extends object>(byField: ByField, names: readonly string[]): ByField {
  if (!names.some((name) => name in byField)) return byField;
  return Object.fromEntries(Object.entries(byField).filter(([name]) => !names.includes(name))) as ByField;
}
