import { takeLock } from "../../database/locks.ts";
import { rowsOf, upsertRows } from "../../database/rows.ts";
import { type Library, transaction } from "../core/library.ts";
import { type Burst, tally } from "./clicks.ts";
import { REMEMBERED_MS } from "./counter.ts";

/** Adds to the counts what no server has counted yet. */
export function writeUses(library: Library, bursts: Burst[]): Promise<void> {
  return transaction(library, async ({ db }) => {
    // Servers take turns, so that each sees the clicks of the others.
    await takeLock(db, "usage");
    const known = await db.recentUse.findMany({ where: { key: { in: bursts.map(({ key }) => key) } } });
    const latest = new Map(known.map(({ key, at }) => [key, at.getTime()]));
    const counts = tally(bursts, latest);
    const clicks = [...latest].map(([key, at]) => ({ key, at: new Date(at) }));
    await upsertRows(db, "RecentUse", clicks, { key: ["key"], update: ["at"] });
    await db.$executeRaw`
      INSERT INTO "UsageCount" AS old ("recordId", month, "collectionId", views, downloads)
      SELECT "recordId", month, "collectionId", views, downloads FROM ${rowsOf("UsageCount", counts)}
      ON CONFLICT ("recordId", month, "collectionId")
      DO UPDATE SET views = old.views + excluded.views, downloads = old.downloads + excluded.downloads`;
    await db.recentUse.deleteMany({ where: { at: { lt: new Date(Date.now() - REMEMBERED_MS) } } });
  });
}
