import { sumBy } from "es-toolkit";
import { lastOf } from "../../../common/non-empty.ts";
import { groupBy } from "../../lists.ts";
import { isUsual, type Vector } from "../../ontologies/measure.ts";
import type { ObjectSet, Ontology } from "../../ontologies/model.ts";
import {
  byStart,
  contains,
  firstFrom,
  isSameSpan,
  lengthOf,
  shifted,
  type Span,
  spanAt,
  trimmed,
  within,
} from "../../spans.ts";
import { type Page, textOf } from "../page/page.ts";
import type { SiteReading } from "../sites/read-site.ts";
import { findLabelled, type LabelledSpan } from "./labels.ts";
import { GUESS, type Match, Scanner } from "./matches.ts";
import { nameListAt } from "./name-lists.ts";
import { namesIn } from "./names.ts";

/** What a label adds to a match under it, and the weight of a value that has nothing but its label. */
const LABEL = { visible: { bonus: 0.6, byItself: 1.2 }, markup: { bonus: 0.35, byItself: 0.85 } };
/** How a value's origin words what announced it. */
const RULES = { column: "its column heading", label: "its label", markup: "its markup" };
/** How many characters may stand beside a bare number or date, for a unit or a word such as "from". */
const MAX_UNIT_LENGTH = 14;

const MOST_REPEATS = 3;

const inReadingOrder = (a: Match, b: Match): number => a.start - b.start || b.end - a.end || b.weight - a.weight;

/**
 * The paper's rules for overlaps. Of two matches of the same text the nearer keyword wins, which is part of the weight;
 * a match inside another is dropped; of two that partly overlap the first stays.
 */
function resolveOverlaps(matches: Match[]): Match[] {
  const kept: Match[] = [];
  let end = 0;
  for (const match of matches.toSorted(inReadingOrder)) {
    if (match.start < end) continue;
    kept.push(match);
    end = match.end;
  }
  return kept;
}

/** Whether any text can be a value of the field, as of a title and not of a make. */
export function isOpen({ constants, type }: ObjectSet): boolean {
  const takesPhrases = constants.some(({ wholePhrase, finder }) => wholePhrase || finder.kind === "record");
  return type === "text" && (constants.length === 0 || takesPhrases);
}

/** All that an ontology finds in a page, and the vector of any part of it. */
export class Evidence {
  readonly page: Page;
  readonly ontology: Ontology;
  readonly scanner: Scanner;
  /** What the rules for the page's site found. They alone give the fields that they have ways to. */
  readonly taught: SiteReading | undefined;
  /** What the measure counts, in reading order. */
  readonly matches: Match[];
  /** Those and their rivals for the same text, from which fields are assigned. */
  readonly candidates: Match[];
  /** What the ontology's own patterns and word lists find, whatever the page's labels say. */
  readonly recognised: Match[];
  /** What headings, labels and class names announce, in reading order. */
  readonly labelled: LabelledSpan[];
  /** For each match, its field's place, and the place of the last match before it with the same value. */
  readonly #counted: { index: number; previous: number }[];

