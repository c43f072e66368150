import type { LinkedTitles } from "../library/records/links.ts";
import type { PublishedRecord } from "../library/records/model/published.ts";

/** A record as every format sees it. */
export interface Item extends PublishedRecord, LinkedTitles {
  id: string;
}

export interface Exported extends Item {
  version: number;
  state: string;
  collection: string;
  /** Of the files that the caller may have, closed ones too. */
  fileNames: string[];
}

export const recordUrl = (origin: string, id: string): string => `${origin}/records/${id}`;
export const fileUrl = (origin: string, id: string): string => `${origin}/files/${id}`;
