import type { BulkAct } from "../library/records/model/bulk-act.ts";

/** Each job's name and data. A job may run twice, so its data names things and carries no state. */
export interface Jobs {
  read: { documentId: string };
  classify: { documentId: string };
  extract: { documentId: string };
  /** Renders the title page before anyone asks for it. */
  cover: { documentId: string };
  /** The next range of a document's full text. */
  text: { documentId: string };
  /** Relearns a class's template, and reads again the documents that were read with another. */
  teach: { classId: string };
  /** The next few documents of a re-reading. */
  reread: { rereadingId: string };
  /** An import's saved pages. */
  rearrange: { importId: string };
  /** The files of drives that wait for their records. */
  place: { collectionId: string };
  /** The next spell of an import's catalogues. */
  catalogue: { importId: string };
  fetch: { itemId: string };
  /** The next page of a harvest. */
  harvest: { harvestId: string };
  /** One batch of a bulk change. */
  change: { changeSetId: string; batch: number; ids: string[]; act: BulkAct };
  /** The next batch of a collection that was changed, deleted or restored. */
  publish: { collectionId: string; changeSetId: string; after: string };
  /** The next batch of the records that the changed definition of a field bears on. */
  refield: { name: string };
  /** The next batch of a deleted collection whose days have passed. Only the first is not `isBegun`. */
  purge: { collectionId: string; isBegun?: true };
  /** A file of a deposit. */
  examine: { fileId: string };
  /** The letters that are due. */
  mail: object;
  index: object;
  passages: object;
}

export type JobName = keyof Jobs;

/** A higher priority goes first. It is 0 unless told. */
export type Job<Name extends JobName> = Jobs[Name] & { priority?: number };

/** The priority of what somebody is watching. */
export const URGENT = 1;

/** Of the jobs with one key, at most one runs and one waits. Null where every job counts. */
export const JOB_KEYS: { [Name in JobName]: ((data: Jobs[Name]) => string) | null } = {
  read: ({ documentId }) => documentId,
  classify: null,
  extract: null,
  cover: null,
  text: null,
  teach: ({ classId }) => classId,
  reread: ({ rereadingId }) => rereadingId,
  rearrange: ({ importId }) => importId,
  place: ({ collectionId }) => collectionId,
  catalogue: ({ importId }) => importId,
  fetch: null,
  harvest: ({ harvestId }) => harvestId,
  change: null,
  publish: null,
  refield: ({ name }) => name,
  purge: ({ collectionId }) => collectionId,
  examine: null,
  mail: () => "mail",
  index: () => "index",
  passages: () => "passages",
};

export const JOB_NAMES = Object.keys(JOB_KEYS) as JobName[];

/** Work that nobody waits for: records can be found before it is done. */
export const BACKGROUND_JOBS: readonly JobName[] = ["cover", "text", "passages"];
