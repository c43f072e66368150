import { type Collection, Prisma, type Right } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { includes } from "./rights.ts";

// In which collections a caller reads, deposits and catalogues. Each rule is stated once, as a reach, and its test for
// one collection and its filters for lists all follow from that.

type RightsHolder = Pick<Caller, "role" | "rights">;
type Flag = "public" | "restricted" | "openToDeposits";
type Flags = Partial<Record<Flag, boolean>>;
export type GuardedCollection = Pick<Collection, "id" | "deleted" | Flag>;

/** The collections that have these flags, and those with these ids. A deleted one is in nobody's reach. */
interface Reach {
  flags: Flags | null;
  ids: string[];
}

export interface AccessRule {
  holds(caller: RightsHolder, collection: GuardedCollection): boolean;
  where(caller: RightsHolder): Prisma.CollectionWhereInput;
  /** In SQL, for the rows of `Collection`. */
  sql(caller: RightsHolder): Prisma.Sql;
  /** In SQL, for the rows of any table with a `collectionId`. */
  rows(caller: RightsHolder): Prisma.Sql;
}

const ANY: Flags = {};
const UNRESTRICTED: Flags = { restricted: false };

export const READING = rule("READER", {
  visitor: { public: true },
  MEMBER: UNRESTRICTED,
  CATALOGUER: UNRESTRICTED,
  ADMIN: ANY,
});

export const DEPOSITING = rule("DEPOSITOR", {
  visitor: null,
  MEMBER: { restricted: false, openToDeposits: true },
  CATALOGUER: UNRESTRICTED,
  ADMIN: ANY,
});

export const CATALOGUING = rule("CATALOGUER", { visitor: null, MEMBER: null, CATALOGUER: UNRESTRICTED, ADMIN: ANY });

/** `READING` for someone who is signed in, where only the id of a collection that is not deleted is at hand. */
export function reads({ role, rights }: RightsHolder, collectionId: string): boolean {
  return (
    role !== null && (role === "ADMIN" || !rights.restricted.has(collectionId) || rights.granted.has(collectionId))
  );
}

/** `CATALOGUING`, where only the id of a collection that is not deleted is at hand. */
export function catalogues({ role, rights }: RightsHolder, collectionId: string): boolean {
  if (role === "ADMIN" || rights.granted.get(collectionId) === "CATALOGUER") return true;
  return role === "CATALOGUER" && !rights.restricted.has(collectionId);
}

export function cataloguesSomewhere({ role, rights }: RightsHolder): boolean {
  return role === "ADMIN" || role === "CATALOGUER" || [...rights.granted.values()].includes("CATALOGUER");
}

export function cataloguesAll(caller: RightsHolder): boolean {
  const { role, rights } = caller;
  return role === "ADMIN" || (role === "CATALOGUER" && [...rights.restricted].every((id) => catalogues(caller, id)));
}

/** The ids of the restricted collections that someone who is signed in does not read. In most libraries there are none. */
export const shutTo = (caller: RightsHolder): string[] =>
  [...caller.rights.restricted].filter((id) => !reads(caller, id));

/** The highest of the three. */
export function rightIn(caller: RightsHolder, collection: GuardedCollection): Right | null {
  if (CATALOGUING.holds(caller, collection)) return "CATALOGUER";
  if (DEPOSITING.holds(caller, collection)) return "DEPOSITOR";
  return READING.holds(caller, collection) ? "READER" : null;
}

/** `byRole` says where a role alone gives the right. */
function rule(right: Right, byRole: Record<NonNullable<Caller["role"]> | "visitor", Flags | null>): AccessRule {
  function reachOf({ role, rights }: RightsHolder): Reach {
    const ids = [...rights.granted].filter(([, held]) => includes(held, right)).map(([id]) => id);
    return { flags: byRole[role ?? "visitor"], ids };
  }
  function sql(caller: RightsHolder): Prisma.Sql {
    const { flags, ids } = reachOf(caller);
    const tests = Object.entries(flags ?? {}).map(([flag, value]) => `"Collection"."${flag}" = ${value}`);
    const flagged = Prisma.raw([String(flags !== null), ...tests].join(" AND "));
    const named = ids.length > 0 ? Prisma.sql`OR "Collection".id = ANY(${ids}::text[])` : Prisma.empty;
    return Prisma.sql`(NOT "Collection".deleted AND (${flagged} ${named}))`;
  }
  return {
    holds(caller, collection) {
      const { flags, ids } = reachOf(caller);
      const isFlagged = flags && Object.entries(flags).every(([flag, value]) => collection[flag as Flag] === value);
      return !collection.deleted && (isFlagged || ids.includes(collection.id));
    },
    where(caller) {
      const { flags, ids } = reachOf(caller);
      if (flags && ids.length === 0) return { deleted: false, ...flags };
      // Under `AND`, so that another condition can be spread beside it.
      return { deleted: false, AND: { OR: [...(flags ? [flags] : []), { id: { in: ids } }] } };
    },
    sql,
    // Most collections are open to whoever is signed in, and the planner does best with the few that are not.
    rows: (caller) =>
      caller.role
        ? Prisma.sql`"collectionId" NOT IN (SELECT id FROM "Collection" WHERE NOT ${sql(caller)})`
        : Prisma.sql`"collectionId" IN (SELECT id FROM "Collection" WHERE ${sql(caller)})`,
  };
}
