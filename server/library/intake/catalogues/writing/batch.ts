import type { Import } from "../../../../generated/prisma/client.ts";
import type { KnownEntry } from "../keys.ts";
import type { Mapping } from "../mapping.ts";
import type { EntryEffect, EntryReading, ListedEntry, ListedLine } from "../model.ts";
import type { Attachment, FilePlan } from "./attach.ts";

export interface EntryBatch {
  batch: Pick<Import, "id" | "collectionId">;
  mapping: Mapping;
  /** At most `WRITE_BATCH`, and no two with one key. */
  lines: ListedLine[];
  attachments: Map<string, Attachment>;
  /** The transaction has taken it. */
  turn: number;
}

/** An entry, with what is to become of it. */
export interface PlannedEntry {
  entry: ListedEntry;
  plan: FilePlan;
  reading: EntryReading;
  known: KnownEntry | undefined;
  sourceId: string;
  recordId: string;
  /** No record is there for it yet. */
  founds: boolean;
  effect: EntryEffect;
}
