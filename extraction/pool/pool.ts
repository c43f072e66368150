import { availableParallelism } from "node:os";
import workerpool from "workerpool";
import { InputError } from "../input-error.ts";
import { packagePath } from "../package-path.ts";
import type { Tasks } from "./tasks.ts";

const DEFAULT_TIME_LIMIT_MS = 180_000;
const HEAP_LIMIT_MB = 768;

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
export function createPool({ size = availableParallelism() }: { size?: number } = {}): Pool {
  const pool = workerpool.pool(packagePath("dist/extraction/pool/worker.js"), {
    workerType: "process",
    maxWorkers: size,
    forkOpts: { serialization: "advanced", execArgv: [`--max-old-space-size=${HEAP_LIMIT_MB}`] },
  });
  let closing: Promise<unknown> | undefined;
  return {
    size,
    async run(name, input, { timeLimitMs = DEFAULT_TIME_LIMIT_MS } = {}) {
      // workerpool would queue it behind processes that are ending, and never answer.
      if (closing) throw new Error("The pool is closed.");
      try {
        return await pool.exec(name, [input]).timeout(timeLimitMs);
      } catch (error) {
        throw revive(error, timeLimitMs);
      }
    },
    close: async () => void (await (closing ??= Promise.resolve(pool.terminate(true)))),
  };
}

/** An error loses its class on the way out of a process. */
function revive(error: unknown, timeLimitMs: number): unknown {
  if (error instanceof workerpool.Promise.TimeoutError) {
    return new InputError("TIME_LIMIT", `Stopped at the time limit of ${timeLimitMs / 1000} s.`);
  }
  if (error instanceof Error && error.name === "InputError" && "code" in error) {
    return new InputError(String(error.code), error.message);
  }
  if (error instanceof Error && /terminated Unexpectedly[^]*SIGABRT/i.test(error.message)) {
    return new InputError("MEMORY_LIMIT", `Stopped at the memory limit of ${HEAP_LIMIT_MB} MB.`);
  }
  return error;
}
