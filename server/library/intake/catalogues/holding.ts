import type { CatalogueFormat } from "../../../../extraction/catalogues/model.ts";
import { InputError } from "../../../../extraction/input-error.ts";
import type { ImportItem } from "../../../generated/prisma/client.ts";
import { originalKey } from "../../../storage/originals.ts";
import { ulid } from "../../core/ids.ts";
import { type Database, type Library, type Transaction, transaction } from "../../core/library.ts";
import { driveOf } from "../drive/options.ts";
import { type Arrival, holdDocument, noSuchImport, QUIET_SECONDS } from "../imports/admission.ts";
import { nameOf } from "../imports/file-name.ts";
import { AWAITED, noteOmissions, stopAwaiting } from "../imports/omissions.ts";
import { undone } from "./expecting.ts";
import { formatOfHead, isAttachment, isChosen, mayBeWorkbookOfWorks } from "./reading/signs.ts";

// An entry may name any file that comes with its catalogue, and may close it. So those files are only stored, and nothing
// is made of them until all have arrived and the catalogues have been read.

export async function formatOfArrival(
  library: Library,
  file: Arrival,
  head: Buffer,
): Promise<CatalogueFormat | undefined> {
  const { importId, path } = file;
  const format = mayBeWorkbookOfWorks(path) ? await formatOfWorkbook(library, file) : formatOfHead(path, head);
  return format && !isAttachment(path, format, (await driveOf(library, importId))?.attachments) ? format : undefined;
}

async function formatOfWorkbook(library: Library, original: Arrival): Promise<CatalogueFormat | undefined> {
  const file = await library.storage.localFile(originalKey(original));
  return library.pool.run("recogniseWorkbook", { file, isChosen: isChosen(original.path) }).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  });
}

export function holdFile(library: Library, arrival: Arrival, format: CatalogueFormat | undefined): Promise<ImportItem> {
  return transaction(library, async (tx) => {
    await noteArrival(tx, arrival.importId, arrival.declared !== undefined);
    await stopAwaiting(tx, arrival.importId, [arrival]);
    return listAsHeld(tx.db, arrival, format);
  });
}

export async function listAsHeld(db: Database, arrival: Arrival, format?: CatalogueFormat): Promise<ImportItem> {
  const { importId, path, sha256, size } = arrival;
  const documentId = await holdDocument(db, { sha256, size }, nameOf(path));
  const kind = format ? ({ kind: "CATALOGUE", details: { format } } as const) : {};
  return db.importItem.create({ data: { importId, path, documentId, outcome: "HELD", ...kind } });
}

/** `arrivedAt` is the moment from which the package may be read. */
async function noteArrival(tx: Transaction, importId: string, isDeclared: boolean): Promise<void> {
  const quiet = isDeclared ? 0 : QUIET_SECONDS;
  const [noted] = await tx.db.$queryRaw<{ stage: string }[]>`
    INSERT INTO "Package" ("importId", stage, "arrivedAt")
    SELECT "Import".id, 'GATHERING', now() + make_interval(secs => ${quiet}::int) FROM "Import"
    JOIN "Collection" ON "Collection".id = "collectionId" WHERE "Import".id = ${importId} AND NOT deleted
    ON CONFLICT ("importId") DO UPDATE SET "arrivedAt" = excluded."arrivedAt",
      stage = CASE WHEN "Package".stage = 'IDLE' THEN 'GATHERING' ELSE "Package".stage END
    RETURNING stage::text`;
  if (!noted) noSuchImport();
  if (noted.stage === "UNDONE") throw undone();
  await tx.enqueue("catalogue", [{ importId }], { startAfter: quiet });
}

/** Keeps a package from being read while only some of a zip's files are there. If that is cut short, the zip is awaited. */
export async function whileUnpacking<Result>(
  library: Library,
  zip: { importId: string; path: string; declared?: string },
  unpack: () => Promise<Result>,
): Promise<Result> {
  const { importId, path } = zip;
  const id = ulid();
  const isAwaited = await library.db.omission.count({ where: { id: zip.declared ?? "", importId, awaited: true } });
  if (!isAwaited) await noteOmissions(library, importId, [{ id, path, ...AWAITED }]);
  const result = await unpack();
  await transaction(library, async (tx) => {
    await noteArrival(tx, importId, zip.declared !== undefined);
    await stopAwaiting(tx, importId, [zip, { declared: id }]);
  });
  return result;
}
