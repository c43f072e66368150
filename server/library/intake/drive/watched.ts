import { chunk } from "es-toolkit";
import { z } from "zod";
import { upsertRows } from "../../../database/rows.ts";
import { storable } from "../../../database/storable.ts";
import type { WatchedFolder } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import { catalogues, cataloguesAll } from "../../access/rules.ts";
import { SLUG } from "../../collections/collections.ts";
import type { Caller } from "../../core/caller.ts";
import { checked, forbid, notFound, optionalText, requiredText } from "../../core/input.ts";
import { transaction } from "../../core/library.ts";
import { keyOf } from "./paths.ts";

// The library never opens a watched folder. A command does, on any machine, and keeps here what it has sent and how it fares.

const MOST_FILES = 10_000;
const MOST_TROUBLES = 100;
const ROWS_AT_ONCE = 1000;
/** A watcher is taken to be silent when it is this much later than it said it would be. */
const GRACE_MS = 5 * 60_000;

const WATCH = z.object({
  place: requiredText("The folder's path", 4000),
  collection: SLUG,
  attachments: z.boolean().default(false),
});

const FILES = z
  .array(z.object({ path: z.string(), mark: requiredText("A file's mark", 100) }))
  .max(MOST_FILES, `Name at most ${MOST_FILES} files at a time.`);

const TROUBLE = z.object({
  path: optionalText("A trouble's path", 10_000),
  code: requiredText("A trouble's code", 100),
  reason: optionalText("A trouble's reason", 2000),
});

const REPORT = z.object({
  files: z.int().min(0),
  waiting: z.int().min(0),
  troubleCount: z.int().min(0),
  troubles: z.array(TROUBLE).max(MOST_TROUBLES, `Report at most ${MOST_TROUBLES} troubles.`),
  /** In seconds. None from a watcher that is stopping. */
  nextWithin: z.int().min(0).optional(),
});

export type Trouble = z.output<typeof TROUBLE>;
export type MarkedFiles = z.input<typeof FILES>;
export type WatchState = "WATCHING" | "UNREACHABLE" | "SILENT" | "STOPPED";

export const troublesOf = (watch: WatchedFolder): Trouble[] => watch.troubles as Trouble[];

export function stateOf(watch: WatchedFolder): WatchState {
  if (!watch.dueAt) return "STOPPED";
  if (watch.dueAt.getTime() + GRACE_MS < Date.now()) return "SILENT";
  return troublesOf(watch).some(({ path }) => path === "") ? "UNREACHABLE" : "WATCHING";
}

/** A folder names its collection by slug, and that may be yet to be made, or have been deleted. */
async function slugTest(caller: Caller): Promise<(slug: string) => boolean> {
  permit(caller, "import files");
  if (cataloguesAll(caller)) return () => true;
  const all = await caller.library.db.collection.findMany({ select: { id: true, slug: true } });
  return (slug) => {
    const found = all.find((one) => one.slug === slug) ?? all.find((one) => one.slug.startsWith(`${slug}~`));
    return found ? catalogues(caller, found.id) : caller.role === "CATALOGUER";
  };
}

/** Finds the folder if it has been watched for that collection before. With attachments, it has more to send than it had without. */
export async function watchFolder(caller: Caller, given: z.input<typeof WATCH>): Promise<WatchedFolder> {
  const isOwn = await slugTest(caller);
  const watch = checked(WATCH, given);
  if (!isOwn(watch.collection)) forbid("You can watch a folder only for a collection that you catalogue.");
  const id = keyOf(watch.place, watch.collection);
  return transaction(caller.library, async ({ db }) => {
    if (watch.attachments) await db.watchedFile.deleteMany({ where: { watch: { id, attachments: false } } });
    return db.watchedFolder.upsert({ where: { id }, create: { id, ...watch }, update: watch });
  });
}

async function findWatchedFolder(caller: Caller, id: string): Promise<WatchedFolder | null> {
  const isOwn = await slugTest(caller);
  const watch = await caller.library.db.watchedFolder.findUnique({ where: { id } });
  return watch && isOwn(watch.collection) ? watch : null;
}

export const getWatchedFolder = async (caller: Caller, id: string): Promise<WatchedFolder> =>
  (await findWatchedFolder(caller, id)) ?? notFound("watched folder");

export async function listWatchedFolders(caller: Caller): Promise<WatchedFolder[]> {
  const isOwn = await slugTest(caller);
  const all = await caller.library.db.watchedFolder.findMany({ orderBy: [{ place: "asc" }, { collection: "asc" }] });
  return all.filter(({ collection }) => isOwn(collection));
}

/** Whether each of some files has been sent as it is now. */
export async function areSent(caller: Caller, id: string, given: MarkedFiles): Promise<boolean[]> {
  await getWatchedFolder(caller, id);
  const sent: boolean[] = [];
  for (const files of chunk(checked(FILES, given), ROWS_AT_ONCE)) {
    const where = { watchId: id, key: { in: files.map(({ path }) => keyOf(path)) } };
    const rows = await caller.library.db.watchedFile.findMany({ where, select: { key: true, mark: true } });
    const marks = new Map(rows.map(({ key, mark }) => [key, mark]));
    sent.push(...files.map(({ path, mark }) => marks.get(keyOf(path)) === mark));
  }
  return sent;
}

export async function noteSent(caller: Caller, id: string, given: MarkedFiles): Promise<WatchedFolder> {
  const watch = await getWatchedFolder(caller, id);
  const marks = new Map(checked(FILES, given).map(({ path, mark }) => [keyOf(path), mark]));
  const rows = [...marks].map(([key, mark]) => ({ watchId: id, key, mark }));
  for (const some of chunk(rows, ROWS_AT_ONCE))
    await transaction(caller.library, ({ db }) =>
      upsertRows(db, "WatchedFile", some, { key: ["watchId", "key"], update: ["mark"] }),
    );
  return watch;
}

export async function reportWatching(
  caller: Caller,
  id: string,
  given: z.input<typeof REPORT>,
): Promise<WatchedFolder> {
  await getWatchedFolder(caller, id);
  const { nextWithin, ...report } = storable(checked(REPORT, given));
  const dueAt = nextWithin === undefined ? null : new Date(Date.now() + 1000 * nextWithin);
  return transaction(caller.library, ({ db }) =>
    db.watchedFolder.update({ where: { id }, data: { ...report, dueAt, lookedAt: new Date() } }),
  );
}

/** Its records stay, and its imports are listed with the others. If it is watched again, all its files are sent again. */
export async function forgetWatchedFolder(caller: Caller, id: string): Promise<boolean> {
  if (!(await findWatchedFolder(caller, id))) return false;
  const { count } = await transaction(caller.library, ({ db }) => db.watchedFolder.deleteMany({ where: { id } }));
  return count > 0;
}

/** The files that failed, and of which no later version has come. */
export async function countFailed(caller: Caller, watchId: string): Promise<number> {
  permit(caller, "import files");
  const [{ count }] = await caller.library.db.$queryRaw<[{ count: number }]>`
    WITH own AS (SELECT id FROM "Import" WHERE "watchId" = ${watchId}),
      failed AS (SELECT path FROM "ImportItem" WHERE "importId" IN (SELECT id FROM own) AND outcome = 'FAILED')
    SELECT count(*)::int FROM (
      SELECT DISTINCT ON (path) outcome FROM "ImportItem"
      WHERE EXISTS (SELECT FROM failed) AND "importId" IN (SELECT id FROM own) AND path IN (SELECT path FROM failed)
      ORDER BY path, id DESC
    ) latest WHERE outcome = 'FAILED'`;
  return count;
}
