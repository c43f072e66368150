import { createContext, Script } from "node:vm";
import { InputError } from "../input-error.ts";

/** Honest patterns take microseconds. The rest is room for a machine that is busy. */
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
  running = undefined;
  try {
    return script.runInContext(context, { timeout: limitMs }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const stopped = `was stopped after ${limitMs / 1000} s`;
    if (running === undefined) throw new InputError("TIME_LIMIT", `Matching ${stopped}.`);
    throw new InputError(
      "RUNAWAY_PATTERN",
      `The ${running} ${stopped}. A repeat inside a repeat, such as (a+)+, is the usual cause.`,
    );
  } finally {
    context.work = undefined;
  }
}
