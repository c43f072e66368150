import type { Prisma, Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import { permit } from "../permissions.ts";
import { countFindable, fullestClasses } from "./counts.ts";

const MOST_CLASSES = 50;

export interface ReviewFilter {
  collection?: string | undefined;
  classId?: string | undefined;
  /** Those that the reviewer has passed over, or already holds. */
  skip?: string[] | undefined;
}

function waiting({ collection, classId }: ReviewFilter): Prisma.RecordWhereInput {
  return {
    state: "NEEDS_REVIEW",
    mergedIntoId: null,
    classId,
    collection: collection === undefined ? undefined : { slug: collection },
  };
}

export function countWaiting(caller: Caller, filter: ReviewFilter): Promise<number> {
  permit(caller, "edit records");
  return countFindable(caller, { ...filter, waiting: true });
}

/**
 * The records to check next, with those first that teach most. A correction helps all that wait in its class, and less
 * with each example that the class already has. Within a class, the most doubtful record shows what it still gets wrong.
 */
export async function reviewQueue(caller: Caller, filter: ReviewFilter, limit: number): Promise<RecordRow[]> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const where = { ...waiting(filter), id: { notIn: filter.skip ?? [] } };
  const groups = await fullestClasses(caller, { ...filter, waiting: true }, MOST_CLASSES);
  const taught = await db.template.groupBy({
    by: "classId",
    where: { classId: { in: groups.map(({ classId }) => classId) } },
    _count: true,
  });
  const gainOf = ({ classId, count }: (typeof groups)[number]): number =>
    count / (1 + (taught.find((group) => group.classId === classId)?._count ?? 0));
  const records: RecordRow[] = [];
  for (const classId of [
    ...groups.sort((a, b) => gainOf(b) - gainOf(a)).map((group) => group.classId),
    ...(filter.classId ? [] : [null]),
  ]) {
    if (records.length >= limit) break;
    // One-offs teach nothing, so the quickest to confirm go first.
    const order = classId ? "asc" : "desc";
    records.push(
      ...(await db.record.findMany({
        where: { ...where, classId },
        // Named in full, so that the index is used for the one-offs too.
        orderBy: [{ classId: order }, { state: order }, { confidence: order }],
        take: limit - records.length,
      })),
    );
  }
  return records;
}
