import { LINK_FIELDS } from "../../../../extraction/values/fields.ts";
import { permit } from "../../access/permissions.ts";
import { shutTo } from "../../access/rules.ts";
import { seenDocuments } from "../../access/twins.ts";
import { visibleRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { textsOf, valuesOf } from "../model/draft.ts";

/** The settings and fields of a record that history holds as ids. */
export const NAMED_SETTINGS: string[] = [
  "collectionId",
  "mergedIntoId",
  "closedSources",
  "mainFile",
  "fileOrder",
  ...LINK_FIELDS,
];

/** What people call these collections, sources and records. One that has been removed keeps its id. */
export async function namesOf(caller: Caller, ids: string[]): Promise<string[]> {
  permit(caller, "read the catalogue's workings");
  const rows = await caller.library.db.$queryRaw<{ id: string; name: string | null }[]>`
    SELECT id, name FROM "Collection" WHERE id = ANY(${ids}) AND id <> ALL(${shutTo(caller)}::text[])
    UNION ALL
    SELECT "Source".id, coalesce(
      "Listing".address, files #>> ARRAY['entries', "Document".id, 'name'], "Document".name, "Source".details ->> 'url'
    ) FROM "Source" JOIN "Record" ON "Record".id = "recordId"
    LEFT JOIN "Listing" ON "Listing".id = "listingId" LEFT JOIN "Document" ON "Document".id = "Source"."documentId"
    WHERE "Source".id = ANY(${ids})`;
  const records = await caller.library.db.record.findMany({
    where: { AND: [{ id: { in: ids } }, visibleRecords(caller)] },
    select: { id: true, values: true },
  });
  const documents = await caller.library.db.document.findMany({ where: { id: { in: ids } } });
  const named = [
    ...rows,
    ...(await seenDocuments(caller, documents)),
    ...records.map((record) => ({ id: record.id, name: textsOf(valuesOf(record), "title")[0] })),
  ];
  return ids.map((id) => named.find((row) => row.id === id)?.name ?? id);
}
