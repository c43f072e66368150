import { type Library, transaction } from "../core/library.ts";
import { type Burst, tally } from "./clicks.ts";
import { REMEMBERED_MS } from "./counter.ts";

/** Adds to the counts what no server has counted yet. */
export function writeUses(library: Library, bursts: Burst[]): Promise<void> {
  return transaction(library, async ({ db }) => {
    // Servers take turns, so that each sees the clicks of the others.
    await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('counts of use'))`;
    const known = await db.recentUse.findMany({ where: { key: { in: bursts.map(({ key }) => key) } } });
    const latest = new Map(known.map(({ key, at }) => [key, at.getTime()]));
    const counts = JSON.stringify(tally(bursts, latest));
    const clicks = JSON.stringify([...latest].map(([key, at]) => ({ key, at: new Date(at) })));
    await db.$executeRaw`
      WITH remembered AS (
        INSERT INTO "RecentUse" SELECT * FROM jsonb_populate_recordset(NULL::"RecentUse", ${clicks}::jsonb)
        ON CONFLICT (key) DO UPDATE SET at = excluded.at
      )
      INSERT INTO "UsageCount" AS old SELECT * FROM jsonb_populate_recordset(NULL::"UsageCount", ${counts}::jsonb)
      ON CONFLICT ("recordId", month, "collectionId")
      DO UPDATE SET views = old.views + excluded.views, downloads = old.downloads + excluded.downloads`;
    await db.recentUse.deleteMany({ where: { at: { lt: new Date(Date.now() - REMEMBERED_MS) } } });
  });
}
