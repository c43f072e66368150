import { chunk, partition } from "es-toolkit";
import { encodeTime, TIME_LEN } from "ulid";
import type { ForeignRecord, RichFormat } from "../../../../extraction/exchange/oai-page.ts";
import type { Extraction, Values } from "../../../../extraction/values/model.ts";
import { readDublinCore } from "../../../formats/harvested/read-dublin-core.ts";
import { completed, plainPartOf, richPartOf, valuesOfEntry } from "../../../formats/harvested/two-readings.ts";
import { oldAddressesOf, together, type Whereabouts, whereaboutsOf } from "../../../formats/harvested/whereabouts.ts";
import type { Harvest, Prisma } from "../../../generated/prisma/client.ts";
import { idsOf } from "../../core/ids.ts";
import { type Library, type Transaction, transaction } from "../../core/library.ts";
import { storeOldAddresses } from "../../intake/old-addresses.ts";
import { recordsOfSameItems } from "../../intake/same-item.ts";
import { extractionOf, textsOf } from "../../records/model/draft.ts";
import { decided } from "../../records/model/judge.ts";
import { resolved } from "../../records/model/resolve.ts";
import { lockRecords } from "../../records/store/rows.ts";
import { catalogueSources, type SourceReading } from "../../records/store/sources.ts";
import { type ChangeSetRef, WRITE_BATCH, writeRecords, type Written } from "../../records/store/write.ts";
import { fetchedAmong } from "./fetched.ts";
import { fetchFilesOf } from "./files.ts";

/** One pass of one run. */
export interface PassOfRun {
  harvest: Harvest;
  id: string;
  /** Missing for Dublin Core. */
  format: RichFormat | undefined;
  /** Deletions and files wait for this, when all that is said of an item is known. */
  isLastPass: boolean;
}

/** Those of a harvested source. */
interface HarvestDetails {
  url: string;
  identifier: string;
  /** Of its reading in a richer format. */
  rich?:
    | {
        format: RichFormat;
        run: string;
        datestamp: string | undefined;
        whereabouts: Whereabouts;
        leftovers: Record<string, string[]>;
      }
    | undefined;
  /** Its files, or some of them, are not for everyone there. */
  closed?: true;
  /** Its repository has deleted it. */
  dropped?: true;
  /** Its record was withdrawn for that. */
  deleted?: true;
}

const KNOWN = {
  id: true,
  key: true,
  details: true,
  extraction: true,
  record: {
    select: {
      id: true,
      version: true,
      state: true,
      sources: { select: { id: true, kind: true, key: true, details: true, recordId: true, documentId: true } },
    },
  },
} as const;
type KnownSource = Prisma.SourceGetPayload<{ select: typeof KNOWN }>;

interface HarvestedItem {
  key: string;
  record: ForeignRecord;
  known: KnownSource | undefined;
}

interface ExtractedItem extends HarvestedItem {
  extraction: Extraction;
  details: HarvestDetails;
  whereabouts: Whereabouts;
  /** The pass before this one has stored the same. */
  isStored: boolean;
}

const detailsOf = (source: { details: unknown } | undefined): Partial<HarvestDetails> => source?.details ?? {};

/** What its richer format said that has no field. */
export const harvestedLeftoversOf = (source: { details: unknown }): Record<string, string[]> =>
  detailsOf(source).rich?.leftovers ?? {};

export const keyPrefixOf = ({ collectionId, url }: Harvest): string => `${collectionId} ${url} `;

/** The same for every page of one run. Like any id, it begins with its time. */
const changeSetIdOf = ({ id, startedAt }: Harvest): string => encodeTime(Number(startedAt)) + id.slice(TIME_LEN);

const textsIn = (values: Values): string =>
  JSON.stringify(
    Object.keys(values)
      .toSorted()
      .map((field) => [field, textsOf(values, field)]),
  );

