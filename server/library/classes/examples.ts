import pMap from "p-map";
import type { Example } from "../../../extraction/teaching/example.ts";
import type { Texts } from "../../../extraction/templates/preview.ts";
import { isOntologyField } from "../../../extraction/values/model.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import { layoutOf } from "../layouts.ts";
import type { Library } from "../library.ts";
import { allTexts, extractionOf, textsOf, valuesOf } from "../records/draft.ts";

/** A record with a PDF, and fields that a person verified. */
export interface Verified {
  recordId: string;
  classId: string | null;
  document: Prisma.DocumentGetPayload<object>;
  verified: Texts;
  /** What Recto last read from the document. */
  read: Texts;
}

/** The latest first. */
export async function verifiedRecords(
  library: Library,
  where: Prisma.RecordWhereInput,
  limit: number,
): Promise<Verified[]> {
  const records = await library.db.record.findMany({
    where: { ...where, verified: { isEmpty: false }, mergedIntoId: null, sources: { some: { kind: "FILE" } } },
    include: { sources: { where: { kind: "FILE" }, include: { document: true }, orderBy: { id: "asc" }, take: 1 } },
    orderBy: [{ updatedAt: "desc" }, { id: "desc" }],
    take: limit,
  });
  return records.map((record) => {
    const fields = record.verified.filter((field) => !isOntologyField(field));
    const [source] = record.sources;
    return {
      recordId: record.id,
      classId: record.classId,
      document: source!.document!,
      verified: Object.fromEntries(fields.map((field) => [field, textsOf(valuesOf(record), field)])),
      read: allTexts(extractionOf(source!).values),
    };
  });
}

export function examplesOf(library: Library, records: Verified[]): Promise<Example[]> {
  return pMap(
    records,
    async ({ document, verified }) => ({
      name: document.name,
      layout: await layoutOf(library, document),
      values: verified,
    }),
    { concurrency: 8 },
  );
}

/** A template is scored on at most this many of its class's records. */
export const MOST_SCORED = 40;