  constructor(page: Page, ontology: Ontology, taught?: SiteReading) {
    this.taught = taught;
    this.page = page;
    this.ontology = ontology;
    this.scanner = new Scanner(page, ontology);
    const fields = ontology.fields.filter((field) => !this.isTaught(field));
    const isOwn = ({ field }: { field: ObjectSet }): boolean => fields.includes(field);
    // A field that is left to its frame may follow one that is not.
    const scanned = fields.length > 0 ? this.scanner.scan(ontology.fields).filter(isOwn).sort(inReadingOrder) : [];
    this.recognised = scanned.filter(({ weight }) => weight > GUESS);
    const labels = fields.length > 0 ? findLabelled(page, ontology).filter(isOwn) : [];
    this.labelled = labels.toSorted(byStart);
    const announced = labels.flatMap((labelled) => this.#applyLabel(labelled, scanned));
    const all = [...scanned, ...announced].sort(inReadingOrder);
    const narrow = resolveOverlaps(all.filter(({ wide }) => !wide));
    const guesses = all.filter((match) => match.wide && match.weight <= GUESS);
    const byValue = groupBy(guesses, ({ value }) => value);
    const refrains = new Set([...byValue.values()].filter(({ length }) => length > MOST_REPEATS).flat());
    // A list of names reads like prose, and so do a label with its value and the words that every record has.
    const isExplained = (match: Match): boolean =>
      match.weight <= GUESS &&
      (refrains.has(match) ||
        within(this.labelled, match).some(({ field, by }) => field !== match.field && by === "label") ||
        sumBy(within(narrow, match), (other) => (other.weight > GUESS ? lengthOf(other) : 0)) > lengthOf(match) / 2);
    const wide = resolveOverlaps(
      all.filter((match) => match.wide && match.field.type !== "link" && !isExplained(match)),
    );
    const links = all.filter(({ field, wide: isWide }) => isWide && field.type === "link");
    this.matches = [...narrow, ...wide, ...links, ...(taught?.matches ?? [])].sort(inReadingOrder);
    const isKept = (match: Match): boolean => isSameSpan(match, spanAt(narrow, match.start) ?? { start: 0, end: 0 });
    this.candidates = all.filter((match) => match.wide || match.labelled || isKept(match));
    const seen = new Map<string, number>();
    this.#counted = this.matches.map(({ field: { index }, value, weight }, at) => {
      // Guesses never make a text look like several records.
      const key = `${index} ${weight <= GUESS ? "" : value}`;
      const previous = seen.get(key) ?? -1;
      seen.set(key, at);
      return { index, previous };
    });
  }

  isTaught({ name }: ObjectSet): boolean {
    return this.taught?.site.ways.has(name) ?? false;
  }

  /** Strengthens the matches that stand under a label. Where there are none, the text itself is the value. */
  #applyLabel(labelled: LabelledSpan, scanned: Match[]): Match[] {
    const { field, by } = labelled;
    const strength = by === "markup" ? LABEL.markup : LABEL.visible;
    const inside = within(scanned, labelled).filter((match) => contains(labelled, match));
    const own = inside.filter((match) => match.field === field);
    if (own.length > 0 && !isOpen(field)) {
      for (const match of own.filter((item) => !item.labelled)) {
        match.weight += strength.bonus;
        match.labelled = true;
        match.foundBy = by;
        match.nearKeyword = false;
        match.rule = RULES[by];
      }
      return [];
    }
    if (by === "markup" && !isOpen(field) && field.type === "text") return [];
    // A class named "title" is as often on a year that heads some records.
    const isWordless = !/\p{L}/u.test(textOf(this.page, labelled));
    if (by === "markup" && isOpen(field) && isUsual(field) && isWordless) return [];
    return this.read(field, labelled).map((match) => {
      const confirmed = own.some((other) => other.weight > GUESS && contains(match, other));
      return { ...match, weight: strength.byItself + (confirmed ? strength.bonus : 0), foundBy: by, rule: RULES[by] };
    });
  }

  /** The values of a field in a text that is known to hold nothing else. */
  read(field: ObjectSet, span: Span): Omit<Match, "weight" | "foundBy" | "rule">[] {
    const { page } = this;
    const phrase = within(page.phrases, span).find((candidate) => page.text[candidate.end - 1] !== ":");
    const line = trimmed(page.text, { start: span.start, end: span.start + textOf(page, span).search(/[\n\t]|$/) });
    const isWhole = !phrase || (isOpen(field) && /^[\s,]*(?:,|$)/.test(page.text.slice(phrase.end, line.end)));
    const first =
      isWhole || field.type !== "text" ? line : { start: phrase.start, end: Math.min(phrase.end, span.end) };
    const printed = textOf(page, first);
    let spans = [first];
    if (field.type === "link" || printed.endsWith(":")) spans = [];
    else if (field.type === "name") {
      const names = nameListAt(printed, /^by /i.test(printed) ? 3 : 0)?.names;
      const isAll = names && lastOf(names).end >= printed.length - 1;
      // Whatever is announced as names is names, in any style that the reader of documents knows.
      const others = field.single || isAll ? [] : namesIn(page.text, first);
      if (others.length > (names?.length ?? 1)) spans = others;
      else if (names && !field.single) spans = names.map((name) => shifted(name, first.start));
      else if (!/^\p{Lu}\D+ \D+$/u.test(printed)) spans = [];
    } else if (field.type !== "text" && printed.replace(/[\d\W]/g, "").length > MAX_UNIT_LENGTH) spans = [];
    return spans.flatMap(({ start, end }) => {
      const value = lengthOf({ start, end }) > 0 ? this.scanner.value(field, page.text.slice(start, end)) : undefined;
      return value ? { start, end, page, field, value, wide: isOpen(field), labelled: true } : [];
    });
  }

  /** The paper's document vector: how often a value of each field appears. */
  documentVector(): Vector {
    const all = within(this.matches, this.page.nodes[0]);
    return this.ontology.fields.map((field) => all.filter((match) => match.field === field).length);
  }

  /** How many different values of each field a text has. Cards say the same thing twice. */
  vector(span: Span): number[] {
    const counts = this.ontology.fields.map(() => 0);
    const first = firstFrom(this.matches, span.start);
    for (const { index, previous } of this.#counted.slice(first, firstFrom(this.matches, span.end)))
      if (previous < first) counts[index]!++;
    return counts;
  }

  matchAt(offset: number): Match | undefined {
    return within(this.matches, { start: offset, end: offset + 2 })[0];
  }

  count(span: Span): number {
    return firstFrom(this.matches, span.end) - firstFrom(this.matches, span.start);
  }
}
