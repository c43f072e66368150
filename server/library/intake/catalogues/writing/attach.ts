import { uniq } from "es-toolkit";
import pMap from "p-map";
import { InputError } from "../../../../../extraction/input-error.ts";
import { LAYOUT_VERSION, SIGNATURE_VERSION } from "../../../../../extraction/versions.ts";
import { storableText } from "../../../../database/storable.ts";
import { type OriginalWithHead, withHead } from "../../../../storage/originals.ts";
import type { Library, Transaction } from "../../../core/library.ts";
import { admit, examine, type Examined } from "../../../files/admit.ts";
import { checkedLabel, checkedName } from "../../../files/given.ts";
import { makeSource } from "../../../files/read-main.ts";
import type { BroughtFile, ListedEntry } from "../model.ts";
import type { EntryFile } from "./entry-files.ts";

/** A file of the package that an entry names, once it has been looked at. */
export interface Attachment {
  documentId: string;
  /** Its rows in the import: several, if it was sent more than once. */
  itemIds: string[];
  /** Why no record can have it. */
  examined: Examined | InputError;
  /** Its layout has only now been made, and so is the present reader's. */
  isFresh: boolean;
}

type UsableAttachment = Attachment & { examined: Examined };

/** By path. PDFs and scans are read here, before any record has them, so that a stamped one is never open. */
export async function examineFiles(
  library: Library,
  importId: string,
  entries: ListedEntry[],
): Promise<Map<string, Attachment>> {
  const paths = uniq(entries.flatMap(({ files }) => files.flatMap((file) => ("path" in file ? file.path : []))));
  if (paths.length === 0) return new Map();
  const items = await library.db.importItem.findMany({
    where: { importId, path: { in: paths }, kind: { not: "ENTRY" }, documentId: { not: null } },
    include: { document: true },
    orderBy: { id: "desc" },
  });
  async function look(path: string): Promise<[string, Attachment][]> {
    const document = items.find((item) => item.path === path)?.document;
    if (!document) return [];
    const documentId = document.id;
    const itemIds = items.filter((item) => item.path === path && item.documentId === documentId).map(({ id }) => id);
    const examined = await examineOrRefuse(library, path, await withHead(library.storage, document));
    return [[path, { documentId, itemIds, examined, isFresh: document.pageCount === null }]];
  }
  return new Map((await pMap(paths, look, { concurrency: library.settings.processes })).flat());
}

async function examineOrRefuse(
  library: Library,
  path: string,
  stored: OriginalWithHead,
): Promise<Examined | InputError> {
  try {
    return await examine(library, checkedName(path), stored);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

const isUsable = (attachment: Attachment): attachment is UsableAttachment =>
  !(attachment.examined instanceof InputError);

/** The file of the package that an entry names, unless there is none or no record can have it. */
export function attachmentFor(
  file: ListedEntry["files"][number],
  attachments: Map<string, Attachment>,
): UsableAttachment | undefined {
  const attachment = "path" in file ? attachments.get(file.path) : undefined;
  return attachment && isUsable(attachment) ? attachment : undefined;
}

const LONGEST_LABEL = 300;

export interface FilePlan {
  files: EntryFile[];
  main: UsableAttachment | undefined;
  /** Those that it names and will not have. */
  lacking: ListedEntry["files"];
  /** Too long to be labels. */
  descriptions: string[];
}

/** The files that an entry's record is to have: those that came now, and those that an earlier export brought. */
export function planFiles(entry: ListedEntry, attachments: Map<string, Attachment>, earlier: BroughtFile[]): FilePlan {
  const plan: FilePlan = { files: [], main: undefined, lacking: [], descriptions: [] };
  const arrived: (UsableAttachment & { isMain: boolean })[] = [];
  for (const file of entry.files) {
    const attachment = attachmentFor(file, attachments);
    const location = storableText(file.location);
    const documentId = (attachment ?? earlier.find((one) => one.location === location))?.documentId;
    const { label: description = "" } = file;
    const isLong = description.length > LONGEST_LABEL;
    if (isLong) plan.descriptions.push(description);
    if (attachment) arrived.push({ ...attachment, isMain: file.main === true });
    if (!documentId) plan.lacking.push(file);
    if (!documentId) continue;
    const access = file.access ?? entry.access;
    const twin = plan.files.find((one) => one.documentId === documentId);
    // The same bytes under two names are one file, and closed if either is.
    if (twin)
      twin.access = access && access.access !== "open" && twin.access?.access !== "members" ? access : twin.access;
    else {
      const label = isLong ? undefined : checkedLabel(description);
      plan.files.push({ location, documentId, access, label, entry: attachment?.examined.entry });
    }
  }
  // An export with fewer files, or none, still speaks of the access to all of them.
  for (const file of earlier)
    if (!plan.files.some(({ location, documentId }) => location === file.location || documentId === file.documentId))
      plan.files.push({ ...file, ...(entry.access && entry.access.access !== "open" && { access: entry.access }) });
  const isWhole = arrived.length >= plan.files.length;
  const likeliest = arrived.find(({ examined }) => examined.reading) ?? arrived[0];
  return { ...plan, main: arrived.find(({ isMain }) => isMain) ?? (isWhole ? likeliest : undefined) };
}

/** Has the files' text read. In the order in which every writer takes documents. */
export async function admitAttachments(tx: Transaction, attachments: Attachment[]): Promise<void> {
  const examined = attachments.filter(isUsable).map((attachment) => attachment.examined);
  for (const one of examined.toSorted((a, b) => a.sha256.localeCompare(b.sha256))) await admit(tx, one);
}

/** Makes a main file a source of its record. It goes into a class as an imported one does, and without being read again. */
export async function makeMainSource(tx: Transaction, recordId: string, attachment: UsableAttachment): Promise<void> {
  const { documentId, isFresh } = attachment;
  const { reading } = attachment.examined;
  if (!reading) return;
  const versions = { layoutVersion: LAYOUT_VERSION, signatureVersion: SIGNATURE_VERSION, readerVersion: null };
  const { count } = await tx.db.document.updateMany({
    where: { id: documentId, state: "ATTACHED" },
    data: { state: "WAITING", titlePage: reading.titlePage, ...(isFresh && versions) },
  });
  if (count > 0) await tx.enqueue(isFresh ? "classify" : "read", [{ documentId }]);
  await makeSource(tx, { recordId, documentId }, reading);
}
