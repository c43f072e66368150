import { chunk } from "es-toolkit";
import pMap from "p-map";
import { decodeTime } from "ulid";
import { InputError } from "../../../../extraction/input-error.ts";
import { updateRows } from "../../../database/rows.ts";
import type { Import } from "../../../generated/prisma/client.ts";
import { withHead } from "../../../storage/originals.ts";
import { owner } from "../../core/caller.ts";
import { idsOf } from "../../core/ids.ts";
import { type Library, transaction } from "../../core/library.ts";
import { examine } from "../../files/admit.ts";
import { checkedName } from "../../files/given.ts";
import { approveImport } from "../../records/bulk/bulk.ts";
import { WRITE_BATCH } from "../../records/store/write.ts";
import { admitFiles, QUIET_SECONDS } from "../imports/admission.ts";
import { SENT_LATER } from "../imports/omissions.ts";
import { failItem, failureOf } from "../imports/outcomes.ts";
import { checkFileCount, fileBundle, type Filing } from "./filing.ts";
import { type DriveScope, folderKey, knownAround } from "./known.ts";
import { type DriveOptions, driveOptionsOf } from "./options.ts";
import { folderOf, isWithin, nameOf } from "./paths.ts";
import { type Arrived, type Bundle, planFiles, topOf } from "./plan.ts";
import { settleFiled, settleMainFiles, settleUnchanged } from "./settling.ts";

/** An import that was interrupted is placed with what it has, once nothing has come for this long. */
const ABANDONED_MS = 10 * 60_000;
/** After this long the job starts again, so that other collections get their turn. */
const SPELL_MS = 60_000;

const WAITING = { kind: "DRIVE", outcome: "PENDING" } as const;

interface DriveRun {
  library: Library;
  signal: AbortSignal;
  batch: Import;
  /** Its own, and those of the interrupted imports that it completes. */
  importIds: string[];
  scope: DriveScope;
  /** The files that were declared and never came. */
  missing: string[];
}

/** Takes the waiting files of a collection's drives to their records. One job runs for a collection, so no folder gets two. */
export async function placeFiles(library: Library, collectionId: string, signal: AbortSignal): Promise<void> {
  const { db } = library;
  if ((await db.collection.count({ where: { id: collectionId, deleted: false } })) === 0) {
    // So that they can be tried again if it is restored.
    const data = failureOf(library, new InputError("NOT_FOUND", "Its collection was deleted while it waited."));
    const where = { ...WAITING, import: { collectionId } };
    await transaction(library, (tx) => tx.db.importItem.updateMany({ where, data }));
    return;
  }
  const unfinished = {
    collectionId,
    OR: [{ items: { some: WAITING } }, { drive: { path: ["approve"], equals: true } }],
  };
  const start = Date.now();
  const imports = await db.import.findMany({ where: unfinished, orderBy: { id: "asc" } });
  const batches = imports.flatMap((batch) => {
    const options = driveOptionsOf(batch);
    return options ? { ...batch, options } : [];
  });
  const heirs = await heirsOfInterrupted(library, batches);
  for (const batch of batches.filter(({ id }) => !heirs.has(id))) {
    if (!batch.sent && !(await isQuiet(library, batch))) continue;
    // What came with a catalogue is placed once all that no entry has taken is here.
    if (await db.importItem.findFirst({ where: { importId: batch.id, outcome: "HELD" } })) continue;
    const { options } = batch;
    const importIds = idsOf(batches).filter((id) => (heirs.get(id) ?? id) === batch.id);
    const awaited = await db.omission.findMany({
      where: { importId: batch.id, awaited: true },
      select: { path: true },
    });
    const missing = awaited.map(({ path }) => path);
    const scope = { collectionId, origin: options.origin };
    await placeImport({ library, signal, batch, importIds, missing, scope }, options);
    await settleMainFiles(library, importIds);
    if (options.approve) await approveWhenRead(library, batch, options);
  }
  // Planning goes through all of an import's files, so a large one is looked at less often.
  const startAfter = Math.min(10, 1 + Math.floor((Date.now() - start) / 500));
  if ((await db.import.count({ where: unfinished })) > 0)
    await transaction(library, (tx) => tx.enqueue("place", [{ collectionId }], { startAfter }));
}

/** An import that was interrupted is placed with the one that brought the rest of its files, so that no folder is split. */
async function heirsOfInterrupted(
  { db }: Library,
  batches: (Import & { options: DriveOptions })[],
): Promise<Map<string, string>> {
  const heirs = new Map<string, string>();
  for (const batch of batches.filter(({ sent }) => !sent)) {
    const { origin } = batch.options;
    const last = batches.findLast((other) => other.actor === batch.actor && other.options.origin === origin);
    const where = { importId: batch.id, awaited: false, code: SENT_LATER.code };
    if (last && last !== batch && (await db.omission.findFirst({ where }))) heirs.set(batch.id, last.id);
  }
  return heirs;
}

