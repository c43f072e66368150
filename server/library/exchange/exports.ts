import { setImmediate } from "node:timers/promises";
import { chunk, uniq } from "es-toolkit";
import { isNonEmpty, lastOf } from "../../../common/non-empty.ts";
import { EXPORT_FORMATS, type ExportFormat } from "../../formats/export-formats.ts";
import type { Exported } from "../../formats/item.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import { findableRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import { inOrderOf } from "../core/paging.ts";
import { addedColumns } from "../fields/columns.ts";
import { hiddenFrom, withoutFields } from "../fields/own-fields.ts";
import { filesOf } from "../files/model.ts";
import { exportedFiles } from "../files/published.ts";
import { withSeenLinks } from "../records/links.ts";
import { statementOf, valuesOf } from "../records/model/draft.ts";
import type { SearchRequest } from "../search/model.ts";
import { allFound } from "../search/search.ts";
import { identityOf } from "./identity.ts";

export interface ExportRequest extends Pick<SearchRequest, "query" | "filters" | "sort"> {
  ids?: string[];
}

const BATCH = 500;

export function formatNamed(name: string): ExportFormat {
  const format = Object.hasOwn(EXPORT_FORMATS, name) ? EXPORT_FORMATS[name] : undefined;
  return format ?? notFound(`format as "${name}". The formats are ${Object.keys(EXPORT_FORMATS).join(", ")}`);
}

/** Records as text in a format, piece by piece, so that memory stays flat however many there are. */
export async function* exportRecords(
  caller: Caller,
  format: ExportFormat,
  request: ExportRequest,
  origin: string,
): AsyncGenerator<string> {
  const context = { origin, repository: await identityOf(caller.library), ...(await addedColumns(caller)) };
  const batches = batchesOf(caller, request);
  // The first batch is read before anything is sent, so that a bad request is still answered with an error.
  let batch = await batches.next();
  yield format.head?.(context) ?? "";
  let separator = "";
  while (!batch.done) {
    // The database reads on while this batch is written. If the client goes meanwhile, nobody hears of its failure.
    const next = batches.next();
    next.catch(() => {});
    await setImmediate();
    if (batch.value.length > 0) {
      yield separator + format.write(batch.value, context);
      separator = format.between ?? "";
    }
    batch = await next;
  }
  yield format.tail ?? "";
}

/** Those of these records that the caller finds, as an export has them. */
export async function exportedRecords(caller: Caller, ids: string[]): Promise<Exported[]> {
  const records: Exported[] = [];
  for await (const batch of batchesOf(caller, { ids: uniq(ids) })) records.push(...batch);
  return records;
}

async function* batchesOf(caller: Caller, { ids, ...search }: ExportRequest): AsyncGenerator<Exported[]> {
  const collections = search.filters?.every(({ field }) => field === "collection") ?? true;
  if (!ids && !search.query && !search.sort && collections) {
    // A whole collection comes from the database, which is never behind.
    const AND = (search.filters ?? []).map((filter) => ({
      collection: { slug: { in: "values" in filter ? filter.values : [] } },
    }));
    let batch = await load(caller, { AND });
    while (isNonEmpty(batch)) {
      yield batch;
      batch = await load(caller, { AND, id: { gt: lastOf(batch).id } });
    }
    return;
  }
  for (const batch of chunk(ids ?? (await allFound(caller, search)), BATCH))
    yield inOrderOf(batch, await load(caller, { id: { in: batch } }));
}

async function load(caller: Caller, where: Prisma.RecordWhereInput): Promise<Exported[]> {
  const { db } = caller.library;
  const select = {
    id: true,
    version: true,
    state: true,
    filesPublic: true,
    closedSources: true,
    files: true,
    values: true,
    collection: { select: { slug: true } },
    sources: {
      where: { kind: "FILE" },
      select: { id: true, kind: true, document: { select: { id: true, name: true, mediaType: true } } },
    },
  } as const;
  const records = await db.record.findMany({
    where: { AND: [where, findableRecords(caller)] },
    select,
    orderBy: { id: "asc" },
    take: BATCH,
  });
  const hidden = await hiddenFrom(caller);
  const exported = records.map((record) => ({
    id: record.id,
    version: record.version,
    state: record.state,
    collection: record.collection.slug,
    ...statementOf(withoutFields(valuesOf(record), hidden)),
    ...exportedFiles(caller, record, filesOf(record, record.sources)),
  }));
  return withSeenLinks(caller, exported);
}
