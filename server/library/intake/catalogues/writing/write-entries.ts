import { isDeepStrictEqual } from "node:util";
import { stricter } from "../../../../../extraction/catalogues/fields/access.ts";
import { insertRows, type NewRow, rowsOf, upsertRows } from "../../../../database/rows.ts";
import { movedAway } from "../../../access/moved-away.ts";
import { heededIn } from "../../../access/twins.ts";
import { ulid } from "../../../core/ids.ts";
import type { Database, Transaction } from "../../../core/library.ts";
import { ownFields } from "../../../fields/own-fields.ts";
import { closureAmong, holdersOf } from "../../../files/holders.ts";
import type { Closure } from "../../../files/model.ts";
import { closeShared, type SharedFiles } from "../../../files/sharing.ts";
import type { Draft } from "../../../records/model/draft.ts";
import { resolved } from "../../../records/model/resolve.ts";
import { lockRecords } from "../../../records/store/rows.ts";
import { type Surroundings, writeRecords } from "../../../records/store/write.ts";
import { storeOldAddresses } from "../../old-addresses.ts";
import { recordsOfSameItems } from "../../same-item.ts";
import { EntryFinder, type KnownEntry, storedKey } from "../keys.ts";
import type { ListedEntry } from "../model.ts";
import { awaitsImport, revived } from "../undoing/undone.ts";
import { admitAttachments, type Attachment, makeMainSource, planFiles } from "./attach.ts";
import type { EntryBatch, PlannedEntry } from "./batch.ts";
import { closureFor, withEntryFiles } from "./entry-files.ts";
import { readingOf, withHiding } from "./entry-reading.ts";
import { itemIdOf, listEntryRows } from "./entry-rows.ts";

/** Gives some entries their records and their rows. It can safely run twice. */
export async function writeEntries(tx: Transaction, given: EntryBatch): Promise<void> {
  const { batch, attachments, turn } = given;
  await admitAttachments(tx, [...attachments.values()]);
  const planned = await planEntries(tx.db, given);
  const changing = planned.filter(({ effect }) => effect !== "unchanged");
  const closings = await heedSharers(tx.db, batch.collectionId, changing);
  await storeSources(tx.db, batch, planned);
  for (const { recordId, plan } of changing) if (plan.main) await makeMainSource(tx, recordId, plan.main);
  const addressed = planned.map(({ recordId, entry }) => ({ recordId, addresses: entry.addresses }));
  await storeOldAddresses(tx, addressed);
  for (const { closed, ...shared } of closings) await closeShared(tx, shared, { closed, turn, changeSet: batch.id });

  function change(draft: Draft, surroundings: Surroundings): Draft {
    const imported = surroundings.sources.flatMap(({ kind, documentId }) => (kind === "FILE" && documentId) || []);
    // A person may have merged the records of two entries.
    const own = changing.filter(({ recordId }) => recordId === surroundings.id);
    const described = own.reduce((result, { plan, reading, known, effect }) => {
      const files = withEntryFiles(result, {
        files: plan.files,
        main: plan.main?.documentId,
        earlier: known?.reading.entry.files ?? [],
        imported: effect === "joined" ? imported.filter((id) => id === plan.main?.documentId) : [],
        turn,
      });
      return withHiding({ ...result, files }, reading, known?.reading, turn);
    }, revived(draft));
    return resolved(described, surroundings);
  }
  const ids = changing.map(({ recordId }) => recordId);
  const written = ids.length > 0 ? await writeRecords(tx, { ids, changeSet: batch.id, change }) : [];
  await listEntryRows(tx, given, planned, written);
}

async function planEntries(db: Database, { batch, mapping, lines, attachments }: EntryBatch): Promise<PlannedEntry[]> {
  const entries = lines.filter((line): line is ListedEntry => !("failure" in line));
  const finder = await EntryFinder.of(db, batch, entries);
  const own = await ownFields(db);
  const loners = await lonersAmong(db, batch.collectionId, [...attachments.values()]);
  const harvested = await recordsOfSameItems(db, batch.collectionId, "CATALOGUE", entries);
  const planned = entries.map((entry, at): PlannedEntry => {
    const known = finder.take(itemIdOf(entry), entry);
    const plan = planFiles(entry, attachments, known?.reading.entry.files ?? []);
    const reading = readingOf(entry, plan, mapping, own);
    const common = { entry, plan, reading, known };
    if (known) {
      const isSame = isDeepStrictEqual(known.reading, reading);
      const effect = awaitsImport(known) ? "new" : isSame ? "unchanged" : "updated";
      return { ...common, sourceId: known.sourceId, recordId: known.recordId, founds: false, effect };
    }
    const loner = loners.get(plan.main?.documentId ?? "");
    loners.delete(plan.main?.documentId ?? "");
    const recordId = harvested[at];
    if (recordId) return { ...common, sourceId: ulid(), recordId, founds: false, effect: "joined" };
    const effect = loner && !awaitsImport(loner) ? "joined" : "new";
    return { ...common, sourceId: ulid(), recordId: loner?.recordId ?? ulid(), founds: !loner, effect };
  });
  const knownIds = planned.flatMap(({ known }) => known?.recordId ?? []);
  const away = await movedAway(db, batch.collectionId, knownIds);
  return planned.map((one) =>
    one.known && away.has(one.recordId) ? { ...one, reading: one.known.reading, effect: "unchanged" } : one,
  );
}

