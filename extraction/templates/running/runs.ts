import type { Predicate } from "../language/vocabulary.ts";
import type { Boundary } from "../model.ts";

type Inclusive = Boundary["inclusive"];

/** The first line, at `from` or later, on which a run can begin. */
export function beginOf(holds: Predicate, inclusive: Inclusive, from: number, count: number): number | undefined {
  for (let at = from; at < count; at++) {
    if (inclusive === "current" && holds(at)) return at;
    // "After the title" is after all of its lines.
    if (inclusive === "after" && at > 0 && holds(at - 1) && !holds(at)) return at;
    if (inclusive === "before" && at + 1 < count && holds(at + 1) && !holds(at)) return at;
  }
  return undefined;
}

/** The last line of the run that begins at `begin`, or nothing if no line meets the condition. */
export function endOf(holds: Predicate, inclusive: Inclusive, begin: number, count: number): number | undefined {
  // A run holds at least its first line, so it cannot end before that one.
  for (let at = inclusive === "before" ? begin + 1 : begin; at < count; at++) {
    if (holds(at)) return Math.min(count - 1, at + { before: -1, current: 0, after: 1 }[inclusive]);
  }
  return undefined;
}
