import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { compact } from "es-toolkit";
import { InputError } from "../../../../extraction/input-error.ts";
import { isNamedAsZip, looksLikePage } from "../../../../extraction/reading/file-kinds.ts";
import { passingOverOnDrive } from "../../../../extraction/reading/passing-over-drives.ts";
import { storableText } from "../../../database/storable.ts";
import type { ImportItem } from "../../../generated/prisma/client.ts";
import { type Bytes, limited, type OriginalWithHead, storeOriginal } from "../../../storage/originals.ts";
import { withScratchFile } from "../../../storage/storage.ts";
import { type Allowance, allowanceFor, DEEPEST_ZIP, withZip, type ZipEntry } from "../../../storage/zip.ts";
import { type Library, transaction } from "../../core/library.ts";
import { formatOfArrival, holdFile, whileUnpacking } from "../catalogues/holding.ts";
import { holdsCatalogue } from "../catalogues/reading/signs.ts";
import { holdDriveFile } from "../drive/holding.ts";
import { driveOf } from "../drive/options.ts";
import { admissionOf, admitPage, QUIET_SECONDS, standingImport } from "./admission.ts";
import { noteOmissions, stopAwaiting } from "./omissions.ts";
import { failureOf } from "./outcomes.ts";

export interface Upload {
  importId: string;
  /** The file's name, with any folders. It is only ever a label. */
  path: string;
  bytes: Bytes;
  /** The id that `declareFiles` gave it. */
  declared?: string;
  /** It came with a catalogue, which may name it. */
  held?: boolean;
}

/** The zips around a file. */
interface Nesting {
  depth: number;
  allowance?: Allowance;
  /** The innermost has a catalogue. A zip beside that may be an entry's file, and so is not opened. */
  isPackage?: boolean;
}

/** Sends on a file that was held, and that no entry has taken. `declared` is the row that has held it. */
export async function addReleased(
  library: Library,
  { bytes, ...file }: Upload,
  stored: OriginalWithHead,
): Promise<void> {
  if (isNamedAsZip(file.path)) await addOutermostZip(library, { ...file, bytes, held: true });
  else await addStored(library, file, stored);
}

export async function addOutermostZip(library: Library, file: Upload): Promise<ImportItem[]> {
  const items = await addZip(library, file, { depth: 0 });
  if (file.declared) await transaction(library, (tx) => stopAwaiting(tx, file.importId, [file]));
  return items;
}

function addZip(library: Library, zip: Upload, around: Nesting): Promise<ImportItem[]> {
  return withScratchFile(library.scratch, async (file) => {
    await pipeline(limited(zip.bytes), createWriteStream(file));
    const nesting = { depth: around.depth + 1, allowance: around.allowance ?? (await allowanceFor(file)) };
    return withZip(file, nesting.allowance, async (entries) => {
      if (entries.length === 0) throw new InputError("EMPTY_FILE", "The zip file holds no files.");
      const files = entries.map(({ name, bytes }) => ({ path: `${zip.path}/${name}`, bytes }));
      const isPackage = await holdsCatalogue(files);
      if (!isPackage && !zip.held) return addEntries(library, zip, entries, nesting);
      return whileUnpacking(library, zip, () =>
        addEntries(library, { ...zip, held: true }, entries, { ...nesting, isPackage }),
      );
    }).catch((error: unknown) => listAsFailed(library, zip, error));
  });
}

/** Adds the files of a zip or a portfolio. One that is refused costs only itself. */
export async function addEntries(
  library: Library,
  { importId, path, held }: Pick<Upload, "importId" | "path" | "held">,
  entries: ZipEntry[],
  nesting: Nesting = { depth: 0 },
): Promise<ImportItem[]> {
  const files = entries.map(({ name, bytes }) => ({ importId, path: storableText(`${path}/${name}`), bytes, held }));
  // The bytes are here already, so they say what a file is, whatever its extension.
  const omissions = passingOverOnDrive(
    files.map((file) => file.path),
    await driveOf(library, importId),
  ).map((one) => (one?.code === "OTHER_KIND" ? undefined : one));
  await noteOmissions(library, importId, compact(omissions));
  const add = async (file: Upload): Promise<ImportItem[]> => {
    if (!isNamedAsZip(file.path) || nesting.isPackage) return [await addOne(library, file)];
    if (nesting.depth < DEEPEST_ZIP) return addZip(library, file, nesting);
    throw new InputError("TOO_DEEP", `Zips in zips are opened only ${DEEPEST_ZIP} deep. Import this one by itself.`);
  };
  const items: ImportItem[][] = [];
  for (const file of files.filter((_, at) => !omissions[at]))
    items.push(await add(file).catch((error: unknown) => listAsFailed(library, file, error)));
  return items.flat();
}

async function listAsFailed(library: Library, { importId, path }: Upload, error: unknown): Promise<ImportItem[]> {
  if (!(error instanceof InputError)) throw error;
  return [await library.db.importItem.create({ data: { importId, path, ...failureOf(library, error) } })];
}

export async function addOne(library: Library, { bytes, ...file }: Upload): Promise<ImportItem> {
  const { head, ...original } = await storeOriginal(library, bytes);
  const format = await formatOfArrival(library, { ...file, ...original }, head);
  if (format || file.held) return holdFile(library, { ...file, ...original }, format);
  return addStored(library, file, { ...original, head });
}

async function addStored(
  library: Library,
  file: Omit<Upload, "bytes">,
  { head, ...original }: OriginalWithHead,
): Promise<ImportItem> {
  const { importId, path } = file;
  const held = await holdDriveFile(library, { ...file, ...original }, head);
  if (held) return held;
  if (!looksLikePage(path, head)) return admissionOf(library).load({ ...file, ...original });
  return transaction(library, async (tx) => {
    await standingImport(tx.db, importId);
    await stopAwaiting(tx, importId, [file]);
    await tx.enqueue("rearrange", [{ importId }], { startAfter: QUIET_SECONDS });
    return tx.db.importItem.create({
      data: { importId, path, kind: "PAGE", documentId: await admitPage(tx, path, original) },
    });
  });
}
