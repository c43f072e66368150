import { closeSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

// The kernel holds these locks, so one can neither outlive a killed process nor be taken from a slow one.
// The package is pinned: its 1.6 crashes Node 20.
const native: { tryLock(descriptor: number): boolean } = createRequire(import.meta.url)("fs-native-extensions");

export interface Lock {
  release(): void;
}

export function tryLock(file: string): Lock | undefined {
  const descriptor = openSync(file, "a+", 0o600);
  if (native.tryLock(descriptor)) return { release: () => closeSync(descriptor) };
  closeSync(descriptor);
  return undefined;
}

export async function waitForLock(file: string): Promise<Lock> {
  for (;;) {
    const lock = tryLock(file);
    if (lock) return lock;
    await sleep(50);
  }
}
