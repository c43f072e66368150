import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { PrismaPg } from "@prisma/adapter-pg";
import { createPool } from "../../../extraction/pool/pool.ts";
import { upgrade } from "../../backup/upgrade.ts";
import type { Connection } from "../../database/connect.ts";
import { Gate } from "../../database/gate.ts";
import { createFetcher } from "../../fetch/fetcher.ts";
import { PrismaClient } from "../../generated/prisma/client.ts";
import type { Log } from "../../log.ts";
import { openQueue } from "../../queue/queue.ts";
import type { Settings } from "../../settings.ts";
import type { DataFolder } from "../../storage/data-folder.ts";
import { checkMark } from "../../storage/mark.ts";
import { openStorage } from "../../storage/open.ts";
import { startSearchEngine } from "../search/engine/engine.ts";
import { UseCounter } from "../usage/counter.ts";
import { writeUses } from "../usage/store.ts";
import { type Library, transaction } from "./library.ts";

interface LibraryParts {
  settings: Settings;
  /** Its lock must be held. */
  folder: DataFolder;
  connection: Connection;
  log: Log;
}

export interface OpenLibrary extends Library {
  /** Leaves the connection to whoever opened it. */
  close(): Promise<void>;
}

export async function openLibrary({ settings, folder, connection, log }: LibraryParts): Promise<OpenLibrary> {
  rmSync(folder.scratch, { recursive: true, force: true });
  mkdirSync(folder.scratch);
  const parts = {
    log,
    connection,
    storage: await openStorage(settings, folder),
    writes: new Gate(connection.kind === "pglite" ? 1 : Infinity),
    scratch: folder.scratch,
  };
  await upgrade(parts, folder.backups);
  await checkMark(connection, parts.storage, settings.bucket ? "the bucket of S3_URL" : folder.files);
  const db = new PrismaClient({
    adapter: new PrismaPg(connection.pool, {
      // The adapter hands this on to pg, for which no name is as good as one.
      statementNameGenerator: ({ sql, args }) => connection.statementName(sql, args.length) ?? "",
    }),
    // On PGlite a transaction queues behind everyone else, and behind checkpoints.
    transactionOptions: { maxWait: 120_000, timeout: 60_000 },
  });
  await db.identity.createMany({
    data: { secret: randomBytes(32).toString("base64url"), oaiName: settings.oaiName },
    skipDuplicates: true,
  });
  const queue = await openQueue(connection, log);

  const library: OpenLibrary = {
    settings,
    ...parts,
    db,
    queue,
    spare: ({ sha256 }) => db.$executeRaw`UPDATE "DiscardedOriginal" SET since = now() WHERE sha256 = ${sha256}`,
    fetcher: createFetcher({ allowedHosts: settings.fetchAllow }, settings.fetchPauseMs, settings.outboundProxy),
    // One more than urgent files can keep busy, so that a short task never waits behind OCR.
    pool: createPool({ size: settings.processes + 1 }),
    backlogPool: createPool({ size: settings.processes, yields: true }),
    search: startSearchEngine({
      settings,
      folder: folder.search,
      db,
      connection,
      log,
      catchUp: (job) => transaction(library, (tx) => tx.enqueue(job, [{}])),
    }),
    usage: new UseCounter((bursts) => writeUses(library, bursts), log),
    async close() {
      await library.usage.close();
      await Promise.all([
        library.pool.close(),
        library.backlogPool.close(),
        library.search.stop(),
        queue.close(),
        library.fetcher.close(),
      ]);
      await db.$disconnect();
    },
  };
  return library;
}
