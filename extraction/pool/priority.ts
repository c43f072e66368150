import { existsSync, readdirSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";

/** Enough to come last, and not so much that a busy machine would starve it. */
const YIELDING = 10;
const THREADS = "/proc/self/task";

/** Readers come first: a search must not wait for a core behind an import. */
export function yieldToOthers(): void {
  const priority = Math.min(constants.priority.PRIORITY_LOW, getPriority() + YIELDING);
  // On Linux each thread has its own, and those on which V8 compiles and collects garbage are there already.
  const threads = existsSync(THREADS) ? readdirSync(THREADS).map(Number) : [0];
  for (const thread of threads) setPriority(thread, priority);
}