type Loner = Pick<KnownEntry, "recordId" | "state" | "turns">;

/** By document: the collection's record that was made of that file, and that no catalogue describes. */
async function lonersAmong(db: Database, collectionId: string, files: Attachment[]): Promise<Map<string, Loner>> {
  if (files.length === 0) return new Map();
  const rows = await db.$queryRaw<(Loner & { documentId: string })[]>`
    SELECT "documentId", "recordId", state::text, turns FROM "Source" JOIN "Record" ON "Record".id = "recordId"
    WHERE "documentId" = ANY(${files.map(({ documentId }) => documentId)}) AND kind = 'FILE'
      AND "collectionId" = ${collectionId} AND "mergedIntoId" IS NULL AND coalesce(files ->> 'main', "documentId") = "documentId"
      AND files -> 'entries' -> "documentId" -> 'removed' IS NULL
      AND NOT EXISTS (SELECT FROM "Source" other WHERE other."recordId" = "Record".id AND other.kind = 'CATALOGUE')`;
  return new Map(rows.map((row) => [row.documentId, row]));
}

interface Closing extends SharedFiles {
  closed: Closure;
}

/**
 * The same bytes have one address, however many records have them. So a file that is closed elsewhere is closed in an
 * entry's record too, and one that an entry closes has to be closed in the others. Gives the latter.
 */
async function heedSharers(db: Database, collectionId: string, planned: PlannedEntry[]): Promise<Closing[]> {
  const files = planned.flatMap(({ plan, recordId }) => plan.files.map((file) => ({ file, recordId })));
  const closings: Closing[] = [];
  for (const { file, recordId } of files) {
    const { documentId } = file;
    const holders = await holdersOf(db, documentId, { id: { not: recordId }, ...heededIn(collectionId) });
    const beside = files.filter((other) => other.file !== file && other.file.documentId === documentId);
    file.elsewhere = beside.map((other) => closureFor(other.file.access)).reduce(stricter, closureAmong(holders));
    const closed = closureFor(file.access);
    const recordIds = holders.map(({ record }) => record.id);
    if (closed && holders.length > 0 && !closureAmong(holders))
      closings.push({ documentIds: [documentId], recordIds, closed });
  }
  return closings;
}

/** The reading that an entry replaces is kept for an undo, even where only its leftovers differ. */
async function storeSources(db: Database, batch: EntryBatch["batch"], planned: PlannedEntry[]): Promise<void> {
  const { id: changeSetId, collectionId } = batch;
  const records = planned.filter(({ founds }) => founds).map(({ recordId }) => ({ id: recordId, collectionId }));
  await insertRows(db, "Record", records);

  const changing = planned.filter(({ effect }) => effect !== "unchanged");
  const replacing = changing.flatMap(({ known, reading }) =>
    known ? { id: known.sourceId, extraction: reading } : [],
  );
  if (replacing.length > 0) {
    await lockRecords(
      db,
      changing.map(({ recordId }) => recordId),
    );
    await db.$executeRaw`
      INSERT INTO "ReplacedReading" ("changeSetId", "sourceId", extraction, "readerVersion", successor)
      SELECT ${changeSetId}, id, "Source".extraction, 0, md5(given.extraction::text)
      FROM "Source" JOIN ${rowsOf("Source", replacing)} given USING (id)
      ON CONFLICT ("changeSetId", "sourceId") DO UPDATE SET successor = excluded.successor`;
  }

  const sources = changing.map(({ sourceId: id, recordId, reading, entry: { from } }): NewRow<"Source"> => {
    const details = { path: from.path, format: from.format };
    return { id, recordId, kind: "CATALOGUE", key: id, extraction: reading, details };
  });
  await upsertRows(db, "Source", sources, { key: ["id"], update: ["extraction", "details"] });
  const keys = planned.flatMap(({ sourceId, entry }) =>
    entry.keys.map((key) => ({ collectionId, sourceId, key: storedKey(key) })),
  );
  await insertRows(db, "EntryKey", keys, { skipDuplicates: true });
}
