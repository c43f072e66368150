import { minBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { pairsOf } from "../../lists.ts";
import { isUsual, RecordMeasure } from "../../ontologies/measure.ts";
import type { Example, Ontology } from "../../ontologies/model.ts";
import { remembered } from "../../remembered.ts";
import { firstFrom, type Span, within } from "../../spans.ts";
import { fold } from "../../values/text.ts";
import { type RecordDraft, type Gauge, vectorOf } from "../draft.ts";
import { roleOf } from "../entries/read-entries.ts";
import { Evidence } from "../fields/evidence.ts";
import { isHeaderRow } from "../fields/labels.ts";
import { pageOfText, textOf } from "../page/page.ts";

/** For an ontology that has no examples of both kinds. */
const UNTAUGHT_THRESHOLD = 0.45;
const SMALL_PRINT = /^\W*(?:©|copyright (?:©|\(c\)|\d)|last (?:updated|modified)\b)/i;
const BIBTEX = /^@[a-z]+ ?\{[^\s,]*,/i;
const thresholdsOf = remembered<Ontology, LRUCache<string, number>>(() => new LRUCache({ max: 16 }));

/** The measure that best parts the examples to keep from those to discard: a decision tree of one node. */
function discardThreshold(ontology: Ontology, decisions: Example[]): number {
  const known = thresholdsOf(ontology);
  const key = JSON.stringify(decisions);
  const threshold = known.get(key) ?? learnThreshold(ontology, [...ontology.examples, ...decisions]);
  known.set(key, threshold);
  return threshold;
}

function learnThreshold(ontology: Ontology, examples: Example[]): number {
  if (examples.every(({ keep }) => keep) || !examples.some(({ keep }) => keep)) return UNTAUGHT_THRESHOLD;
  const measure = new RecordMeasure(ontology);
  const measureOf = (text: string): number =>
    measure.likeness(new Evidence(pageOfText(text), ontology).documentVector());
  const measured = examples
    .map(({ text, keep }) => ({ keep, measure: measureOf(text) }))
    .sort((a, b) => a.measure - b.measure);
  const cuts = pairsOf(measured).map(([below, above]) => (above.measure + below.measure) / 2);
  const errorsAt = (cut: number): number => measured.filter((example) => example.keep !== example.measure > cut).length;
  return minBy(cuts, errorsAt) ?? UNTAUGHT_THRESHOLD;
}

/** Tells records from whatever stands among them. */
export class Sieve {
  readonly threshold: number;
  readonly #gauge: Gauge;
  readonly #decided: Map<string, boolean>;
  /** Whether the rules for the page's site give the fields that name a record. */
  readonly #isNamingTaught: boolean;
  readonly #marks: { spans: Span[]; unless: number[] }[];

  constructor(gauge: Gauge, decisions: Example[]) {
    const { ontology, page, taught } = gauge.evidence;
    this.#isNamingTaught = ontology.required[0]?.every((name) => taught?.site.ways.has(name)) ?? false;
    this.#gauge = gauge;
    this.threshold = discardThreshold(ontology, decisions);
    this.#decided = new Map(decisions.map(({ text, keep }) => [fold(text), keep]));
    this.#marks = ontology.rejections.map(({ finder, unless }) => ({
      spans: finder.kind === "lexicon" ? finder.lexicon.find(page.text, page.words) : finder.pattern.all(page.text),
      unless: ontology.fields.filter(({ name }) => unless.includes(name)).map(({ index }) => index),
    }));
  }

  /** The words by which the ontology knows a chunk for something else. */
  markIn({ span }: RecordDraft): Span | undefined {
    for (const { spans, unless } of this.#marks) {
      const mark = spans[firstFrom(spans, span.start)];
      if (mark && mark.start < span.end && !unless.some((at) => this.#gauge.evidence.vector(span)[at])) return mark;
    }
    return undefined;
  }

  isSmallPrint({ span }: RecordDraft): boolean {
    return SMALL_PRINT.test(textOf(this.#gauge.evidence.page, span));
  }

  /** Whether an admin kept the chunk or discarded it, if one did either. */
  decisionOn({ span }: RecordDraft): boolean | undefined {
    return this.#decided.size > 0 ? this.#decided.get(fold(textOf(this.#gauge.evidence.page, span))) : undefined;
  }

  /** Why a chunk is no record, if it is none. `filled` are the fields that it turned out to have values of. */
  objection(draft: RecordDraft, filled: number[] = []): string | undefined {
    const { evidence, measure } = this.#gauge;
    const decided = this.decisionOn(draft);
    if (decided !== undefined) return decided ? undefined : "An admin discarded it.";
    const vector = vectorOf(draft, this.#gauge);
    const mark = this.markIn(draft);
    if (mark) return `It says "${textOf(evidence.page, mark)}".`;
    if (this.isSmallPrint(draft)) return "It is the page's small print.";
    if (BIBTEX.test(textOf(evidence.page, draft.span))) return "It is BibTeX, which repeats a record.";
    if (isHeaderRow(evidence.page, evidence.ontology, draft.span)) return "It is the table's headings.";
    const untaught = this.#objectionOfSite(draft, vector);
    if (untaught) return untaught;
    if (vector.some(Boolean)) for (const at of filled) vector[at] ||= 1;
    const found = measure.likeness(vector);
    // Where a site's rules find a record's name, they have found a record.
    if (this.#isNamingTaught) return undefined;
    if (found <= this.threshold)
      return `Its measure, ${found.toFixed(2)}, is below the threshold of ${this.threshold.toFixed(2)}.`;
    const own = new Set(filled.filter((at) => !draft.factored.some(({ field }) => field.index === at)));
    const isTitled =
      own.size > 1 && evidence.ontology.fields.some((field) => own.has(field.index) && roleOf(field) === "title");
    return !isTitled && this.#isOnlyLent(draft) ? "Nothing in its own text names a record." : undefined;
  }

  #objectionOfSite({ span }: RecordDraft, vector: number[]): string | undefined {
    const { evidence, measure } = this.#gauge;
    const { taught, ontology, page } = evidence;
    if (taught?.site.skipped.some((pattern) => pattern.test(textOf(page, span))))
      return `The rules for ${taught.site.name} skip it.`;
    const [naming] = ontology.required;
    return naming && this.#isNamingTaught && !measure.isNamed(vector) ? `It has no ${naming.join(" or ")}.` : undefined;
  }

  /** What a heading lends does not make a washing machine a car. */
  #isOnlyLent({ span, factored }: RecordDraft): boolean {
    const { evidence, measure } = this.#gauge;
    if (factored.length === 0 || evidence.vector(span).filter(Boolean).length > 2) return false;
    const isNamed = within(evidence.matches, span).some(
      ({ field }) => field.type === "text" && measure.isTelling(field),
    );
    return !isNamed && evidence.ontology.fields.some((field) => field.type === "text" && isUsual(field));
  }
}
