import { InputError } from "../../../extraction/input-error.ts";
import { lockRows } from "../../database/locks.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, forbid, requiredText } from "../core/input.ts";
import { type Database, transaction } from "../core/library.ts";

// What lists and saved searches share: each is one person's, under a name.

/** How many lists one person may have, and as many saved searches. */
export const MOST_KEPT = 100;

type KeptKind = "list" | "saved search";

interface KeptItem {
  id: string;
  name: string;
}

export function keeperOf(caller: Caller): string {
  permit(caller, "keep lists and searches");
  return caller.userId ?? forbid("Lists and saved searches belong to a person. Use that person's token.");
}

/** One person's changes take turns, so that two tabs together pass no limit and give no name twice. */
export function asKeeper<Result>(
  caller: Caller,
  change: (db: Database, userId: string) => Promise<Result>,
): Promise<Result> {
  const userId = keeperOf(caller);
  return transaction(caller.library, async ({ db }) => {
    await lockRows(db, "User", [userId]);
    return change(db, userId);
  });
}

/** The name as it is stored. It is refused if one of `others` has it. */
export function freeName(kind: KeptKind, given: string, others: KeptItem[]): string {
  const name = checked(requiredText(`The name of the ${kind}`), given);
  if (others.some((other) => other.name === name))
    conflict(`You already have a ${kind} named “${name}”. Choose another name.`);
  return name;
}

export function checkRoom(kind: KeptKind, kept: KeptItem[]): void {
  if (kept.length >= MOST_KEPT)
    throw new InputError("TOO_LARGE", `You can keep ${MOST_KEPT} at most. Delete a ${kind} first.`);
}

/** The databases differ in how they order text. */
const ALPHABET = new Intl.Collator("en", { numeric: true });

export const byName = (one: KeptItem, other: KeptItem): number => ALPHABET.compare(one.name, other.name);
