import { LRUCache } from "lru-cache";
import { remembered } from "../../../extraction/remembered.ts";
import { repeats, type StoredDoubt, wordDoubt } from "../../../extraction/values/doubts/doubts.ts";
import { type Extraction, MAIN_FIELDS } from "../../../extraction/values/model.ts";
import type { Prisma, Record as RecordRow } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import { CATALOGUING } from "../access/rules.ts";
import type { Caller } from "../core/caller.ts";
import type { Library } from "../core/library.ts";
import { countFindable, fullestClasses } from "./counts.ts";

const MOST_CLASSES = 50;

/** Who was lately handed each record. It only spares a conflict, which a save would still report, so it need not be stored. */
const handedOut = remembered<Library, LRUCache<string, string>>(() => new LRUCache({ max: 1000, ttl: 5 * 60_000 }));

export interface ReviewFilter {
  collection?: string;
  classId?: string;
  /** Those that the reviewer has passed over, or already holds. */
  skip?: string[];
}

function waiting(caller: Caller, { collection, classId }: ReviewFilter): Prisma.RecordWhereInput {
  return {
    state: "NEEDS_REVIEW",
    mergedIntoId: null,
    classId,
    collection: { slug: collection, ...CATALOGUING.where(caller) },
  };
}

export function countWaiting(caller: Caller, filter: ReviewFilter): Promise<number> {
  permit(caller, "edit records");
  return countFindable(caller, { ...filter, waiting: true, editable: true });
}

/** The records to check next. Those that another reviewer has in hand are left out, until there are no others. */
export async function reviewQueue(caller: Caller, filter: ReviewFilter, limit: number): Promise<RecordRow[]> {
  permit(caller, "edit records");
  const holders = handedOut(caller.library);
  const reviewer = caller.userId ?? "";
  const skip = filter.skip ?? [];
  for (const id of skip) if (holders.peek(id) === reviewer) holders.delete(id);
  const taken = [...holders.entries()].flatMap(([id, holder]) => (holder === reviewer ? [] : id));
  const free = await mostTeaching(caller, { ...filter, skip: [...skip, ...taken] }, limit);
  for (const { id } of free) holders.set(id, reviewer);
  // The others begin with the first of theirs.
  return free.length > 0 || taken.length === 0 ? free : (await mostTeaching(caller, filter, limit)).reverse();
}

/**
 * A correction helps all that wait in its class, and less with each example that the class already has. Within a class,
 * the most doubtful record shows what it still gets wrong.
 */
async function mostTeaching(caller: Caller, filter: ReviewFilter, limit: number): Promise<RecordRow[]> {
  const { db } = caller.library;
  const where = { ...waiting(caller, filter), id: { notIn: filter.skip ?? [] } };
  const groups = await fullestClasses(caller, { ...filter, waiting: true, editable: true }, MOST_CLASSES);
  const taught = await db.template.groupBy({
    by: "classId",
    where: { classId: { in: groups.map(({ classId }) => classId) } },
    _count: true,
  });
  const gainOf = ({ classId, count }: (typeof groups)[number]): number =>
    count / (1 + (taught.find((group) => group.classId === classId)?._count ?? 0));
  const classIds = groups.toSorted((a, b) => gainOf(b) - gainOf(a)).map((group) => group.classId);
  const records: RecordRow[] = [];
  for (const classId of filter.classId ? classIds : [...classIds, null]) {
    if (records.length >= limit) break;
    // One-offs teach nothing, so the quickest to confirm go first.
    const order: Prisma.SortOrder = classId ? "asc" : "desc";
    // Named in full, so that the index is used for the one-offs too.
    const orderBy = [{ classId: order }, { state: order }, { confidence: order }];
    const take = limit - records.length;
    records.push(...(await db.record.findMany({ where: { ...where, classId }, orderBy, take })));
  }
  return records;
}

/** A record's doubts in words, without those that only repeat what a main field's value says of itself. */
export function generalDoubts(doubts: StoredDoubt[], extractions: Extraction[]): string[] {
  const repeated = extractions.flatMap((one) => MAIN_FIELDS.flatMap((field) => one.values[field]?.[0]?.doubts ?? []));
  return doubts.filter((doubt) => !repeated.some((other) => repeats(doubt, other))).map(wordDoubt);
}
