import type { Document, Record as RecordRow } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { notFound, refuse } from "../core/input.ts";
import type { Library } from "../core/library.ts";
import { type Failure, failureOf } from "../intake/imports/outcomes.ts";
import type { ChangePreview } from "../records/bulk/rehearsal.ts";
import { fieldChangesOf } from "../records/history/history.ts";
import { difference } from "../records/model/difference.ts";
import { draftOf } from "../records/model/draft.ts";
import type { FieldChange } from "../records/model/field-change.ts";
import { resolved } from "../records/model/resolve.ts";
import { readRows } from "../records/store/rows.ts";
import { type FreshReading, readAfresh } from "./afresh.ts";
import { outdatedIn, scopeOf } from "./outdated.ts";

/** Whoever asked is waiting, and a scan takes seconds. */
export const LARGEST_SAMPLE = 50;

export interface UnreadDocument extends Failure {
  document: Document;
}

export interface RereadingPreview {
  /** How many documents were tried. */
  sampled: number;
  /** The records of the sample that would change. */
  examples: ChangePreview["examples"];
  failures: UnreadDocument[];
}

/** What a re-reading would do to a sample of its documents. Nothing is stored, not even a layout. */
export async function previewRereading(
  caller: Caller,
  slug: string | undefined,
  size: number,
): Promise<RereadingPreview> {
  permit(caller, "manage the library");
  if (size < 1 || size > LARGEST_SAMPLE) refuse(`A sample has from 1 to ${LARGEST_SAMPLE} documents.`);
  const { library } = caller;
  const collection = await scopeOf(caller, slug);
  const documents = await outdatedIn(library, collection?.id ?? null, { by: "sha256", limit: size });
  const { results, unread } = await readAfresh(library, documents, library.pool, (reading) =>
    rehearse(library, reading),
  );
  return {
    sampled: documents.length,
    examples: results.filter(({ changes }) => changes.length > 0),
    failures: unread.map(({ document, error }) => ({ document, ...failureOf(library, error) })),
  };
}

async function rehearse(
  { db }: Library,
  { document, home, extraction }: FreshReading,
): Promise<{ record: RecordRow; changes: FieldChange[] }> {
  const record = await db.record.findUniqueOrThrow({ where: { id: home.recordId } });
  const [row] = await readRows(db, [record.id]);
  const { sources: stored, collection } = row ?? notFound("record");
  const [own] = document.sources;
  const sources = stored.map((source) => (source.id === own.id ? { ...source, extraction } : source));
  const before = draftOf(record);
  const changed = difference(before, resolved(before, { sources, collection }));
  return { record, changes: changed ? fieldChangesOf(changed) : [] };
}
