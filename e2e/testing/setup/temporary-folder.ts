import { chmodSync, existsSync, mkdtempSync, readFileSync, statfsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEMORY = "/dev/shm";
const LEAST_FREE_BYTES = 4 * 2 ** 30;

/** A container has little of it, and some systems run no program from there, as a few tests do. */
function isMemoryFit(): boolean {
  if (process.platform !== "linux" || !existsSync(MEMORY)) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize >= LEAST_FREE_BYTES && !/ \/dev\/shm .*noexec/.test(readFileSync("/proc/mounts", "utf8"));
}

/** Before all tests. They make, copy and remove hundreds of libraries, which takes less work in memory than on a disk. */
export function setup(): () => Promise<void> {
  const folder = mkdtempSync(join(isMemoryFit() ? MEMORY : tmpdir(), "recto-"));
  // PostgreSQL may run as another user.
  chmodSync(folder, 0o711);
  process.env.TMPDIR = folder;
  // PostgreSQL is removing its own folder meanwhile, which `rm` puts up with.
  return () => rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
