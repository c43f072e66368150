import type { Extraction } from "../../../extraction/values/model.ts";
import type { ChangeSet, Prisma, Record as RecordRow, RecordState } from "../../generated/prisma/client.ts";
import { visibleChangeSets } from "../access/changes.ts";
import { permit } from "../access/permissions.ts";
import { editableRecords, findableRecords, visibleRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { keyset, type Paging } from "../core/paging.ts";
import { extractionOf } from "./model/draft.ts";

export interface RecordFilter {
  collection?: string;
  state?: RecordState;
  classId?: string;
}

/** By its permanent id. The id of a merged record leads to the one that took its place. */
export async function findRecord(caller: Caller, id: string): Promise<RecordRow | null> {
  const { db } = caller.library;
  const record = await db.record.findFirst({ where: { AND: [{ id, mergedIntoId: null }, visibleRecords(caller)] } });
  if (record) return record;
  const named = { where: { id }, select: { mergedIntoId: true } };
  const merged = (await db.record.findUnique(named)) ?? (await db.redirect.findUnique(named));
  return merged?.mergedIntoId ? findRecord(caller, merged.mergedIntoId) : null;
}

function matching(caller: Caller, { collection, state, classId }: RecordFilter): Prisma.RecordWhereInput[] {
  // The withdrawn show only to those who ask for them.
  const allowed = state === "WITHDRAWN" ? { mergedIntoId: null, ...visibleRecords(caller) } : findableRecords(caller);
  return [allowed, { state, classId, collection: collection === undefined ? undefined : { slug: collection } }];
}

export function listRecords(caller: Caller, filter: RecordFilter, paging: Paging): Promise<RecordRow[]> {
  const { where, ...stretch } = keyset(paging, "newest first");
  return caller.library.db.record.findMany({ where: { AND: [where, ...matching(caller, filter)] }, ...stretch });
}

export function sitemapStretch(
  caller: Caller,
  skip: number,
  take: number,
): Promise<Pick<RecordRow, "id" | "updatedAt">[]> {
  return caller.library.db.record.findMany({
    where: findableRecords(caller),
    select: { id: true, updatedAt: true },
    orderBy: { id: "asc" },
    skip,
    take,
  });
}

/** Without all that was read from it, which is most of its size and seldom wanted. */
const WITH_PARTS = { include: { document: true, listing: true }, omit: { extraction: true } } as const;
export type SourceWithParts = Prisma.SourceGetPayload<typeof WITH_PARTS>;

/** The sources of records that the caller has already been let see. */
export async function sourcesOf(caller: Caller, ids: readonly string[]): Promise<SourceWithParts[][]> {
  const sources = await caller.library.db.source.findMany({
    where: { recordId: { in: [...ids] } },
    ...WITH_PARTS,
    orderBy: { id: "asc" },
  });
  return ids.map((id) => sources.filter(({ recordId }) => recordId === id));
}

export async function extractionsOf(caller: Caller, sourceIds: readonly string[]): Promise<(Extraction | undefined)[]> {
  permit(caller, "edit records");
  const where = { id: { in: [...sourceIds] }, record: editableRecords(caller) };
  const sources = await caller.library.db.source.findMany({ where, select: { id: true, extraction: true } });
  const byId = new Map(sources.map((source) => [source.id, extractionOf(source)]));
  return sourceIds.map((id) => byId.get(id));
}

export function findChangeSet(caller: Caller, id: string): Promise<ChangeSet | null> {
  permit(caller, "read the catalogue's workings");
  return caller.library.db.changeSet.findFirst({ where: { id, ...visibleChangeSets(caller) } });
}
