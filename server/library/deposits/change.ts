import { builtInField } from "../../../extraction/values/fields.ts";
import { storable } from "../../database/storable.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import { CATALOGUING, DEPOSITING } from "../access/rules.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, forbid, optionalText, refuse } from "../core/input.ts";
import { type Database, transaction } from "../core/library.ts";
import { ownFields } from "../fields/own-fields.ts";
import { checkedAccess } from "../files/given.ts";
import type { RecordValues } from "../records/model/draft.ts";
import { checkedField, type GivenField } from "../records/model/given.ts";
import { typedValues } from "../records/model/typed.ts";
import { depositorOf, isOwn, lockDeposit, reviews, whole } from "./find.ts";
import { type Deposit, isPrivate, typedIn, valuesIn } from "./model.ts";

export const LONGEST_NOTE = 5000;

/** What is left out stays as it is. */
export interface DepositInput {
  fields?: GivenField[];
  /** A slug. */
  collection?: string;
  /** Empty for no embargo. */
  embargoUntil?: string;
  message?: string;
}

export interface DepositChange {
  id: string;
  /** The version that the person saw. */
  version?: number;
  input?: DepositInput;
}

/** Refuses a deposit that is no longer at the stage where the caller saw it. */
export function movedOn({ state, decidedBy }: Deposit): never {
  const reasons = {
    DRAFT: "This deposit has not been submitted.",
    SUBMITTED: "This deposit has been submitted. Take it back to change it.",
    RETURNED: `This deposit has been sent back by ${decidedBy}.`,
    APPROVED: `This deposit has been approved by ${decidedBy}, and is a record now.`,
  };
  conflict(reasons[state]);
}

function checkVersion(deposit: Deposit, version: number | undefined): void {
  if (version !== undefined && version !== deposit.version)
    conflict("This deposit has been changed meanwhile. Look it over, and try again.");
}

async function lockOwn(caller: Caller, db: Database, id: string): Promise<Deposit> {
  const deposit = await lockDeposit(caller, db, id);
  if (!isOwn(caller, deposit)) forbid("Only its depositor can do that to a deposit.");
  return deposit;
}

/** One that the caller, its depositor, is still working on. */
export async function lockDraft(caller: Caller, db: Database, id: string): Promise<Deposit> {
  const deposit = await lockOwn(caller, db, id);
  return isPrivate(deposit) ? deposit : movedOn(deposit);
}

/** Makes the next version. */
export async function update(
  db: Database,
  id: string,
  data: Prisma.DepositUncheckedUpdateInput = {},
): Promise<Deposit> {
  return whole(db, await db.deposit.update({ where: { id }, data: { ...data, version: { increment: 1 } } }));
}

async function typedAfter(caller: Caller, db: Database, deposit: Deposit, given: GivenField[]): Promise<RecordValues> {
  const own = await ownFields(db);
  const shown = valuesIn(deposit);
  const origin = { rule: "typed", person: caller.name };
  const typed = given.map(checkedField).map((field) => {
    const definition = builtInField(field.name) ?? own.find(({ name }) => name === field.name);
    if (!definition || definition.type === "record") refuse(`A deposit has no field "${field.name}".`);
    const values = typedValues(field, shown[field.name] ?? [], caller.name, own);
    // A value that was kept from the reading loses its place on the page, since the main file may yet be replaced.
    return [field.name, values.map((value) => (value.origin.person ? value : { ...value, origin }))];
  });
  return storable({ ...typedIn(deposit), ...Object.fromEntries(typed) });
}

async function destinationOf(caller: Caller, db: Database, deposit: Deposit, slug: string): Promise<string> {
  const rule = isPrivate(deposit) ? DEPOSITING : CATALOGUING;
  const collection = await db.collection.findFirst({ where: { slug, ...rule.where(caller) } });
  return collection?.id ?? refuse(`There is no collection "${slug}" to which you can send this deposit.`);
}

/** Stores what a person gave, in a deposit that they hold locked. */
export async function amend(caller: Caller, db: Database, deposit: Deposit, change: DepositChange): Promise<Deposit> {
  checkVersion(deposit, change.version);
  const { fields = [], collection, embargoUntil, message } = change.input ?? {};
  if (embargoUntil && embargoUntil !== deposit.embargoUntil) checkedAccess({ until: embargoUntil });
  if (message !== undefined && !isOwn(caller, deposit)) refuse("Only its depositor writes a deposit's message.");
  return update(db, deposit.id, {
    typed: (await typedAfter(caller, db, deposit, fields)) as Prisma.InputJsonObject,
    collectionId: collection === undefined ? undefined : await destinationOf(caller, db, deposit, collection),
    embargoUntil: embargoUntil === "" ? null : embargoUntil,
    message: checked(optionalText("The message", LONGEST_NOTE).optional(), message),
  });
}

/** By its depositor until it is submitted, and then by a cataloguer. */
export function saveDeposit(caller: Caller, change: DepositChange): Promise<Deposit> {
  permit(caller, "deposit");
  return transaction(caller.library, async ({ db }) => {
    const deposit = await lockDeposit(caller, db, change.id);
    if (!isPrivate(deposit) && !reviews(caller, deposit)) movedOn(deposit);
    return amend(caller, db, deposit, change);
  });
}

export function checkComplete(deposit: Deposit): void {
  const { title, licence } = valuesIn(deposit);
  if (deposit.files.length === 0) refuse("A deposit needs a file.");
  if (!title?.length) refuse("A deposit needs a title.");
  if (!licence?.length) refuse("Choose a licence, so that readers know what they may do with the work.");
}

export function submitDeposit(caller: Caller, change: DepositChange): Promise<Deposit> {
  depositorOf(caller);
  return transaction(caller.library, async ({ db }) => {
    const before = await lockDraft(caller, db, change.id);
    const deposit = await amend(caller, db, before, change);
    if (!DEPOSITING.holds(caller, deposit.collection))
      forbid("You can no longer deposit in that collection. Choose another.");
    checkComplete(deposit);
    return update(db, deposit.id, { state: "SUBMITTED", submittedAt: new Date() });
  });
}

/** Makes a draft of it again, as long as no cataloguer has decided. */
export function takeBackDeposit(caller: Caller, id: string): Promise<Deposit> {
  depositorOf(caller);
  return transaction(caller.library, async ({ db }) => {
    const deposit = await lockOwn(caller, db, id);
    return deposit.state === "SUBMITTED" ? update(db, id, { state: "DRAFT" }) : movedOn(deposit);
  });
}

export function deleteDeposit(caller: Caller, { id, version }: DepositChange): Promise<void> {
  depositorOf(caller);
  return transaction(caller.library, async ({ db }) => {
    checkVersion(await lockDraft(caller, db, id), version);
    await db.deposit.delete({ where: { id } });
  });
}
