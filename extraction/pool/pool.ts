import { availableParallelism } from "node:os";
import { retry } from "es-toolkit";
import workerpool from "workerpool";
import { InputError, messageOf } from "../input-error.ts";
import { packagePath } from "../package-path.ts";
import { MEMORY_LIMIT_MB, MEMORY_SIGNAL } from "./memory.ts";
import type { Tasks } from "./tasks.ts";

const DEFAULT_TIME_LIMIT_MS = 180_000;
/** Below the limit on memory, so that garbage is collected before that is reached. */
const HEAP_LIMIT_MB = 640;
/** Processes that have had nothing to do for this long end, and so give their memory back. */
const IDLE_MS = 120_000;

export interface Pool {
  readonly size: number;
  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    options?: { timeLimitMs?: number },
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  close(): Promise<void>;
}

/** Child processes for untrusted work, so that one bad file or pattern costs only itself. They start on demand. */
export function createPool({ size = availableParallelism(), idleMs = IDLE_MS, yields = false } = {}): Pool {
  const open = (): ReturnType<typeof workerpool.pool> =>
    workerpool.pool(packagePath("dist/bundled/pool/worker.js"), {
      workerType: "process",
      maxWorkers: size,
      forkArgs: yields ? ["--yields"] : [],
      forkOpts: { serialization: "advanced", execArgv: [`--max-old-space-size=${HEAP_LIMIT_MB}`] },
    });
  let pool = open();
  let running = 0;
  let closing: Promise<unknown> | undefined;
  const idle = setTimeout(() => {
    if (running > 0 || closing) return;
    void pool.terminate(true);
    pool = open();
  }, idleMs).unref();
  return {
    size,
    async run(name, input, { timeLimitMs = DEFAULT_TIME_LIMIT_MS } = {}) {
      // workerpool would queue it behind processes that are ending, and never answer.
      if (closing) throw new Error("The pool is closed.");
      running++;
      try {
        const attempt = async (): Promise<never> => pool.exec(name, [input]).timeout(timeLimitMs) as never;
        // What earlier files left behind may have filled the process, which has now been replaced.
        return await retry(attempt, { retries: 1, shouldRetry: ranOutOfMemory });
      } catch (error) {
        throw revive(error, timeLimitMs);
      } finally {
        running--;
        idle.refresh();
      }
    },
    async close() {
      closing ??= Promise.resolve(pool.terminate(true));
      await closing;
    },
  };
}

const ranOutOfMemory = (error: unknown): boolean =>
  new RegExp(`terminated Unexpectedly[^]*(?:SIGABRT|${MEMORY_SIGNAL})`, "i").test(messageOf(error));

/** An error loses its class on the way out of a process. */
function revive(error: unknown, timeLimitMs: number): unknown {
  if (error instanceof workerpool.Promise.TimeoutError) {
    return new InputError("TIME_LIMIT", `Stopped at the time limit of ${timeLimitMs / 1000} s.`);
  }
  if (error instanceof Error && error.name === "InputError" && "code" in error) {
    const argument = "argument" in error && typeof error.argument === "string" ? error.argument : undefined;
    return new InputError(String(error.code), error.message, { argument });
  }
  if (ranOutOfMemory(error))
    return new InputError("MEMORY_LIMIT", `Stopped at the memory limit of ${MEMORY_LIMIT_MB} MB.`);
  return error;
}
