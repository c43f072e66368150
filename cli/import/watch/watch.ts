import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { NonEmpty } from "../../../common/non-empty.ts";
import { hasCode, InputError, messageOf } from "../../../extraction/input-error.ts";
import { isUrl } from "../../../extraction/reading/file-kinds.ts";
import { readJson } from "../../../server/storage/data-folder.ts";
import { type Client, withLibrary } from "../../library/client.ts";
import { interruption, npmEnding } from "../../library/ending.ts";
import { dataFolderOf, locateLibrary, type ServerNote } from "../../library/place.ts";
import type { ImportFlags } from "../import.ts";
import { checkApart } from "./apart.ts";
import { Watcher } from "./watcher.ts";

/** A look takes at most this share of the time, however large the folder or slow the share. */
const SHARE_OF_TIME = 1 / 20;
/** How often a watcher with no news reports. Where no server runs, each report has to start one. */
const REPORT_MS = { served: 60_000, unserved: 30 * 60_000 };
const DEFAULT_SECONDS = 10;

/** Sends a folder's new and changed files until it is interrupted. */
export async function watch(paths: NonEmpty<string>, options: ImportFlags & { every?: number }): Promise<void> {
  const root = checkedRoot(paths, options);
  if (options.dryRun) throw new InputError("BAD_INPUT", "--dry-run and --watch cannot be given together.");
  const everyMs = 1000 * (options.every ?? DEFAULT_SECONDS);
  if (everyMs === 0) throw new InputError("BAD_INPUT", "--every is a number of seconds, from 1.");
  const stopping = new AbortController();
  const { signal } = stopping;
  // As a child of `serve`, it ends with that.
  const orphaned = new Promise((resolveEnd) => process.once("disconnect", resolveEnd));
  void Promise.race([interruption(), npmEnding(), orphaned]).then(() => stopping.abort());
  const watcher = new Watcher(root, options, { restMs: everyMs, signal });
  const serverNote = options.url ? undefined : locateLibrary(options).folder.serverNote;
  const server = (): Pick<ServerNote, "temporary"> | undefined =>
    serverNote ? readJson<ServerNote>(serverNote) : { temporary: false };

  let pauseMs = 0;
  async function look(): Promise<void> {
    await sleep(pauseMs, undefined, { signal });
    const start = Date.now();
    await watcher.look();
    pauseMs = Math.max(everyMs, (Date.now() - start) / SHARE_OF_TIME);
  }
  // The library is let go whenever there is nothing to do, so that `serve` can start, stop and start again beside this.
  async function visit(client: Client): Promise<void> {
    for (;;) {
      await watcher.act(client, REPORT_MS.unserved + pauseMs);
      if (!server()?.temporary || !(watcher.isExpecting || (await hasJobs(client)))) return;
      await look();
    }
  }

  console.error(`Watching ${root}.${process.connected ? "" : " Stop with Ctrl-C."}`);
  for (let said = ""; !signal.aborted;) {
    try {
      await look();
      if (!watcher.hasBusiness(server() ? REPORT_MS.served : REPORT_MS.unserved)) continue;
      await withLibrary({ ...options, creates: true }, visit);
      said = "";
    } catch (error) {
      if (signal.aborted) break;
      if (!watcher.hasBegun && !hasCode(error, "UNREACHABLE")) throw error;
      const message = messageOf(error);
      if (message !== said) console.error(`${message} Nothing is lost, and this keeps trying.`);
      said = message;
      if (hasCode(error, "NOT_FOUND")) watcher.beginAgain();
    }
  }
  if (watcher.hasBegun) await withLibrary(options, (client) => watcher.report(client, undefined)).catch(() => {});
  console.error(`Stopped watching ${root}.`);
  // A share that has gone silent may never answer what it was last asked.
  process.exit();
}

async function hasJobs(client: Client): Promise<boolean> {
  const { pending, background } = await client.ask<{ pending: number; background: number }>(
    "{ status { pending background } }",
  );
  return pending + background > 0;
}

/** One that is not there may be a share that is yet to be mounted. */
function checkedRoot([path, ...others]: NonEmpty<string>, { data, url }: ImportFlags): string {
  const root = resolve(path);
  const isFile = existsSync(root) && !statSync(root).isDirectory();
  if (others.length > 0 || isUrl(path) || isFile || dirname(root) === root)
    throw new InputError("BAD_INPUT", "--watch takes one folder. Run a command for each that you want watched.");
  if (!url) checkApart(root, dataFolderOf({ data }));
  return root;
}
