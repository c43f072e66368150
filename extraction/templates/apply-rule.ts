import type { Line, Page } from "../layout/model.ts";
import { cellOf } from "./cells.ts";
import { type Found, predicateOf } from "./evaluate.ts";
import { BEGIN, type Boundary, type Condition, type Rule } from "./model.ts";
import { type Piece, piecesOf } from "./pieces.ts";
import { printCondition } from "./print.ts";
import { beginOf, endOf } from "./runs.ts";
import { type Sequence, sequenceOf } from "./sequence.ts";

export interface Outcome {
  /** One list for each run that gave any text. */
  runs: Piece[][];
  /** The lines of those runs. */
  lines: Line[];
  /** Why these lines, or why none. */
  reason: string;
}

interface Setting {
  page: Page;
  found: Found;
  /** Every label of the template. */
  labels: string[];
}

const describe = (edge: string, { inclusive, condition }: Boundary): string =>
  `${edge} ${inclusive === "current" ? "at" : inclusive} ${printCondition(condition)}`;

function narrowed(sequence: Sequence, condition: Condition | undefined, found: Found): Sequence {
  if (!condition) return sequence;
  const holds = predicateOf(condition, sequence, found);
  return { page: sequence.page, entries: sequence.entries.filter((_, at) => holds(at)) };
}

/** The lines of the run that begins at `begin`. Without an `end`, a run is one line, or all if it has no `begin`. */
function runFrom(
  begin: number,
  rule: Rule,
  sequence: Sequence,
  found: Found,
): { lines: Line[]; last: number; open: boolean } {
  const all = sequence.entries.map(({ line }) => line);
  const scope = new Map(found).set(BEGIN, new Set(all.slice(begin, begin + 1)));
  const end =
    rule.end && endOf(predicateOf(rule.end.condition, sequence, scope), rule.end.inclusive, begin, all.length);
  const last = end ?? (rule.begin && !rule.end ? begin : all.length - 1);
  const keeps = rule.keep && predicateOf(rule.keep, sequence, scope);
  const lines = all.slice(begin, last + 1).filter((_, at) => !keeps || keeps(begin + at));
  return { lines, last, open: rule.end !== undefined && end === undefined };
}

function reasonFor(rule: Rule, open: boolean): string {
  const parts = [
    rule.cells && `in the cell labelled "${rule.cells[0]}"`,
    rule.within && `within ${printCondition(rule.within)}`,
    rule.begin && describe("begins", rule.begin),
    rule.end &&
      (open ? `runs to the end, as nothing meets ${printCondition(rule.end.condition)}` : describe("ends", rule.end)),
    rule.keep && `keeps ${printCondition(rule.keep)}`,
  ];
  return parts.filter(Boolean).join("; ") || "takes the whole page";
}

/** Runs one rule on one page. */
export function applyRule(rule: Rule, { page, found, labels }: Setting): Outcome {
  const nothing = (reason: string): Outcome => ({ runs: [], lines: [], reason });
  const whole = rule.cells ? cellOf(page, rule.cells, labels) : sequenceOf(page, rule.order);
  if (!whole) return nothing(`no label is like "${rule.cells?.[0]}"`);
  if (whole.entries.length === 0) return nothing(rule.cells ? "the cell is empty" : "the page has no text");
  const sequence = narrowed(whole, rule.within, found);
  if (rule.within && sequence.entries.length === 0) return nothing(`no line is within ${printCondition(rule.within)}`);

  const begins = rule.begin ? predicateOf(rule.begin.condition, sequence, found) : (): boolean => true;
  const outcome = nothing(rule.begin ? `no line ${describe("begins", rule.begin)}` : "");
  for (let from = 0; outcome.runs.length < (rule.max ?? 1);) {
    const begin = beginOf(begins, rule.begin?.inclusive ?? "current", from, sequence.entries.length);
    if (begin === undefined) break;
    const { lines, last, open } = runFrom(begin, rule, sequence, found);
    const pieces = lines.length > 0 ? piecesOf(lines, rule) : [];
    if (pieces.length > 0) {
      if (outcome.runs.length === 0) outcome.reason = reasonFor(rule, open);
      outcome.runs.push(pieces);
      outcome.lines.push(...lines);
    } else if (outcome.runs.length === 0) {
      const cause = lines[0] ? `its patterns leave nothing of "${lines[0].text}"` : "no line of the run is kept";
      outcome.reason = `${reasonFor(rule, open)}, but ${cause}`;
    }
    from = last + 1;
  }
  return outcome;
}
