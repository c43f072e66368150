/** The version of the archive's own layout. The rows in it are versioned by the migrations that its manifest lists. */
export const ARCHIVE_FORMAT = 1;

export interface Manifest {
  format: number;
  createdAt: string;
  migrations: string[];
}

/** An archive's last entry, so that one that was cut short shows by lacking it. */
export interface Closing {
  checksums: Record<string, string>;
  /** How many entries hold one. */
  originals: number;
  /** The hashes of those that were missing or altered in the library. */
  damaged?: string[];
}

/**
 * The tables of an archive, each after those that it refers to, with the columns by which it is read in order.
 * Left out are sessions, invitations, unsent mail, and whatever only says where the files are or how far the search index has got.
 */
export const TABLES: Record<string, string[]> = {
  Identity: ["id"],
  User: ["id"],
  Account: ["id"],
  ApiToken: ["id"],
  OwnField: ["name"],
  Collection: ["id"],
  Group: ["id"],
  Membership: ["groupId", "userId"],
  Grant: ["id"],
  Class: ["id"],
  Template: ["id"],
  OntologyVersion: ["name", "version"],
  ChunkDecision: ["ontology", "hash"],
  Document: ["id"],
  ClassEntry: ["documentId"],
  ClassKey: ["key", "documentId"],
  WatchedFolder: ["id"],
  WatchedFile: ["watchId", "key"],
  Import: ["id"],
  Package: ["importId"],
  Omission: ["id"],
  Listing: ["id"],
  Harvest: ["id"],
  Record: ["id"],
  StaleWords: ["recordId"],
  Redirect: ["id"],
  OldAddress: ["path", "recordId"],
  Source: ["id"],
  EntryKey: ["collectionId", "key", "sourceId"],
  ImportItem: ["id"],
  FileStanding: ["recordId", "documentId"],
  Term: ["recordId", "field", "key"],
  TermCount: ["field", "key", "text", "collectionId", "published"],
  DistinctPair: ["firstId", "secondId"],
  ChangeSet: ["id"],
  Change: ["id"],
  ReplacedReading: ["changeSetId", "sourceId"],
  Rereading: ["id"],
  RereadingFailure: ["rereadingId", "documentId"],
  Publication: ["recordId"],
  Deposit: ["id"],
  DepositFile: ["id"],
  Appearance: ["id"],
  OwnPage: ["slug"],
  UsageCount: ["recordId", "month", "collectionId"],
  RecordList: ["id"],
  ListEntry: ["listId", "recordId"],
  SavedSearch: ["id"],
};

export const LEFT_OUT = [
  "Session",
  "Verification",
  "Invitation",
  "Letter",
  "Visit",
  "RecentUse",
  "StaleRecord",
  "StaleText",
  "SearchIndex",
  "WordPairs",
  "StorageMark",
  "DiscardedOriginal",
];

/** Unfinished work travels too, under this name. */
export const JOBS = "jobs";
