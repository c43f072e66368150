import type { RecordState } from "../generated/prisma/enums.ts";

/** What a bulk change does to each record. */
export type BulkAct =
  | { act: "decide"; state: Exclude<RecordState, "ACCEPTED"> }
  /** Unlike deciding, it passes over a withdrawn record. */
  | { act: "approve" }
  | { act: "undo"; changeSetId: string };

/** Each job's name and data. A job may run twice, so its data names things and carries no state. */
export interface Jobs {
  read: { documentId: string };
  classify: { documentId: string };
  extract: { documentId: string };
  /** Renders the title page before anyone asks for it. */
  cover: { documentId: string };
  /** The next range of a document's full text. */
  text: { documentId: string };
  /** One batch of a bulk change. */
  change: { changeSetId: string; batch: number; ids: string[]; act: BulkAct };
  /** The next batch of a collection whose visibility or threshold changed. */
  publish: { collectionId: string; changeSetId: string; after: string };
  index: Record<string, never>;
}

export type JobName = keyof Jobs;

/** Of the jobs with one key, at most one runs and one waits. Null where every job counts. */
export const JOB_KEYS: { [Name in JobName]: ((data: Jobs[Name]) => string) | null } = {
  read: ({ documentId }) => documentId,
  classify: null,
  extract: null,
  cover: null,
  text: null,
  change: null,
  publish: null,
  index: () => "index",
};

export const JOB_NAMES = Object.keys(JOB_KEYS) as JobName[];
