import { lookup } from "mime-types";
import { InputError } from "../../../extraction/input-error.ts";
import { looksLikePage } from "../../../extraction/reading/file-kinds.ts";
import { isNamedAsOffice, isNamedAsText } from "../../../extraction/reading/office/kinds.ts";
import { mediaTypeOf } from "../../../extraction/reading/original.ts";
import type { Original } from "../../storage/originals.ts";
import { ulid } from "../core/ids.ts";
import type { Library, Transaction } from "../core/library.ts";
import type { Readable } from "../documents/layouts.ts";
import type { FileEntry } from "./model.ts";
import { type FileReading, readFile } from "./read-main.ts";

/** Stored bytes, and what they turned out to be. */
export interface Examined extends Original {
  entry: FileEntry;
  reading?: FileReading;
}

export const UNKNOWN_TYPE = "application/octet-stream";
/** These are told by their bytes, and never by a name. */
const READABLE_TYPES = /^(?:application\/pdf|image\/(?:png|jpeg|tiff))$/;
const NOT_YET_READ = { mediaType: null, laidOut: false, titlePage: null, titlePageChosen: false };

/** With whatever the library knows of the same bytes, such as a title page that a person chose. */
async function readAsKnown(library: Library, file: Readable): Promise<FileReading> {
  const known = await library.db.document.findUnique({ where: { sha256: file.sha256 } });
  return readFile(library, { ...file, ...known, name: file.name });
}

/** A PDF, a scan or an office document is read before any record has it, so that a stamped one is never open, not even for a moment. */
export async function examine(
  library: Library,
  name: string,
  { head, ...original }: Original & { head: Buffer },
  read: (library: Library, file: Readable) => Promise<FileReading> = readAsKnown,
): Promise<Examined> {
  if (original.size === 0) throw new InputError("EMPTY_FILE", "The file is empty.");
  const named = (name.includes(".") && lookup(name)) || UNKNOWN_TYPE;
  const evident = looksLikePage(name, head) ? undefined : mediaTypeOf(head);
  const mediaType = evident ?? (READABLE_TYPES.test(named) ? UNKNOWN_TYPE : named);
  const isDocument = evident !== undefined || isNamedAsOffice(name);
  if (!isDocument && !isNamedAsText(name)) return { ...original, entry: { name, mediaType } };
  try {
    const reading = await read(library, { ...original, ...NOT_YET_READ, name });
    const { restriction } = reading.extraction;
    return { ...original, reading, entry: { name, mediaType: reading.mediaType, restriction } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A `.txt` that is too long or not text at all holds data, and is kept as any data file is.
    const isData = !isDocument && ["TOO_LARGE", "NOT_A_DOCUMENT", "EMPTY_FILE"].includes(error.code);
    return { ...original, entry: { name, mediaType, ...(!isData && { unread: error.code }) } };
  }
}

/** Makes a document of an added file, unless it is one already, and has its text read. Gives its id. */
export async function admit(tx: Transaction, { sha256, size, entry, reading }: Examined): Promise<string> {
  const { mediaType = null, pageCount = null, laidOut = false } = reading ?? {};
  // Even where it exists the row is written, and so locked against its removal with a collection.
  const [{ id }] = await tx.db.$queryRaw<[{ id: string }]>`
    INSERT INTO "Document" (id, sha256, size, name, state, "mediaType", "pageCount", "laidOut")
    VALUES (${ulid()}, ${sha256}, ${size}, ${entry.name}, 'ATTACHED', ${mediaType}, ${pageCount}, ${laidOut})
    ON CONFLICT (sha256) DO UPDATE SET
      state = CASE WHEN "Document".state = 'FAILED' AND excluded."pageCount" IS NOT NULL THEN 'ATTACHED' ELSE "Document".state END,
      "mediaType" = coalesce("Document"."mediaType", excluded."mediaType"),
      "laidOut" = CASE WHEN "Document"."pageCount" IS NULL THEN excluded."laidOut" ELSE "Document"."laidOut" END,
      "pageCount" = coalesce("Document"."pageCount", excluded."pageCount")
    RETURNING id`;
  if (reading) await tx.enqueue("text", [{ documentId: id }]);
  return id;
}

/** Leaves refused bytes to the sweep, which spares them if a document has them. */
export async function discard(library: Library, { sha256 }: Original): Promise<void> {
  await library.writes.pass(() => library.db.discardedOriginal.createMany({ data: { sha256 }, skipDuplicates: true }));
}