async function isQuiet({ db }: Library, { id: importId, createdAt }: Import): Promise<boolean> {
  const last = await db.importItem.findFirst({ where: { importId }, orderBy: { id: "desc" } });
  const isAwaiting = !last || (await db.omission.findFirst({ where: { importId, awaited: true } })) !== null;
  const quietMs = Date.now() - (last ? decodeTime(last.id) : createdAt.getTime());
  return quietMs >= (isAwaiting ? ABANDONED_MS : QUIET_SECONDS * 1000);
}

async function approveWhenRead(library: Library, batch: Import, options: DriveOptions): Promise<void> {
  if ((await library.db.importItem.count({ where: { importId: batch.id, outcome: "PENDING" } })) > 0) return;
  await approveImport({ ...owner(library), name: batch.actor }, batch.id);
  const drive = { ...options, approve: false };
  await transaction(library, ({ db }) => db.import.update({ where: { id: batch.id }, data: { drive } }));
}

async function placeImport(run: DriveRun, options: DriveOptions): Promise<void> {
  const { library, signal, batch, importIds, scope } = run;
  const rows = await library.db.$queryRaw<Omit<Arrived, "name">[]>`
    SELECT item.id AS "itemId", path, "documentId", sha256, size::float8
    FROM "ImportItem" item JOIN "Document" ON "Document".id = "documentId"
    WHERE "importId" = ANY(${importIds}) AND kind = 'DRIVE' AND outcome = 'PENDING' AND "recordId" IS NULL ORDER BY item.id`;
  if (rows.length === 0) return;
  const arrived = rows.map((row) => ({ ...row, name: nameOf(row.path) })).toSorted((a, b) => byPath(a.path, b.path));
  const paths = arrived.map(({ path }) => path);
  const top = options.top ?? (options.folderRecords ? await topOfImport(run) : "");
  const plan = planFiles(arrived, await knownAround(library.db, scope, paths), { ...options, top });
  const end = Date.now() + SPELL_MS;
  for (const files of chunk(plan.unchanged, WRITE_BATCH)) await settleUnchanged(library, scope, files);
  for (const files of chunk(plan.standalone, WRITE_BATCH)) {
    signal.throwIfAborted();
    await admitStandalone(run, files);
  }
  // One at a time, since two folders may hold the same work. Their files are read ahead, on all cores.
  for (const bundles of chunk(plan.bundles, 2 * library.settings.processes)) {
    if (Date.now() > end) return;
    const filings = await pMap(bundles, (bundle) => orFailed(run, bundle, () => examined(run, bundle)), {
      concurrency: library.settings.processes,
    });
    for (const filing of filings.filter((one) => one !== undefined))
      await orFailed(run, filing, () =>
        transaction(library, async (tx) => settleFiled(tx, batch, scope, await fileBundle(tx, batch, filing))),
      );
  }
}

const byPath = (one: string, other: string): number => Number(one > other) - Number(one < other);

async function topOfImport({ library, importIds, missing }: DriveRun): Promise<string> {
  const items = await library.db.importItem.findMany({
    where: { importId: { in: importIds } },
    select: { path: true },
  });
  return topOf([...items.map(({ path }) => path), ...missing]);
}

/** One bundle that cannot be placed costs only its own files, which can be tried again. */
async function orFailed<Result>(
  run: DriveRun,
  { files }: Bundle,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    run.signal.throwIfAborted();
    for (const { itemId } of files) await failItem(run.library, itemId, error);
    return undefined;
  }
}

function admitStandalone({ library, batch, scope }: DriveRun, files: Arrived[]): Promise<void> {
  const rows = files.map(({ itemId, path }) => ({
    id: itemId,
    kind: "FILE" as const,
    folder: folderKey(scope, folderOf(path)),
  }));
  return transaction(library, (tx) => admitFiles(tx, batch.id, files, () => updateRows(tx.db, "ImportItem", rows)));
}

/** Each file is read before the record has any of them, so that a stamp on one is heeded from the start. */
async function examined({ library, signal, missing }: DriveRun, bundle: Bundle): Promise<Filing> {
  checkFileCount(bundle.files.length);
  const unhurried = { ...library, pool: library.backlogPool };
  const files: Filing["files"] = [];
  for (const file of bundle.files) {
    const original = await withHead(library.storage, file);
    files.push({ ...file, ...(await examine(unhurried, checkedName(file.name), original)) });
    signal.throwIfAborted();
  }
  const { folder } = bundle;
  return { ...bundle, files, isIncomplete: folder !== undefined && missing.some((path) => isWithin(path, folder)) };
}
