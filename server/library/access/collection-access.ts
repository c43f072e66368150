import type { Collection, Prisma, Right } from "../../generated/prisma/client.ts";
import { getCollection } from "../collections/collections.ts";
import { lockStanding } from "../collections/settings.ts";
import type { Caller } from "../core/caller.ts";
import { conflict, notFound, refuse } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import type { Turns } from "../records/model/draft.ts";
import { claimed, transactionWithTurn } from "../records/store/turns.ts";
import { activePeople, accessSetupOf, type Effect, effectsBetween } from "./effects.ts";
import { noteAccessChange } from "./history.ts";
import { permit } from "./permissions.ts";

export type Audience = "PUBLIC" | "SIGNED_IN" | "NAMED";

/** What is left out stays as it is. */
export interface AccessInput {
  audience?: Audience;
  openToDeposits?: boolean;
  /** All of them. */
  grants?: { personId?: string; groupId?: string; right: Right }[];
}

const WITH_HOLDER = { user: true, group: true } as const;
export type HeldGrant = Prisma.GrantGetPayload<{ include: typeof WITH_HOLDER }>;
type PlannedGrant = Omit<HeldGrant, "id">;

interface CollectionAccess {
  collection: Collection;
  grants: PlannedGrant[];
}

const MOST_GRANTS = 1000;
const AUDIENCES: Record<Audience, string> = {
  PUBLIC: "public",
  SIGNED_IN: "for everyone signed in",
  NAMED: "for named people",
};

export function audienceOf(collection: Pick<Collection, "public" | "restricted">): Audience {
  if (collection.restricted) return "NAMED";
  return collection.public ? "PUBLIC" : "SIGNED_IN";
}

export function grantsIn(caller: Caller, collectionId: string, db: Database = caller.library.db): Promise<HeldGrant[]> {
  permit(caller, "manage collections");
  return db.grant.findMany({ where: { collectionId }, include: WITH_HOLDER, orderBy: { id: "asc" } });
}

const holderOf = ({ userId, groupId }: PlannedGrant): string | null => userId ?? groupId;

async function checkedGrants(
  db: Database,
  collectionId: string,
  given: NonNullable<AccessInput["grants"]>,
): Promise<PlannedGrant[]> {
  if (given.length > MOST_GRANTS)
    refuse(`A collection names at most ${MOST_GRANTS} people and groups. Put people in a group.`);
  const users = await db.user.findMany({ where: { id: { in: given.flatMap(({ personId }) => personId ?? []) } } });
  const groups = await db.group.findMany({ where: { id: { in: given.flatMap(({ groupId }) => groupId ?? []) } } });
  const grants = given.map(({ personId: userId = null, groupId = null, right }) => {
    if ((userId === null) === (groupId === null)) refuse("A right goes to either a person or a group.");
    const user = userId === null ? null : (users.find(({ id }) => id === userId) ?? notFound("person"));
    const group = groupId === null ? null : (groups.find(({ id }) => id === groupId) ?? notFound("group"));
    return { collectionId, userId, groupId, right, user, group };
  });
  if (new Set(grants.map(holderOf)).size < grants.length) refuse("Name each person and group once.");
  return grants;
}

async function planned(
  db: Database,
  { collection, grants }: CollectionAccess,
  input: AccessInput,
): Promise<CollectionAccess> {
  const audience = input.audience ?? audienceOf(collection);
  const restricted = audience === "NAMED";
  if (restricted && input.openToDeposits)
    refuse("Only those whom it names can deposit in a collection for named people.");
  const openToDeposits = !restricted && (input.openToDeposits ?? collection.openToDeposits);
  return {
    collection: { ...collection, restricted, openToDeposits, public: audience === "PUBLIC" },
    grants: input.grants ? await checkedGrants(db, collection.id, input.grants) : grants,
  };
}

function deedsBetween(before: CollectionAccess, after: CollectionAccess): string[] {
  const nameOf = ({ user, group }: PlannedGrant): string =>
    group ? `the group ${group.name}` : (user ?? notFound("person")).name;
  const rightOf = ({ grants }: CollectionAccess, grant: PlannedGrant): Right | undefined =>
    grants.find((one) => holderOf(one) === holderOf(grant))?.right;
  const audience = audienceOf(after.collection);
  const { openToDeposits } = after.collection;
  const deposits = openToDeposits ? "let everyone signed in deposit" : "stopped deposits by everyone signed in";
  return [
    ...(audience === audienceOf(before.collection) ? [] : [`made it ${AUDIENCES[audience]}`]),
    ...(openToDeposits === before.collection.openToDeposits ? [] : [deposits]),
    ...after.grants
      .filter((grant) => rightOf(before, grant) !== grant.right)
      .map((grant) => `made ${nameOf(grant)} a ${grant.right.toLowerCase()}`),
    ...before.grants.filter((grant) => !rightOf(after, grant)).map((grant) => `removed ${nameOf(grant)}`),
  ];
}

/** Who would gain or lose what. */
export async function previewAccess(caller: Caller, slug: string, input: AccessInput): Promise<Effect[]> {
  permit(caller, "manage collections");
  const { db } = caller.library;
  const collection = await getCollection(caller, slug);
  const after = await planned(db, { collection, grants: await grantsIn(caller, collection.id) }, input);
  const present = await accessSetupOf(db, [collection]);
  const next = { ...present, collections: [after.collection], grants: after.grants };
  return effectsBetween(present, next, await activePeople(db));
}

/** It holds from the next request. With `version`, it is refused if the collection has changed since. */
export async function setAccess(
  caller: Caller,
  slug: string,
  input: AccessInput,
  version?: number,
): Promise<Collection> {
  permit(caller, "manage collections");
  const { id } = await getCollection(caller, slug);
  return transactionWithTurn(caller.library, async (tx, turn) => {
    const { db } = tx;
    const collection = await lockStanding(db, id);
    if (version !== undefined && version !== collection.version)
      conflict(`${collection.name} has changed since you opened it. Nothing was saved.`);
    const before = { collection, grants: await grantsIn(caller, id, db) };
    const after = await planned(db, before, input);
    const deeds = deedsBetween(before, after);
    if (deeds.length === 0) return collection;

    await db.grant.deleteMany({ where: { collectionId: id } });
    const rows = after.grants.map(({ userId, groupId, right }) => ({ collectionId: id, userId, groupId, right }));
    await db.grant.createMany({ data: rows });
    const { public: isPublic, restricted, openToDeposits } = after.collection;
    // So that undoing an earlier change of its settings does not overrule this.
    const decided = audienceOf(after.collection) === audienceOf(collection) ? [] : ["public"];
    const { turns } = claimed({ turns: collection.turns as Turns }, decided, turn);
    const changeSetId = await noteAccessChange(db, caller, {
      summary: `Changed who may use ${collection.name}: ${deeds.join(", ")}`,
      collectionId: id,
      details: { audience: audienceOf(after.collection), openToDeposits, grants: rows },
    });
    if (isPublic !== collection.public) await tx.enqueue("publish", [{ collectionId: id, changeSetId, after: "" }]);
    const data = { public: isPublic, restricted, openToDeposits, turns, version: { increment: 1 } };
    return db.collection.update({ where: { id }, data });
  });
}
