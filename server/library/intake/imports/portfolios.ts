import { createReadStream } from "node:fs";
import { InputError } from "../../../../extraction/input-error.ts";
import type { Pool } from "../../../../extraction/pool/pool.ts";
import { lockRows } from "../../../database/locks.ts";
import type { Document, ImportItem } from "../../../generated/prisma/client.ts";
import { originalKey } from "../../../storage/originals.ts";
import { withScratchFolder } from "../../../storage/storage.ts";
import { type Library, transaction } from "../../core/library.ts";
import { failDocument, failItem } from "./outcomes.ts";
import { addEntries } from "./receiving.ts";

const NESTED = new InputError(
  "TOO_DEEP",
  "This is a portfolio inside a portfolio. Save it from there, and import it by itself.",
);

/** Adds a portfolio's files to each import that waits for it. It is kept, and gets no record of its own. */
export async function openPortfolio(library: Library, document: Document, pool: Pool): Promise<void> {
  const { id: documentId } = document;
  const waiting = { documentId, outcome: "PENDING" } as const;
  await transaction(library, ({ db }) =>
    db.document.updateMany({ where: { id: documentId }, data: { portfolio: true } }),
  );
  async function addFiles(folder: string): Promise<void> {
    const file = await library.storage.localFile(originalKey(document));
    const files = await pool.run("unpackPortfolio", { file, folder });
    for (const item of await library.db.importItem.findMany({ where: waiting })) {
      if (await isInPortfolio(library, item)) {
        await failItem(library, item.id, NESTED);
        continue;
      }
      const entries = files.map((one) => ({ name: one.name, bytes: contentOf(one.file) }));
      await addEntries(library, item, entries);
      await transaction(library, ({ db }) =>
        db.importItem.updateMany({ where: { id: item.id }, data: { outcome: "ATTACHED" } }),
      );
    }
  }
  try {
    await withScratchFolder(library.scratch, addFiles);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return failDocument(library, documentId, error);
  }
  await transaction(library, async (tx) => {
    // Under its lock, since another import may have brought it meanwhile.
    await lockRows(tx.db, "Document", [documentId]);
    if ((await tx.db.importItem.count({ where: waiting })) > 0) await tx.enqueue("read", [{ documentId }]);
    else await tx.db.document.updateMany({ where: { id: documentId }, data: { state: "CATALOGUED" } });
  });
}

/** Opening those would have no end, for a portfolio that holds itself. */
async function isInPortfolio({ db }: Library, { importId, path }: ImportItem): Promise<boolean> {
  const portfolios = await db.importItem.findMany({
    where: { importId, document: { portfolio: true } },
    select: { path: true },
  });
  return portfolios.some((outer) => path.startsWith(`${outer.path}/`));
}

async function* contentOf(file: string | undefined): AsyncIterable<Uint8Array> {
  if (!file) throw new InputError("DAMAGED_FILE", "The portfolio names this file, but its content cannot be read.");
  yield* createReadStream(file);
}
