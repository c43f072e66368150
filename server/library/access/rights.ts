import type { Right, User } from "../../generated/prisma/client.ts";
import type { Database } from "../core/library.ts";

/** Each includes those before it. */
export const RIGHTS: readonly Right[] = ["READER", "DEPOSITOR", "CATALOGUER"];

/** Having no right ranks below them all. */
export const rankOf = (right: Right | null | undefined): number => (right ? RIGHTS.indexOf(right) : -1);

export const includes = (held: Right | null | undefined, wanted: Right): boolean => rankOf(held) >= rankOf(wanted);

/** What a person has beside their role. The rules that use it are in rules.ts. */
export interface Rights {
  /** By the id of a collection: the highest right that names them, or a group of theirs. */
  granted: ReadonlyMap<string, Right>;
  /** The ids of the collections that are for named people, where a role gives nothing. */
  restricted: ReadonlySet<string>;
}

export const NO_RIGHTS: Rights = { granted: new Map(), restricted: new Set() };

export async function rightsOf(db: Database, { id, role }: Pick<User, "id" | "role">): Promise<Rights> {
  if (role === "ADMIN") return NO_RIGHTS;
  // In one statement, so that both are of the same moment.
  const [{ granted, restricted }] = await db.$queryRaw<[{ granted: Record<string, Right>; restricted: string[] }]>`
    SELECT (SELECT coalesce(json_agg(id), '[]') FROM "Collection" WHERE restricted) AS restricted,
      (SELECT coalesce(json_object_agg("collectionId", highest), '{}') FROM (
        SELECT "collectionId", max("right") AS highest FROM "Grant" JOIN "Collection" ON "Collection".id = "collectionId"
        WHERE NOT deleted AND ("userId" = ${id} OR "groupId" = ANY(ARRAY(SELECT "groupId" FROM "Membership" WHERE "userId" = ${id})))
        GROUP BY 1
      ) grants) AS granted`;
  return { granted: new Map(Object.entries(granted)), restricted: new Set(restricted) };
}
