import type { Settings } from "meilisearch";
import type { Prisma } from "../generated/prisma/client.ts";
import { allTexts, valuesOf } from "../library/records/draft.ts";
import { isPublic } from "../library/visibility.ts";

export interface IndexDefinition {
  uid: string;
  /** Raise it when the shape of the index's documents changes, and every library rebuilds. */
  version: number;
  settings: Settings;
}

export const RECORD_INDEX: IndexDefinition = {
  uid: "recto-records",
  version: 1,
  settings: {
    searchableAttributes: ["title", "identifier", "creator", "subject", "publisher", "abstract", "other", "fileNames"],
    filterableAttributes: ["id", "public", "collection"],
    displayedAttributes: ["id"],
    pagination: { maxTotalHits: 10_000_000 },
  },
};

export const INDEXED_PARTS = {
  collection: true,
  sources: { select: { document: { select: { name: true } } } },
} as const;

export function indexedRecord(record: Prisma.RecordGetPayload<{ include: typeof INDEXED_PARTS }>): object {
  const { title, identifier, creator, subject, publisher, abstract, ...other } = allTexts(valuesOf(record));
  return {
    id: record.id,
    public: isPublic(record, record.collection),
    collection: record.collection.slug,
    title,
    identifier,
    creator,
    subject,
    publisher,
    abstract,
    other: Object.values(other).flat(),
    fileNames: record.sources.flatMap((source) => source.document?.name ?? []),
  };
}