function readingOf(item: HarvestedItem, { harvest, id: run, format, isLastPass }: PassOfRun): ExtractedItem {
  const { record, known } = item;
  const { identifier, datestamp, entry } = record;
  const before = detailsOf(known);
  const own = whereaboutsOf(record);
  // A richer reading stands if this run made it, or if the item has not changed since an earlier one did.
  const isFresh = before.rich?.run === run;
  const stands = harvest.format !== "oai_dc" && (isFresh || (datestamp && before.rich?.datestamp === datestamp));
  const richer = format && entry && { format, entry };
  const standing = stands ? before.rich : undefined;
  const rich = richer
    ? { format: richer.format, run, datestamp, whereabouts: own, leftovers: richer.entry.leftovers }
    : standing;
  const whereabouts = format ? own : together(rich?.whereabouts, own);
  const isClosed = whereabouts.isClosed || whereabouts.closedFiles.length > 0;
  const closed = isClosed || (!isLastPass && before.closed) || undefined;

  const stored = known && extractionOf(known);
  let extraction: Extraction;
  if (richer) extraction = completed(valuesOfEntry(richer.entry, richer.format), stored ? plainPartOf(stored) : {});
  else if (rich && stored) extraction = completed(richPartOf(stored), readDublinCore(record).values);
  else extraction = readDublinCore(record);
  const isSame = (): boolean =>
    stored !== undefined && closed === before.closed && textsIn(extraction.values) === textsIn(stored.values);
  const details = { url: harvest.url, identifier, rich, closed };
  return { ...item, extraction, details, whereabouts, isStored: !format && rich !== undefined && isFresh && isSame() };
}

/** The ids of those sources of some items' records that are files which a link brought. */
function fetchedSources({ db }: Transaction, items: HarvestedItem[]): Promise<Set<string>> {
  const sources = items.flatMap(({ known }) => known?.record.sources ?? []);
  return fetchedAmong(db, sources);
}

async function withdraw(tx: Transaction, changeSet: ChangeSetRef, items: HarvestedItem[]): Promise<Written[]> {
  const dropped = items.flatMap(({ known }) => known ?? []);
  if (dropped.length === 0) return [];
  const fetched = await fetchedSources(tx, items);
  // A record stays while it has a source that did not come with a deleted item, such as a PDF of our own.
  const isGone = (source: KnownSource["record"]["sources"][number]): boolean =>
    fetched.has(source.id) ||
    (source.kind === "HARVEST" && (dropped.some(({ id }) => id === source.id) || detailsOf(source).dropped === true));
  const gone = dropped.filter(({ record }) => record.state !== "WITHDRAWN" && record.sources.every(isGone));
  const mark = (which: KnownSource[], marks: Partial<HarvestDetails>): Promise<number> => tx.db.$executeRaw`
    UPDATE "Source" SET details = details || ${JSON.stringify(marks)}::jsonb WHERE id = ANY(${idsOf(which)})`;
  await lockRecords(tx.db, idsOf(dropped.map(({ record }) => record)));
  await mark(dropped, { dropped: true });
  await mark(gone, { deleted: true });
  const ids = gone.map(({ record }) => record.id);
  return writeRecords(tx, { ids, changeSet, change: (draft) => decided(draft, "WITHDRAWN") });
}

/** The records whose files were fetched, or are on their way, and whose items have now been closed. */
async function newlyClosed(tx: Transaction, { importId }: Harvest, readings: ExtractedItem[]): Promise<Set<string>> {
  const closing = readings.filter(({ known, details }) => known && details.closed && !detailsOf(known).closed);
  const records = closing.flatMap(({ known }) => known?.record ?? []);
  if (records.length === 0) return new Set();
  const fetched = await fetchedSources(tx, closing);
  const recordId = { in: idsOf(records) };
  const waiting = importId ? await tx.db.importItem.findMany({ where: { importId, recordId } }) : [];
  const hasFiles = ({ id, sources }: KnownSource["record"]): boolean =>
    sources.some((source) => fetched.has(source.id)) || waiting.some((item) => item.recordId === id);
  return new Set(records.filter(hasFiles).map(({ id }) => id));
}

