import type {
  CatalogueEntry,
  CatalogueFormat,
  FailedEntry,
  NamedFile,
  StatedAccess,
} from "../../../../extraction/catalogues/model.ts";
import type { Extraction } from "../../../../extraction/values/model.ts";

// A package is the catalogues of an import, with all the files that came beside them.

/** A file of a package that is a catalogue. */
export interface Catalogue {
  /** That of its row in the import. */
  id: string;
  path: string;
  format: CatalogueFormat;
}

export type Absence = "MISSING_FILE" | "AMBIGUOUS_FILE" | "REMOTE_FILE";

/** The file of the package that a location stands for, or why there is none. */
export type Match = { path: string } | { absence: Absence };

/** A line of a package's list of entries. */
export type ListedEntry = Omit<CatalogueEntry, "files"> & { from: Catalogue; files: (NamedFile & Match)[] };
export type ListedFailure = FailedEntry & { from: Catalogue };
export type ListedLine = ListedEntry | ListedFailure;

/** What an entry did to its record. It "joined" one that had been made of its file alone, or by a harvest. */
export type EntryEffect = "new" | "joined" | "updated" | "unchanged";

/** What a row of an import has under `details`. */
export interface ItemDetails {
  /** Of a catalogue. */
  format?: CatalogueFormat;
  /** Of an entry. */
  number?: number;
  line?: number;
  title?: string;
  effect?: EntryEffect;
  hidden?: CatalogueEntry["hidden"];
  /** Of a held file that must not go the usual way if no entry takes it. */
  fate?: HeldFate;
  /** Of a file that got a record of its own: the import's undo has dealt with that. */
  undone?: true;
}

/** A "part" of a catalogue has been read with it. The others are passed over, under these codes. */
export type HeldFate = "part" | "NOT_IN_ITEM" | "MAY_BE_NAMED" | "CATALOGUE_UNREAD";

export const detailsOfItem = ({ details }: { details: unknown }): ItemDetails => (details ?? {}) as ItemDetails;

/** A file that an entry has brought. */
export interface BroughtFile {
  location: string;
  documentId: string;
  access?: StatedAccess;
}

/** What a catalogue's source holds. The rest stands beside the values, so that an undo puts all of it back. */
export interface EntryReading extends Extraction {
  entry: {
    /** What has no field, and was neither mapped nor left out. Only members see it. */
    kept: Record<string, string[]>;
    files: BroughtFile[];
    hidden?: CatalogueEntry["hidden"];
  };
}

export interface Leftover {
  name: string;
  /** Of the entries that have it. */
  count: number;
  samples: string[];
}

/** What a package holds, before anything is written. */
export interface PackagePreview {
  /** By format, with the path of the first. */
  catalogues: { format: CatalogueFormat; path: string; count: number }[];
  /** With the failed. */
  entries: number;
  failed: number;
  /** Those that the collection has a record for. */
  known: number;
  hidden: number;
  files: number;
  closedFiles: number;
  missingFiles: number;
  /** Those that no entry names, and that go the usual way. */
  otherFiles: number;
  /** The first few, of entries and of whole catalogues. */
  failures: { path: string; number?: number; line?: number; message: string }[];
  /** The commonest first. */
  leftovers: Leftover[];
}
