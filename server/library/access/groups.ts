import { z } from "zod";
import type { Group, Prisma, User } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { checked, conflict, notFound, optionalText, refuse, requiredText } from "../core/input.ts";
import type { Database, Library } from "../core/library.ts";
import { transactionWithTurn } from "../records/store/turns.ts";
import { activePeople, accessSetupOf, type Effect, effectsBetween } from "./effects.ts";
import { noteAccessChange } from "./history.ts";
import { permit } from "./permissions.ts";

const MOST_AT_ONCE = 1000;
const PEOPLE = z
  .array(z.string())
  .max(MOST_AT_ONCE, `Add or remove at most ${MOST_AT_ONCE} people at a time.`)
  .default([]);

/** People are added and removed, and never listed whole, so that two admins cannot undo each other's work. */
const CHANGE = z.object({
  name: requiredText("The group's name").optional(),
  /** Empty to follow no claim. */
  claimValue: optionalText("The claim's value", 1000).optional(),
  add: PEOPLE,
  remove: PEOPLE,
});
export type GroupChange = z.input<typeof CHANGE>;

const WHOLE = {
  members: { include: { user: true }, orderBy: { user: { name: "asc" } } },
  grants: {
    where: { collection: { deleted: false } },
    include: { collection: true },
    orderBy: { collectionId: "asc" },
  },
} as const satisfies Prisma.GroupInclude;
export type WholeGroup = Prisma.GroupGetPayload<{ include: typeof WHOLE }>;

export function listGroups(caller: Caller): Promise<WholeGroup[]> {
  permit(caller, "manage people");
  return caller.library.db.group.findMany({ include: WHOLE, orderBy: { name: "asc" } });
}

/** For choosing someone among more people than a list can show. */
export function findPeople(caller: Caller, words: string, limit: number): Promise<User[]> {
  permit(caller, "manage people");
  const text = checked(optionalText("The name", 200), words).replace(/[\\%_]/g, "\\$&");
  const has = { contains: text, mode: "insensitive" } as const;
  const where = { disabled: false, OR: [{ name: has }, { email: has }] };
  return caller.library.db.user.findMany({ where, orderBy: [{ name: "asc" }, { id: "asc" }], take: limit });
}

const getGroup = async (db: Database, id: string): Promise<WholeGroup> =>
  (await db.group.findUnique({ where: { id }, include: WHOLE })) ?? notFound("group");

interface GroupPlan extends Pick<Group, "name" | "claimValue"> {
  joining: User[];
  leaving: User[];
}

async function planned(db: Database, group: WholeGroup, given: GroupChange): Promise<GroupPlan> {
  const { name = group.name, add, remove, ...change } = checked(CHANGE, given);
  if (add.some((id) => remove.includes(id))) refuse("Nobody can be both added and removed.");
  const claimValue = change.claimValue === undefined ? group.claimValue : change.claimValue || null;
  const added = await db.user.findMany({ where: { id: { in: add } }, orderBy: { name: "asc" } });
  if (added.length < new Set(add).size) notFound("person");
  // Those who came by the old value come back when they next sign in with the new one.
  const leaves = ({ userId, byClaim }: WholeGroup["members"][number]): boolean =>
    remove.includes(userId) || (byClaim && claimValue !== group.claimValue && !add.includes(userId));
  return {
    name,
    claimValue,
    joining: added.filter(({ id }) => !group.members.some(({ userId, byClaim }) => userId === id && !byClaim)),
    leaving: group.members.filter(leaves).map(({ user }) => user),
  };
}

/** Who would gain or lose what by a change, or without one, by the group's deletion. */
export async function previewGroup(caller: Caller, id: string, change?: GroupChange): Promise<Effect[]> {
  permit(caller, "manage people");
  const { db } = caller.library;
  const group = await getGroup(db, id);
  const { joining, leaving } = change
    ? await planned(db, group, change)
    : { joining: [], leaving: group.members.map(({ user }) => user) };
  const collections = group.grants.map(({ collection }) => collection);
  const present = await accessSetupOf(db, collections);
  const gone = new Set(leaving.map((user) => user.id));
  const memberships = [
    ...present.memberships.filter(({ groupId, userId }) => groupId !== id || !gone.has(userId)),
    ...joining.map((user) => ({ groupId: id, userId: user.id })),
  ];
  return effectsBetween(present, { ...present, memberships }, await activePeople(db));
}

async function checkNameIsFree(db: Database, name: string, id = ""): Promise<void> {
  if ((await db.group.count({ where: { name, id: { not: id } } })) > 0)
    conflict(`There is already a group called “${name}”.`);
}