async function catalogue(
  tx: Transaction,
  changeSet: ChangeSetRef,
  run: PassOfRun,
  items: HarvestedItem[],
): Promise<Written[]> {
  const { harvest } = run;
  const readings = items.map((item) => readingOf(item, run));
  const changed = readings.filter(({ isStored }) => !isStored);
  // One that we withdrew because it was deleted there comes back with it. One that a person withdrew does not.
  const revived = new Set(items.flatMap(({ known }) => (known && detailsOf(known).deleted ? known.record.id : [])));
  const closing = await newlyClosed(tx, harvest, changed);
  const { collectionId } = harvest;
  const described = changed.map(({ known, record, extraction: { values } }) => ({
    values,
    addresses: known ? [] : oldAddressesOf(record),
  }));
  const imported = await recordsOfSameItems(tx.db, collectionId, "HARVEST", described);
  const sources = changed.map(({ key, extraction, details }, at): SourceReading => {
    const recordId = imported[at];
    return { kind: "HARVEST", key, extraction, details, home: recordId ? { recordId } : { collectionId } };
  });
  const written = await catalogueSources(tx, changeSet, sources, (draft, surroundings) => {
    const state = revived.has(surroundings.id) ? "NEEDS_REVIEW" : draft.state;
    const filesPublic = draft.filesPublic && !closing.has(surroundings.id);
    return resolved({ ...draft, state, filesPublic }, surroundings);
  });
  const placed = readings.map((reading) => ({
    recordId: reading.known?.record.id ?? written[changed.indexOf(reading)]!.id,
    addresses: oldAddressesOf(reading.record),
    whereabouts: reading.whereabouts,
  }));
  await storeOldAddresses(tx, placed);
  if (harvest.fetchFiles && run.isLastPass) await fetchFilesOf(tx, harvest, placed);
  return written;
}

/** Gives how many records were added, changed or withdrawn, of those that the run had not yet changed. */
export async function storeItems(library: Library, run: PassOfRun, records: ForeignRecord[]): Promise<number> {
  const { harvest } = run;
  const changeSetId = changeSetIdOf(harvest);
  const changeSet = {
    id: changeSetId,
    kind: "INTAKE",
    summary: `Harvested from ${harvest.url}`,
    actor: "Recto",
  } as const;
  const keyOf = ({ identifier }: ForeignRecord): string => (keyPrefixOf(harvest) + identifier).slice(0, 2000);
  const usable = [...new Map(records.map((record) => [record.identifier, record])).values()].filter(
    ({ deleted, entry }) => (deleted ? run.isLastPass : !run.format || entry),
  );
  let received = 0;
  for (const batch of chunk(usable, WRITE_BATCH)) {
    received += await transaction(library, async (tx) => {
      const where = { kind: "HARVEST", key: { in: batch.map(keyOf) } } as const;
      const sources = await tx.db.source.findMany({ where, select: KNOWN });
      const recordId = { in: sources.map(({ record }) => record.id) };
      const counted = await tx.db.change.findMany({ where: { changeSetId, recordId }, select: { recordId: true } });
      const items = batch.map((record) => {
        const key = keyOf(record);
        return { key, record, known: sources.find((source) => source.key === key) };
      });
      const [deleted, present] = partition(items, ({ record }) => record.deleted);
      const written = [...(await catalogue(tx, changeSet, run, present)), ...(await withdraw(tx, changeSet, deleted))];
      const isNews = ({ id, version }: Written): boolean =>
        version !== sources.find(({ record }) => record.id === id)?.record.version &&
        !counted.some((change) => change.recordId === id);
      return written.filter(isNews).length;
    });
  }
  return received;
}
