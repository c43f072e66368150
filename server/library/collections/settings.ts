import { isDeepStrictEqual } from "node:util";
import { pick } from "es-toolkit";
import { InputError } from "../../../extraction/input-error.ts";
import type { ChangeSet, Collection, Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, notFound } from "../core/input.ts";
import { type Database, type Transaction, transaction } from "../core/library.ts";
import { ownFields } from "../fields/own-fields.ts";
import { defaultsAsDefined } from "../fields/values.ts";
import type { Turns } from "../records/model/draft.ts";
import { defaultsOf } from "../records/model/resolve.ts";
import { claimed, transactionWithTurn } from "../records/store/turns.ts";
import { type CollectionDetails, DETAILS, getCollection, lockCollection } from "./collections.ts";

type SettingName = keyof CollectionDetails;

/** One side of a change of settings: those that differ, and the turns of all. */
interface SettingsSide {
  settings: Partial<Record<SettingName, unknown>>;
  turns: Turns;
}

/** What the change set keeps, for an undo and for whoever saves an older form. */
interface SettingsDetails {
  /** That of the collection which it made. */
  version: number;
  before: SettingsSide;
  after: SettingsSide;
}

const DEEDS: Record<SettingName, (value: unknown) => string> = {
  name: (name) => `named it “${name}”`,
  description: () => "changed its description",
  public: (isPublic) => `made it ${isPublic ? "public" : "private"}`,
  sharesHarvested: (shares) => `${shares ? "began" : "stopped"} offering its harvested records`,
  defaults: () => "changed its default values",
  requiredFields: (fields) => `had it require ${(fields as string[]).join(", ") || "no fields"}`,
  threshold: (share) => `set its threshold to ${Math.round(Number(share) * 1000) / 10}%`,
};
const SETTINGS = Object.keys(DEEDS) as SettingName[];
const MOST_TOLD = 10;

const detailsOf = ({ details }: ChangeSet): SettingsDetails => details as unknown as SettingsDetails;
const turnsOf = ({ turns }: Collection): Turns => turns as Turns;

function deedsIn(settings: SettingsSide["settings"]): string {
  return SETTINGS.flatMap((name) => (name in settings ? DEEDS[name](settings[name]) : [])).join(" and ");
}

/** With `version`, it is refused if the settings have changed since. */
export async function updateCollection(
  caller: Caller,
  slug: string,
  input: Partial<CollectionDetails>,
  version?: number,
): Promise<Collection> {
  permit(caller, "manage collections");
  const given = checked(DETAILS.partial(), input);
  const { id } = await getCollection(caller, slug);
  return transactionWithTurn(caller.library, async (tx, turn) => {
    const collection = await lockStanding(tx.db, id);
    if (version !== undefined && version !== collection.version) throw await conflictSince(tx.db, collection, version);
    given.defaults &&= defaultsAsDefined(given.defaults, await ownFields(tx.db), defaultsOf(collection));
    const changed = SETTINGS.filter(
      (name) => given[name] !== undefined && !isDeepStrictEqual(given[name], collection[name]),
    );
    if (changed.length === 0) return collection;
    const after = claimed({ settings: pick(given, changed), turns: turnsOf(collection) }, changed, turn);
    const summary = `Changed the settings of ${collection.name}: ${deedsIn(after.settings)}`;
    await changeSettings(tx, caller, collection, after, summary);
    return tx.db.collection.findUniqueOrThrow({ where: { id } });
  });
}

/** Puts back the settings that nobody has changed since. The records follow them as they follow any. */
export function undoSettings(caller: Caller, changeSet: ChangeSet, summary: string): Promise<ChangeSet> {
  permit(caller, "manage collections");
  const { before, after } = detailsOf(changeSet);
  return transaction(caller.library, async (tx) => {
    const collection = await lockStanding(tx.db, changeSet.collectionId ?? notFound("collection"));
    const turns = turnsOf(collection);
    const untouched = SETTINGS.filter((name) => name in after.settings && turns[name] === after.turns[name]);
    if (untouched.length === 0) conflict("Those settings have been changed again since, so there is nothing to undo.");
    const earlier = Object.fromEntries(untouched.map((name) => [name, before.turns[name]]));
    const side = { settings: pick(before.settings, untouched), turns: { ...turns, ...earlier } };
    return changeSettings(tx, caller, collection, side, summary);
  });
}

export async function lockStanding(db: Database, id: string): Promise<Collection> {
  const collection = await lockCollection(db, id);
  return collection && !collection.deleted ? collection : notFound("collection");
}

async function changeSettings(
  tx: Transaction,
  caller: Caller,
  collection: Collection,
  after: SettingsSide,
  summary: string,
): Promise<ChangeSet> {
  if (after.settings.public && collection.restricted)
    conflict(`${collection.name} is for named people. To make it public, change its access.`);
  const names = Object.keys(after.settings) as SettingName[];
  const collectionId = collection.id;
  const version = collection.version + 1;
  const data = { ...after.settings, turns: after.turns, version } as Prisma.CollectionUpdateInput;
  await tx.db.collection.update({ where: { id: collectionId }, data });
  const before = { settings: pick(collection, names), turns: turnsOf(collection) };
  const details = { version, before, after } satisfies SettingsDetails as unknown as Prisma.InputJsonValue;
  const changeSet = await tx.db.changeSet.create({
    data: { kind: "SETTINGS", summary, actor: caller.name, userId: caller.userId, collectionId, details },
  });
  if (names.some((name) => name !== "name" && name !== "description"))
    await tx.enqueue("publish", [{ collectionId, changeSetId: changeSet.id, after: "" }]);
  return changeSet;
}

async function conflictSince(db: Database, { id, name }: Collection, version: number): Promise<InputError> {
  const latest = await db.changeSet.findMany({
    where: { collectionId: id, kind: "SETTINGS" },
    orderBy: { id: "desc" },
    take: MOST_TOLD,
  });
  const news = latest
    .filter((changeSet) => detailsOf(changeSet).version > version)
    .toReversed()
    .map((changeSet) => `${changeSet.actor} ${deedsIn(detailsOf(changeSet).after.settings)}.`);
  return new InputError(
    "CONFLICT",
    [`${name} has changed since you opened it.`, ...news, "Nothing was saved."].join(" "),
  );
}
