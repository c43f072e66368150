import type { RecordState } from "../../../generated/prisma/enums.ts";

export type Decision = Exclude<RecordState, "ACCEPTED">;

/** A change to one field, or to the collection, of many records. */
export type Operation =
  | { kind: "set" | "add" | "remove"; field: string; values: string[] }
  /** Part of a value. */
  | { kind: "replace"; field: string; find: string; with: string }
  /** Whole values, such as the variants of a name. */
  | { kind: "unify"; field: string; values: string[]; with: string }
  | { kind: "move"; collectionId: string };

/** What a bulk change does to each record. */
export type BulkAct =
  | { act: "decide"; state: Decision }
  /** Unlike deciding, it skips a record that a person withdrew or sent to review. The `wrong` ones are sent there. */
  | { act: "approve"; wrong?: string[] }
  | { act: "operate"; operation: Operation; person: string }
  /** Each record has values of its own, and the version that they were compared with. They teach unless told. */
  | {
      act: "fill";
      rows: Record<string, { version: number; fields: Record<string, string[]> }>;
      person: string;
      teach?: boolean;
      /** The records whose classes reach further than the person does. */
      untaught?: string[];
    }
  /** Brings one field up to date with its sources and their class's constants. */
  | { act: "resolve"; field: string }
  | { act: "unimport"; importId: string }
  /** An older release may have queued an undo as "restore". */
  | { act: "undo" | "restore"; changeSetId: string };
