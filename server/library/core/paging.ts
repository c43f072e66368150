/** A stretch of a list, named by the id that it follows, so that the last stretch costs what the first does. */
export interface Paging {
  after?: string;
  limit: number;
}

/** A stretch of a list in an order that has no key, named by its place. */
export interface Stretch {
  offset: number;
  limit: number;
}

interface Keyset {
  where: { id?: { gt: string } | { lt: string } };
  orderBy: { id: "asc" | "desc" };
  take: number;
}

/** Prisma's arguments for a stretch. Ids are ULIDs, so their order is that of creation. */
export function keyset({ after, limit }: Paging, order: "oldest first" | "newest first"): Keyset {
  const ascending = order === "oldest first";
  return {
    where: after === undefined ? {} : { id: ascending ? { gt: after } : { lt: after } },
    orderBy: { id: ascending ? "asc" : "desc" },
    take: limit,
  };
}

/** Rows in the order of `ids`, without those that were not found. */
export function inOrderOf<Row extends { id: string }>(ids: readonly string[], rows: Row[]): Row[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
