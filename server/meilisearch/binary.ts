import { execFile } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { cacheFolder } from "../../extraction/reading/cache.ts";
import { waitForLock } from "../storage/lock.ts";

const INSTALLERS = ["micromamba", "mamba", "conda"];
const INSTALL_LIMIT_MS = 10 * 60 * 1000;

/** Shared by all of a user's libraries, so that it is installed once. */
const installFolder = (): string => join(cacheFolder(), "meilisearch");

/** Written last, so that an interrupted installation is never taken for a whole one. */
const markerIn = (folder: string): string => join(folder, "installed");

export function findMeilisearch(): string | undefined {
  const folder = installFolder();
  return (
    which.sync("meilisearch", { nothrow: true }) ??
    (existsSync(markerIn(folder)) ? join(folder, "bin", "meilisearch") : undefined)
  );
}

export function findInstaller(): string | undefined {
  return INSTALLERS.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export async function installMeilisearch(installer: string, signal: AbortSignal): Promise<string> {
  const folder = installFolder();
  mkdirSync(dirname(folder), { recursive: true });
  const lock = await waitForLock(`${folder}.lock`);
  try {
    if (!existsSync(markerIn(folder))) {
      await rm(folder, { recursive: true, force: true });
      const args = ["create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge", "meilisearch"];
      await promisify(execFile)(installer, args, { signal, timeout: INSTALL_LIMIT_MS });
      writeFileSync(markerIn(folder), "");
    }
    return join(folder, "bin", "meilisearch");
  } finally {
    lock.release();
  }
}
