import { boxAround, toRegion } from "../../layout/geometry.ts";
import type { Layout, Line, Page } from "../../layout/model.ts";
import { remembered } from "../../remembered.ts";
import { withPatternLimit } from "../../syntax/pattern-limit.ts";
import { type Origin, type Region, SINGLE_FIELDS } from "../../values/model.ts";
import { type Qualifiers, qualifiersOf } from "../../values/qualifiers.ts";
import { inRunningOrder } from "../language/order.ts";
import { printCondition } from "../language/print.ts";
import type { Condition, Rule, Template, Trust } from "../model.ts";
import { applyRule, type RuleOutcome } from "./apply-rule.ts";
import { predicateOf } from "./evaluate.ts";
import { pagesFor } from "./pages.ts";
import type { Piece } from "./pieces.ts";
import { sequenceOf } from "./sequence.ts";

/** Text that a rule found. It is not in house form yet, and may hold several names. */
export interface Match extends Piece {
  field: string;
  origin: Origin;
  /** Stated by the template, not read from the page. */
  constant: boolean;
  /** A printed label says what it is. */
  labelled: boolean;
  trust: Trust;
  /** What its rule says of it. */
  qualifiers: Qualifiers;
}

/** What one rule did. */
export interface TraceEntry {
  /** A field, an anchor or `require`. */
  rule: string;
  /** The rule's line in the XML. */
  line?: number;
  page?: number;
  chosen: { text: string; box: Region }[];
  /** Why these lines, or why none. */
  reason: string;
}

export interface Application {
  /** False when no page meets the template's `require`, or a rule found less than its `min`. */
  fits: boolean;
  matches: Match[];
  trace: TraceEntry[];
}

const planOf = remembered(({ rules, labels }: Template): { rules: Rule[]; labels: string[] } => ({
  rules: inRunningOrder(rules).ordered,
  labels: [...new Set([...labels, ...rules.flatMap((rule) => rule.cells ?? rule.rows ?? [])])],
}));

function holdsOn(page: Page, condition: Condition): boolean {
  const sequence = sequenceOf(page);
  const holds = predicateOf(condition, sequence, new Map());
  return sequence.entries.some((_, at) => holds(at));
}

/** The outcome on the first of the pages that gives one, else on the first page. */
function searchPages(pages: Page[], apply: (page: Page) => RuleOutcome): RuleOutcome & { page?: Page } {
  let first: (RuleOutcome & { page: Page }) | undefined;
  for (const page of pages) {
    const outcome = { ...apply(page), page };
    if (outcome.runs.length > 0) return outcome;
    first ??= outcome;
  }
  return first ?? { runs: [], lines: [], reason: "the document has no such page, or it was not read" };
}

function constantOutcome(text: string): RuleOutcome & { page?: Page } {
  return { runs: [[{ text, printed: text, lines: [] }]], lines: [], reason: "the same for the whole class" };
}

function applyRules(template: Template, layout: Layout, home: Page[]): Application {
  const { rules, labels } = planOf(template);
  const found = new Map<string, Set<Line>>();
  const application: Application = { fits: true, matches: [], trace: [] };
  for (const rule of rules) {
    const { name, line, constant } = rule;
    if (found.has(name) && (rule.when !== "always" || SINGLE_FIELDS.has(name))) {
      application.trace.push({ rule: name, line, chosen: [], reason: "not needed, as an earlier rule found it" });
      continue;
    }
    const pages = rule.page ? pagesFor(rule.page, layout) : home;
    const { runs, lines, reason, page } =
      constant === undefined
        ? searchPages(pages, (candidate) => applyRule(rule, { page: candidate, found, labels }))
        : constantOutcome(constant);
    if (runs.length > 0) found.set(name, new Set([...(found.get(name) ?? []), ...lines]));
    if (runs.length < (rule.min ?? 0)) application.fits = false;

    const chosen = page ? lines.map((one) => ({ text: one.text, box: toRegion(one.box, page) })) : [];
    application.trace.push({ rule: name, line, page: page?.number, chosen, reason });
    for (const piece of rule.anchor ? [] : runs.flat()) {
      const place = page && { page: page.number, box: toRegion(boxAround(piece.lines), page) };
      const origin = { rule: `${template.name ?? "template"}: ${reason}`, ...place };
      application.matches.push({
        ...piece,
        field: name,
        origin,
        constant: constant !== undefined,
        labelled: rule.rows !== undefined || rule.cells !== undefined,
        trust: rule.trust ?? "full",
        qualifiers: qualifiersOf(rule),
      });
    }
  }
  return application;
}

/** As `applyTemplate`, with no time limit: for templates that Recto wrote itself. */
export function applyTrusted(template: Template, layout: Layout): Application {
  const { requires } = template;
  if (requires.length === 0) return applyRules(template, layout, pagesFor("title", layout));
  const page = pagesFor("any", layout).find((candidate) => requires.every((one) => holdsOn(candidate, one)));
  if (page) return applyRules(template, layout, [page]);
  const reason = `no page has lines that meet ${requires.map(printCondition).join(", and ")}`;
  return { fits: false, matches: [], trace: [{ rule: "require", chosen: [], reason }] };
}

/** Reads a layout by a template. Throws an `InputError` that names a pattern which runs away. */
export function applyTemplate(template: Template, layout: Layout): Application {
  return withPatternLimit(() => applyTrusted(template, layout));
}
