import { uniq } from "es-toolkit";
import { stricter } from "../../../extraction/catalogues/fields/access.ts";
import { MAIN_FIELDS } from "../../../extraction/values/model.ts";
import { permit } from "../access/permissions.ts";
import { cataloguesAll } from "../access/rules.ts";
import { heededIn } from "../access/twins.ts";
import type { Caller } from "../core/caller.ts";
import { ulid } from "../core/ids.ts";
import { checked, conflict, forbid, optionalText, requiredText } from "../core/input.ts";
import { type Database, type Transaction, transaction } from "../core/library.ts";
import { admit } from "../files/admit.ts";
import { holding, today } from "../files/closure.ts";
import { closureAmong, holdersOf } from "../files/holders.ts";
import { type Arrangement, MEMBERS, withEntry } from "../files/model.ts";
import { makeSource } from "../files/read-main.ts";
import { postLetter } from "../mail/outbox.ts";
import { type Draft, withField } from "../records/model/draft.ts";
import { decided } from "../records/model/judge.ts";
import { withoutNewLessons } from "../records/model/operate.ts";
import { resolved, restricted } from "../records/model/resolve.ts";
import { certain } from "../records/model/typed.ts";
import { claimed, transactionWithTurn } from "../records/store/turns.ts";
import { type Surroundings, writeRecords } from "../records/store/write.ts";
import { amend, checkComplete, type DepositChange, LONGEST_NOTE, movedOn, update } from "./change.ts";
import { lockDeposit, reviews } from "./find.ts";
import { type Deposit, examinationOf, readIn, titleOf, typedIn, valuesIn } from "./model.ts";

export interface DepositDecision extends DepositChange {
  /** For the depositor. */
  note?: string;
}

/** Locks a submitted deposit, and stores the cataloguer's corrections. */
async function corrected(caller: Caller, db: Database, change: DepositChange): Promise<Deposit> {
  const deposit = await lockDeposit(caller, db, change.id);
  if (deposit.state !== "SUBMITTED") movedOn(deposit);
  if (!reviews(caller, deposit)) forbid("You need to be a cataloguer of its collection to decide on a deposit.");
  return amend(caller, db, deposit, change);
}

function tellDepositor(caller: Caller, tx: Transaction, deposit: Deposit): Promise<void> {
  const { id, state, note, recordId, user } = deposit;
  const facts = { title: titleOf(deposit), cataloguer: caller.name, note };
  return postLetter(
    caller.library,
    tx,
    user.email,
    state === "APPROVED" && recordId
      ? { code: "deposit-approved", recordId, ...facts }
      : { code: "deposit-returned", depositId: id, ...facts },
  );
}

export function returnDeposit(caller: Caller, decision: DepositDecision): Promise<void> {
  permit(caller, "edit records");
  const note = checked(requiredText("The note that says what to change", LONGEST_NOTE), decision.note ?? "");
  return transaction(caller.library, async (tx) => {
    const { id } = await corrected(caller, tx.db, decision);
    await tellDepositor(caller, tx, await update(tx.db, id, { state: "RETURNED", note, decidedBy: caller.name }));
  });
}

/** The record, its files and what closes them are committed together, so no file is open for a moment. */
export function approveDeposit(caller: Caller, decision: DepositDecision): Promise<Deposit> {
  permit(caller, "edit records");
  const note = checked(optionalText("The note", LONGEST_NOTE), decision.note ?? "");
  return transactionWithTurn(caller.library, async (tx, turn) => {
    const deposit = await corrected(caller, tx.db, decision);
    checkComplete(deposit);
    const { id: recordId } = await tx.db.record.create({ data: { id: ulid(), collectionId: deposit.collectionId } });
    const files = await admitFiles(tx, deposit, recordId, turn);
    await tx.db.depositFile.deleteMany({ where: { depositId: deposit.id } });
    const outcome = { state: "APPROVED", recordId, note, decidedBy: caller.name } as const;
    const approved = await update(tx.db, deposit.id, { ...outcome, typed: valuesIn(deposit) as object });
    await tellDepositor(caller, tx, approved);
    const summary = `Deposited by ${deposit.user.name}`;
    await writeRecords(tx, {
      ids: [recordId],
      changeSet: { kind: "INTAKE", summary, actor: caller.name, userId: caller.userId },
      change(draft, surroundings) {
        const made = recordOf(deposit, { ...draft, files }, surroundings);
        // It has no class yet, and the one that it joins may reach further than this cataloguer does.
        const taught = cataloguesAll(caller) ? made : withoutNewLessons(draft, made);
        return claimed(decided(taught, "APPROVED"), ["state", ...made.verified], turn);
      },
    });
    return approved;
  });
}

async function admitFiles(tx: Transaction, deposit: Deposit, recordId: string, turn: number): Promise<Arrangement> {
  const { embargoUntil: until, collectionId } = deposit;
  const embargo = until === null ? undefined : holding({ access: "embargoed", since: today(), until });
  let files: Arrangement = {};
  for (const file of deposit.files) {
    const examination = examinationOf(file);
    if (!examination) conflict(`${file.name} is still being read, and may have a stamp. Try again shortly.`);
    const { entry, reading } = examination;
    const documentId = await admit(tx, { sha256: file.sha256, size: Number(file.size), entry, reading });
    const suspect = entry.restriction || entry.unread ? MEMBERS : undefined;
    const elsewhere = closureAmong(await holdersOf(tx.db, documentId, heededIn(collectionId)));
    const closed = [embargo, suspect, elsewhere].reduce(stricter);
    if (!files.main && reading) {
      await makeSource(tx, { recordId, documentId }, reading);
      // Not another record's reading of the same bytes, which may have values that nobody here has seen.
      await tx.db.source.updateMany({ where: { recordId }, data: { extraction: reading.extraction as object } });
    }
    files = {
      ...withEntry(files, documentId, { ...entry, closed, added: turn }),
      main: files.main ?? documentId,
      order: [...(files.order ?? []), documentId],
    };
  }
  return files;
}

/**
 * Two people have checked the form, so what it shows is verified, and no later reading changes it. The collection's
 * defaults stay defaults, as on any record. A licence does not, since only the depositor can grant another.
 */
function recordOf(deposit: Deposit, empty: Draft, surroundings: Surroundings): Draft {
  const shown = valuesIn(deposit);
  const typed = typedIn(deposit);
  const read = readIn(deposit);
  const sourceId = surroundings.sources[0]?.id;
  const filled = uniq([...MAIN_FIELDS, ...Object.keys(shown)]).reduce(
    (draft, name) => {
      const isRead = !typed[name] && read[name]?.length;
      const isDefault = !typed[name] && !isRead && shown[name]?.length && name !== "licence";
      const values = (shown[name] ?? []).map((value) =>
        certain(isRead ? { ...value, origin: { ...value.origin, sourceId } } : value),
      );
      return withField(draft, name, { values, verified: !isDefault });
    },
    { ...empty, confidence: 1 },
  );
  const [main] = deposit.files;
  const stamp = main && examinationOf(main)?.entry.restriction;
  return resolved(stamp ? restricted(filled, stamp) : filled, surroundings);
}
