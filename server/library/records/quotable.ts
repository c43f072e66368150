import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { hiddenFrom } from "../fields/own-fields.ts";
import { extractionOf, textsOf, touchedFields, valuesOf } from "./model/draft.ts";

/**
 * Whether the caller may read a record's listings as they were printed. Visitors may not once its files are closed, or
 * once a person has cleared or replaced something that was read there, such as a telephone number, or it is internal.
 */
export async function mayQuoteListings(caller: Caller, record: RecordRow): Promise<boolean> {
  if (caller.role) return true;
  if (!record.filesPublic) return false;
  const touched = touchedFields(record);
  const hidden = await hiddenFrom(caller);
  if (touched.length + hidden.length === 0) return true;
  const sources = await caller.library.db.source.findMany({
    where: { recordId: record.id, kind: "LISTING" },
    select: { extraction: true },
  });
  if (sources.some((source) => hidden.some((field) => extractionOf(source).values[field]))) return false;
  return sources.every((source) =>
    touched.every((field) =>
      (extractionOf(source).values[field] ?? []).every(({ text }) => textsOf(valuesOf(record), field).includes(text)),
    ),
  );
}
