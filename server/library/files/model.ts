import type { Document, Source } from "../../generated/prisma/client.ts";

/** What keeps a file from visitors. An embargo's days are in ISO 8601, and `until` is the first on which it is open. */
export type Closure = { access: "members" } | { access: "embargoed"; since: string; until: string };

export const MEMBERS: Closure = { access: "members" };

/** What a record says of one of its files. */
export interface FileEntry {
  name: string;
  mediaType: string | null;
  label?: string;
  /** An embargo stays here when it has ended, so that its end is no change for an undo to heed. */
  closed?: Closure;
  /** The turn in which a person added it. A file that was imported has none. */
  added?: number;
  /** It is kept only for an undo. */
  removed?: true;
  /** The restriction stamp that was found on it when it was added, as printed. */
  restriction?: string;
  /** The code of the failure, if it is a PDF or a scan that could not be read. */
  unread?: string;
}

/**
 * What people have decided about a record's files, each known by the id of its document. An imported file is among them
 * through its source, and has no entry until there is something to say of it.
 */
export interface Arrangement {
  main?: string;
  /** Those that it does not name come last, as they arrived. */
  order?: string[];
  entries?: Partial<Record<string, FileEntry>>;
}

/** The parts of a record that say who may have its files. */
export interface Filed {
  files: unknown;
  filesPublic: boolean;
  closedSources: string[];
}

export type FileSource = Pick<Source, "id" | "kind"> & { document: Pick<Document, "id" | "name" | "mediaType"> | null };

export interface ListedFile {
  /** That of its document. */
  id: string;
  entry: FileEntry;
  main: boolean;
  /** If it has been read for this record. */
  sourceId: string | undefined;
  closedByMerge: boolean;
}

export const arrangementOf = ({ files }: { files: unknown }): Arrangement => files as Arrangement;

export const entriesOf = ({ entries = {} }: Arrangement): [string, FileEntry][] =>
  Object.entries(entries as Record<string, FileEntry>);

export function withEntry(files: Arrangement, id: string, entry: FileEntry | undefined): Arrangement {
  const { [id]: _replaced, ...others } = files.entries ?? {};
  return { ...files, entries: entry ? { ...others, [id]: entry } : others };
}

/** A record's files, in order. Until a person or a merge has chosen, the main one is the first that came. */
export function filesOf(record: Omit<Filed, "filesPublic">, sources: readonly FileSource[]): ListedFile[] {
  const arrangement = arrangementOf(record);
  const { order = [] } = arrangement;
  const read = sources
    .toSorted(byId)
    .flatMap(({ id, kind, document }) => (kind === "FILE" && document ? { sourceId: id, document } : []));
  const imported = read.map(({ document: { id, name, mediaType } }): [string, FileEntry] => [id, { name, mediaType }]);
  // An entry takes the place of what the document says, and leaves the file where it came.
  const arrived = Array.from(new Map([...imported, ...entriesOf(arrangement)]), ([id, entry]) => {
    const sourceId = read.find(({ document }) => document.id === id)?.sourceId;
    return { id, entry, sourceId, closedByMerge: record.closedSources.includes(sourceId ?? "") };
  })
    .filter(({ entry }) => !entry.removed)
    .toSorted((a, b) => (a.entry.added ?? 0) - (b.entry.added ?? 0));
  const main =
    arrived.find(({ id }) => id === arrangement.main) ?? arrived.find((file) => !file.closedByMerge) ?? arrived[0];
  const places = new Map(order.map((id, at) => [id, at]));
  const placeOf = ({ id }: { id: string }): number => places.get(id) ?? order.length;
  return arrived.map((file) => ({ ...file, main: file === main })).toSorted((a, b) => placeOf(a) - placeOf(b));
}

const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);

export const mainFirst = (files: ListedFile[]): ListedFile[] =>
  files.toSorted((a, b) => Number(b.main) - Number(a.main));

/** The source of a record's main file, if that has been read. */
export function mainSourceOf<Item extends FileSource>(
  record: Omit<Filed, "filesPublic">,
  sources: readonly Item[],
): Item | undefined {
  const sourceId = filesOf(record, sources).find(({ main }) => main)?.sourceId;
  return sources.find(({ id }) => id === sourceId);
}

type OfDocument = Pick<Source, "kind" | "documentId">;

/** What a record says of the file that a source was read from, if anything. */
export const entryOfSource = ({ entries }: Arrangement, { kind, documentId }: OfDocument): FileEntry | undefined =>
  kind === "FILE" && documentId !== null ? entries?.[documentId] : undefined;

export const isRemoved = (files: Arrangement, source: OfDocument): boolean =>
  entryOfSource(files, source)?.removed === true;

/** Of a record's files, only the main one. Those that an older release merged all go on doing so until one is chosen. */
export function givesValues(files: Arrangement, source: OfDocument): boolean {
  if (source.kind !== "FILE") return true;
  if (isRemoved(files, source)) return false;
  return files.main ? files.main === source.documentId : !entryOfSource(files, source)?.added;
}

/** The same bytes may first have come to another record, under a name that is not for those who see this one. */
export function withOwnName<Item extends FileSource>({ entries }: Arrangement, source: Item): Item {
  const name = source.kind === "FILE" && entries?.[source.document?.id ?? ""]?.name;
  return name ? { ...source, document: { ...source.document, name } } : source;
}
