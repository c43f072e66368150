import fs from "node:fs";
import { dirname } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { syncPath, syncTree } from "../../storage/sync.ts";

const SETTINGS = [
  "fsync=on",
  "wal_sync_method=fsync",
  // Without it, a query that overflows the stack returns nothing and hangs the database.
  "max_stack_depth=100kB",
  "max_wal_size=256MB",
  // Everyone waits for an ANALYZE, so it takes a quarter of the usual sample.
  "default_statistics_target=25",
  // The default is for spinning disks. Here it is going through rows that costs.
  "random_page_cost=1.1",
  "timezone=UTC",
];

/** The internals of Emscripten's file layer that `honourFsync` leans on. This is why PGlite's version is pinned. */
interface NodeFileLayer {
  realPath(node: unknown): string;
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
}

/** PGlite's file layer ignores fsync (its issue 1107), which would let a power cut take committed writes. */
function honourFsync(db: PGlite): void {
  const layer = (db.Module as unknown as { NODEFS: NodeFileLayer }).NODEFS;
  layer.stream_ops.fsync = (stream) => {
    // A directory has no descriptor of its own.
    if (stream.nfd === undefined) syncPath(layer.realPath(stream.node));
    else fs.fsyncSync(stream.nfd);
    return 0;
  };
}

function start(folder: string): Promise<PGlite> {
  const defaults = PGlite.defaultStartParams.filter((parameter) => parameter !== "-F");
  return PGlite.create({
    dataDir: folder,
    startParams: [...defaults, ...SETTINGS.flatMap((setting) => ["-c", setting])],
  });
}

/** A kill during initialisation leaves a folder that cannot be opened, so it gets its name only when it is whole. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await start(draft)).close();
  syncTree(draft);
  fs.renameSync(draft, folder);
  syncPath(dirname(folder));
}

/** Opens the database in a folder, creating it if need be, so that a commit is on the disk when it returns. */
export async function openPglite(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await initialise(folder);
  const db = await start(folder);
  honourFsync(db);
  // Crash recovery ran before fsync worked.
  syncTree(folder);
  return db;
}
