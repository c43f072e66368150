import type { Line, Page } from "../../layout/model.ts";
import { printCondition } from "../language/print.ts";
import { BEGIN, type Boundary, type Condition, type Rule } from "../model.ts";
import { cellOf } from "./cells.ts";
import { type FoundLines, predicateOf } from "./evaluate.ts";
import { type Piece, piecesOf } from "./pieces.ts";
import { rowOf } from "./rows.ts";
import { beginOf, endOf } from "./runs.ts";
import { fromColumnOf, type Sequence, sequenceOf } from "./sequence.ts";

export interface RuleOutcome {
  /** One list for each run that gave any text. */
  runs: Piece[][];
  /** The lines of those runs. */
  lines: Line[];
  /** Why these lines, or why none. */
  reason: string;
}

interface RulePage {
  page: Page;
  found: FoundLines;
  /** Every label of the template. */
  labels: string[];
}

const describe = (edge: string, { inclusive, condition }: Boundary): string =>
  `${edge} ${inclusive === "current" ? "at" : inclusive} ${printCondition(condition)}`;

function narrowed(sequence: Sequence, condition: Condition | undefined, found: FoundLines): Sequence {
  if (!condition) return sequence;
  const holds = predicateOf(condition, sequence, found);
  return { page: sequence.page, entries: sequence.entries.filter((_, at) => holds(at)) };
}

interface RuleRun {
  lines: Line[];
  /** The place of its last line in the sequence. */
  last: number;
  /** Nothing met its `end`. */
  open: boolean;
}

/** The run that begins at `begin`. Without an `end`, a run is one line, or all `count` if it has no `begin`. */
function runFrom(
  begin: number,
  rule: Rule,
  sequence: Sequence,
  found: FoundLines,
  count = sequence.entries.length,
): RuleRun {
  const all = sequence.entries.map(({ line }) => line);
  const scope = new Map(found).set(BEGIN, new Set(all.slice(begin, begin + 1)));
  const end = rule.end && endOf(predicateOf(rule.end.condition, sequence, scope), rule.end.inclusive, begin, count);
  const last = end ?? (rule.begin && !rule.end ? begin : count - 1);
  const keeps = rule.keep && predicateOf(rule.keep, sequence, scope);
  const lines = all.slice(begin, last + 1).filter((_, at) => !keeps || keeps(begin + at));
  return { lines, last, open: rule.end !== undefined && end === undefined };
}

function runInColumn(begin: number, rule: Rule, rows: Sequence, found: FoundLines): RuleRun {
  const { sequence, count } = fromColumnOf(begin, rows);
  const run = runFrom(0, rule, sequence, found, count);
  return { ...run, last: rows.entries.indexOf(sequence.entries[run.last]!) };
}

/** The lines that a rule sees of a page, or why it sees none. */
function sightOf(rule: Rule, page: Page, labels: string[]): Sequence | string {
  const [kind, wordings] = rule.cells ? ["cell", rule.cells] : ["row", rule.rows];
  if (!wordings) return sequenceOf(page).entries.length > 0 ? sequenceOf(page, rule.order) : "the page has no text";
  const sequence = rule.cells ? cellOf(page, wordings, labels) : rowOf(page, wordings, labels);
  if (!sequence) return `no label is like "${wordings[0]}"`;
  return sequence.entries.length > 0 ? sequence : `the ${kind} is empty`;
}

function reasonFor(rule: Rule, open: boolean): string {
  const parts = [
    rule.cells && `in the cell labelled "${rule.cells[0]}"`,
    rule.rows && `in the row labelled "${rule.rows[0]}"`,
    rule.within && `within ${printCondition(rule.within)}`,
    rule.begin && describe("begins", rule.begin),
    rule.end &&
      (open ? `runs to the end, as nothing meets ${printCondition(rule.end.condition)}` : describe("ends", rule.end)),
    rule.keep && `keeps ${printCondition(rule.keep)}`,
    rule.words && `takes the ${rule.words} words`,
  ];
  return parts.filter(Boolean).join("; ") || "takes the whole page";
}

/** Runs one rule on one page. */
export function applyRule(rule: Rule, { page, found, labels }: RulePage): RuleOutcome {
  const nothing = (reason: string): RuleOutcome => ({ runs: [], lines: [], reason });
  const whole = sightOf(rule, page, labels);
  if (typeof whole === "string") return nothing(whole);
  const sequence = narrowed(whole, rule.within, found);
  if (rule.within && sequence.entries.length === 0) return nothing(`no line is within ${printCondition(rule.within)}`);

  const begins = rule.begin ? predicateOf(rule.begin.condition, sequence, found) : (): boolean => true;
  const outcome = nothing(rule.begin ? `no line ${describe("begins", rule.begin)}` : "");
  for (let from = 0; outcome.runs.length < (rule.max ?? 1);) {
    const begin = beginOf(begins, rule.begin?.inclusive ?? "current", from, sequence.entries.length);
    if (begin === undefined) break;
    const { lines, last, open } = (rule.order === "column" ? runInColumn : runFrom)(begin, rule, sequence, found);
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
