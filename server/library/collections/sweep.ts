import { isBeingBackedUp } from "../../backup/under-way.ts";
import { derivedKey } from "../../storage/derived.ts";
import { originalKey } from "../../storage/originals.ts";
import { type Library, transaction } from "../core/library.ts";

/** Bytes are stored before the database names them. This is far longer than that takes. */
const GRACE_MINUTES = 10;
const MOST_SWEPT = 1000;

async function discardRemovedDepositFiles(library: Library): Promise<void> {
  await library.writes.pass(
    () => library.db.$executeRaw`
      WITH removed AS (DELETE FROM "DepositFile" WHERE "depositId" IS NULL RETURNING sha256)
      INSERT INTO "DiscardedOriginal" (sha256) SELECT DISTINCT sha256 FROM removed
      ON CONFLICT (sha256) DO UPDATE SET since = now()`,
  );
}

/** Removes from storage the originals that were discarded a while ago, with all that was made from them. */
export async function sweepStorage(library: Library): Promise<void> {
  await discardRemovedDepositFiles(library);
  const since = { lt: new Date(Date.now() - GRACE_MINUTES * 60_000) };
  for (const { sha256 } of await library.db.discardedOriginal.findMany({ where: { since }, take: MOST_SWEPT })) {
    // The one removal is inside the transaction on purpose: an upload of the same bytes waits for the row until it is over.
    const outcome = await transaction(library, async ({ db }) => {
      if (await isBeingBackedUp(library.connection, db)) return "wait";
      const { count } = await db.discardedOriginal.deleteMany({ where: { sha256, since } });
      // Deposits first: an approval hands a file from its deposit to a document, and must not slip between the two looks.
      if (count === 0 || (await db.depositFile.count({ where: { sha256 } })) > 0) return "spared";
      if ((await db.document.count({ where: { sha256 } })) > 0) return "spared";
      await library.storage.remove(originalKey({ sha256 }));
      await library.storage.remove(derivedKey({ sha256 }, ""));
      return "removed";
    });
    if (outcome === "wait") return;
  }
}
