import { setTimeout as sleep } from "node:timers/promises";
import { conflict } from "../../core/input.ts";
import { type Database, type Library, type Transaction, transaction } from "../../core/library.ts";
import type { Turns } from "../model/draft.ts";

// Each decision of a person takes a turn. Bulk changes are applied in the order of their turns, and an edit at once. So
// a record notes the turn of the last decision on each of its parts, and what had an earlier turn leaves that part alone.

const WAITING = { tries: 200, pauseMs: 100 };

/** Take it first in a transaction. Others wait for the commit, so turns are in the order in which people were answered. */
export async function takeTurn(db: Database): Promise<number> {
  const { lastTurn } = await db.identity.update({
    where: { id: 1 },
    data: { lastTurn: { increment: 1 } },
    select: { lastTurn: true },
  });
  return lastTurn;
}

export function transactionWithTurn<Result>(
  library: Library,
  decide: (tx: Transaction, turn: number) => Promise<Result>,
): Promise<Result> {
  return transaction(library, async (tx) => decide(tx, await takeTurn(tx.db)));
}

/** Notes a decision on some parts, even on those that it leaves as they were. */
export function claimed<Whole extends { turns: Turns }>(whole: Whole, parts: string[], turn: number): Whole {
  return { ...whole, turns: { ...whole.turns, ...Object.fromEntries(parts.map((part) => [part, turn])) } };
}

/** The turn of the earliest bulk change that is still being applied, if there is one. */
export async function turnUnderWay(db: Database): Promise<number | null> {
  // In the very words of its partial index.
  const [{ turn }] = await db.$queryRaw<[{ turn: number | null }]>`
    SELECT min(turn) AS turn FROM "ChangeSet" WHERE cardinality("pendingBatches") > 0`;
  return turn;
}

/** For a decision that depends on all earlier ones, such as a merge. It waits a while for the bulk changes under way. */
export async function inTurn<Result>(
  library: Library,
  decide: (tx: Transaction, turn: number) => Promise<Result>,
): Promise<Result> {
  for (let tries = 0; tries < WAITING.tries; tries++) {
    const decided = await transactionWithTurn(library, async (tx, turn) =>
      (await turnUnderWay(tx.db)) === null ? { result: await decide(tx, turn) } : undefined,
    );
    if (decided) return decided.result;
    await sleep(WAITING.pauseMs);
  }
  conflict("A bulk change is still being applied. Try again when it has finished.");
}