/** Carries a plan out, and says in words what it did. */
async function applied(
  db: Database,
  group: Group,
  { name, claimValue, joining, leaving }: GroupPlan,
): Promise<string[]> {
  const groupId = group.id;
  await db.group.update({ where: { id: groupId }, data: { name, claimValue } });
  await db.membership.deleteMany({ where: { groupId, userId: { in: [...joining, ...leaving].map(({ id }) => id) } } });
  await db.membership.createMany({ data: joining.map(({ id }) => ({ groupId, userId: id })) });
  const claim = claimValue ? `had it follow the claim “${claimValue}”` : "had it follow no claim";
  return [
    ...(name === group.name ? [] : [`named it “${name}”`]),
    ...(claimValue === group.claimValue ? [] : [claim]),
    ...joining.map((user) => `added ${user.name}`),
    ...leaving.map((user) => `removed ${user.name}`),
  ];
}

const detailsOf = (groupId: string, { joining, leaving, ...plan }: GroupPlan): Prisma.InputJsonObject => ({
  ...plan,
  groupId,
  added: idsOf(joining),
  removed: idsOf(leaving),
});

/** Changes of groups take turns, so that each sees the one before it. */
function inGroupsTurn<Result>(library: Library, work: (db: Database) => Promise<Result>): Promise<Result> {
  return transactionWithTurn(library, ({ db }) => work(db));
}

export function createGroup(caller: Caller, change: GroupChange): Promise<WholeGroup> {
  permit(caller, "manage people");
  const name = checked(CHANGE.shape.name.unwrap(), change.name ?? "");
  return inGroupsTurn(caller.library, async (db) => {
    await checkNameIsFree(db, name);
    const group = await db.group.create({ data: { name }, include: WHOLE });
    const plan = await planned(db, group, change);
    const summary = [`Made the group ${name}`, ...(await applied(db, group, plan))].join(", ");
    await noteAccessChange(db, caller, { summary, details: detailsOf(group.id, plan) });
    return getGroup(db, group.id);
  });
}

export function updateGroup(caller: Caller, id: string, change: GroupChange): Promise<WholeGroup> {
  permit(caller, "manage people");
  return inGroupsTurn(caller.library, async (db) => {
    const group = await getGroup(db, id);
    const plan = await planned(db, group, change);
    await checkNameIsFree(db, plan.name, id);
    const deeds = await applied(db, group, plan);
    const summary = `Changed the group ${group.name}: ${deeds.join(", ")}`;
    if (deeds.length > 0) await noteAccessChange(db, caller, { summary, details: detailsOf(id, plan) });
    return getGroup(db, id);
  });
}

export function deleteGroup(caller: Caller, id: string): Promise<void> {
  permit(caller, "manage people");
  return inGroupsTurn(caller.library, async (db) => {
    const { name, members, grants } = await getGroup(db, id);
    await db.group.delete({ where: { id } });
    const roles = grants.map(({ right, collection }) => `a ${right.toLowerCase()} of ${collection.name}`);
    await noteAccessChange(db, caller, {
      summary: `Deleted the group ${name}${roles.length > 0 ? `, which was ${roles.join(" and ")}` : ""}`,
      details: { groupId: id, name, removed: members.map(({ userId }) => userId) },
    });
  });
}

/** At a sign-in by OpenID: puts a person in the groups that these values name, and takes them out of those that an earlier one did. */
export function applyGroupClaim(library: Library, userId: string, values: string[]): Promise<void> {
  return inGroupsTurn(library, async (db) => {
    const joined = await db.group.findMany({ where: { claimValue: { in: values }, members: { none: { userId } } } });
    const claimedBefore = await db.group.findMany({ where: { members: { some: { userId, byClaim: true } } } });
    const left = claimedBefore.filter(({ claimValue }) => claimValue === null || !values.includes(claimValue));
    if (joined.length + left.length === 0) return;
    const added = idsOf(joined);
    const removed = idsOf(left);
    await db.membership.createMany({ data: added.map((groupId) => ({ groupId, userId, byClaim: true })) });
    await db.membership.deleteMany({ where: { userId, groupId: { in: removed } } });
    const { name } = await db.user.findUniqueOrThrow({ where: { id: userId } });
    const deeds = [...joined.map((group) => `joined ${group.name}`), ...left.map((group) => `left ${group.name}`)];
    const change = { summary: `${name} ${deeds.join(" and ")}`, details: { userId, joined: added, left: removed } };
    await noteAccessChange(db, { name: "Sign-in by OpenID", userId: null }, change);
  });
}
