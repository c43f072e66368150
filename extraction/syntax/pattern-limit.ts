import { createContext, Script } from "node:vm";
import { InputError } from "../input-error.ts";

/** Honest patterns take microseconds. */
const PATTERN_LIMIT_MS = 3000;

// A script's time limit also interrupts what the script calls, even in the middle of a match.
const context = createContext({ work: undefined });
const script = new Script("work()");

let running: string | undefined;

/** Runs one pattern, under the name by which it is reported should it run away: `pattern "a+" on line 4`. */
export function runPattern<Result>(name: string, match: () => Result): Result {
  running = name;
  const result = match();
  running = undefined;
  return result;
}

/** Runs synchronous work that calls `runPattern`. At the limit it stops, and names the pattern that was running. */
export function withPatternLimit<Result>(work: () => Result, limitMs = PATTERN_LIMIT_MS): Result {
  context.work = work;
  try {
    for (let timeout = limitMs; ; timeout *= 4) {
      const before = process.cpuUsage();
      running = undefined;
      try {
        return script.runInContext(context, { timeout }) as Result;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
        // On a busy machine the time may have gone to other programs. Then the work has yet to have its chance.
        if (process.cpuUsage(before).user / 1000 >= limitMs / 2) throw stoppedAfter(limitMs);
      }
    }
  } finally {
    context.work = undefined;
  }
}

function stoppedAfter(limitMs: number): InputError {
  const stopped = `was stopped after ${limitMs / 1000} s`;
  if (running === undefined) return new InputError("TIME_LIMIT", `Matching ${stopped}.`);
  return new InputError(
    "RUNAWAY_PATTERN",
    `The ${running} ${stopped}. A repeat inside a repeat, such as (a+)+, is the usual cause.`,
  );
}
