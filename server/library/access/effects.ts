import { groupBy } from "../../../extraction/lists.ts";
import type { Collection, Grant, Membership, Right, User } from "../../generated/prisma/client.ts";
import { notFound } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { includes, NO_RIGHTS, rankOf } from "./rights.ts";
import { type GuardedCollection, rightIn } from "./rules.ts";

// What a change of access would do to each person, worked out by the rules themselves.

/** All that decides who may do what in some collections. */
export interface AccessSetup {
  collections: (GuardedCollection & Pick<Collection, "name">)[];
  grants: Omit<Grant, "id">[];
  memberships: Pick<Membership, "groupId" | "userId">[];
}

type Person = Pick<User, "id" | "name" | "role">;

/** Those whose right in one collection changes in the same way. */
export interface Effect {
  collection: string;
  /** It is about those who are not signed in, and has no names. */
  visitors: boolean;
  names: string[];
  before: Right | null;
  after: Right | null;
}

export async function accessSetupOf(db: Database, collections: Collection[]): Promise<AccessSetup> {
  const grants = await db.grant.findMany({ where: { collectionId: { in: collections.map(({ id }) => id) } } });
  return { collections, grants, memberships: await db.membership.findMany() };
}

export const activePeople = (db: Database): Promise<Person[]> =>
  db.user.findMany({
    where: { disabled: false },
    select: { id: true, name: true, role: true },
    orderBy: { name: "asc" },
  });

function judgeOf(
  { collections, grants, memberships }: AccessSetup,
  id: string,
): (person: Person | null) => Right | null {
  const collection = collections.find((one) => one.id === id) ?? notFound("collection");
  const members = groupBy(memberships, ({ groupId }): string | null => groupId);
  const highest = new Map<string, Right>();
  for (const { userId, groupId, right } of grants.filter(({ collectionId }) => collectionId === id)) {
    const holders = userId ? [userId] : (members.get(groupId) ?? []).map((member) => member.userId);
    for (const holder of holders) if (!includes(highest.get(holder), right)) highest.set(holder, right);
  }
  return (person) => {
    const held = person && highest.get(person.id);
    const rights = { ...NO_RIGHTS, granted: new Map(held ? [[id, held]] : []) };
    return rightIn({ role: person?.role ?? null, rights }, collection);
  };
}

/** In each collection, losses come first. */
export function effectsBetween(earlier: AccessSetup, later: AccessSetup, people: Person[]): Effect[] {
  const rise = ({ before, after }: Effect): number => Math.sign(rankOf(after) - rankOf(before));
  return earlier.collections.flatMap(({ id, name: collection }) => {
    const was = judgeOf(earlier, id);
    const becomes = judgeOf(later, id);
    const changed = [null, ...people]
      .map((person) => ({ person, visitors: person === null, before: was(person), after: becomes(person) }))
      .filter(({ before, after }) => before !== after);
    const alike = groupBy(changed, ({ visitors, before, after }) => [visitors, before, after].join());
    return Array.from(alike.values(), (same) => {
      const { visitors, before, after } = same[0];
      return { collection, visitors, before, after, names: same.flatMap(({ person }) => person?.name ?? []) };
    }).toSorted((a, b) => rise(a) - rise(b));
  });
}
