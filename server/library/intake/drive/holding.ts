import { looksLikePage } from "../../../../extraction/reading/file-kinds.ts";
import type { ImportItem } from "../../../generated/prisma/client.ts";
import { type Library, transaction } from "../../core/library.ts";
import { checkedName } from "../../files/given.ts";
import { type Arrival, holdDocument, QUIET_SECONDS, standingImport } from "../imports/admission.ts";
import { stopAwaiting } from "../imports/omissions.ts";
import { driveOf } from "./options.ts";

/** Lists a file of a drive as waiting to be placed. Gives nothing for a file that goes the usual way. */
export async function holdDriveFile(library: Library, file: Arrival, head: Buffer): Promise<ImportItem | undefined> {
  const { importId, path, sha256, size } = file;
  const drive = await driveOf(library, importId);
  if (!drive || size === 0) return undefined;
  if (looksLikePage(path, head) && !(drive.folderRecords && path.includes("/"))) return undefined;
  const name = checkedName(path);
  return transaction(library, async (tx) => {
    const { collectionId } = await standingImport(tx.db, importId);
    const documentId = await holdDocument(tx.db, { sha256, size }, name);
    await stopAwaiting(tx, importId, [file]);
    await tx.enqueue("place", [{ collectionId }], { startAfter: QUIET_SECONDS });
    return tx.db.importItem.create({ data: { importId, path, kind: "DRIVE", documentId } });
  });
}
