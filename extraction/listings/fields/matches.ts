import type { Constant, Finder, ObjectSet, Ontology, RecordRecogniser } from "../../ontologies/model.ts";
import { firstFrom, lengthOf, shifted, type Span, spanAt } from "../../spans.ts";
import type { DateOrder } from "../../values/dates/dates.ts";
import { type FoundText, type Page, resolveLink, textOf } from "../page/page.ts";
import { dateOrderOf } from "./dates.ts";
import type { Announcer } from "./labels.ts";
import { recognise } from "./recognisers.ts";
import { typedValue } from "./typed-values.ts";

/** A constant's finder, what announces a value, or what else shows where it stands. */
type FoundBy = Exclude<Finder["kind"], "record"> | RecordRecogniser | Announcer | "position" | "site" | "owner";

/** A stretch of a page that may be a value of a field. */
export interface Match extends Span {
  page: Page;
  field: ObjectSet;
  value: string;
  /** How sure we are. Labels, keywords and position add to the constant's weight. */
  weight: number;
  foundBy: FoundBy;
  /** One of its field's keywords stands near it, and no label says more. */
  nearKeyword?: boolean;
  /** The same in words, for a value's origin. */
  rule: string;
  /** It takes in a whole phrase, in which other fields may still find their values. */
  wide: boolean;
  labelled: boolean;
}

/** From this weight down, a match is a guess: it helps to locate records, and proves nothing about them. */
export const GUESS = 0.3;
/** How much text a condition sees beside a value. */
const CONDITION_REACH = 40;
/** How far a keyword may stand before and after its value, and what it adds when it stands next to it. */
const KEYWORD = { before: 45, after: 16, bonus: 0.3 };

/** From 0 to 1: how near the nearest of a field's keywords is, on the value's own line. */
function keywordNearness(text: string, span: Span, field: ObjectSet): number {
  if (field.keywords.length === 0) return 0;
  const reach = text.slice(Math.max(0, span.start - KEYWORD.before), span.start);
  const before = reach.slice(reach.lastIndexOf("\n", reach.length - 2) + 1);
  const after = text.slice(span.end, span.end + KEYWORD.after).replace(/[\n;,.] ?[^]*/, "");
  let distance = Infinity;
  for (const keyword of field.keywords) {
    const last = keyword.all(before).at(-1);
    const next = keyword.first(after);
    // A keyword that follows may well belong to the next value.
    distance = Math.min(distance, last ? before.length - last.end : Infinity, next ? 2 * next.start + 8 : Infinity);
  }
  return Math.max(0, 1 - distance / (KEYWORD.before + 1));
}

/** Finds the constants of an ontology's data frames in one page. */
export class Scanner {
  readonly #page: Page;
  readonly #dateOrder: DateOrder | undefined;

  constructor(page: Page, ontology: Ontology) {
    this.#page = page;
    this.#dateOrder = ontology.fields.some(({ type }) => type === "date") ? dateOrderOf(page) : undefined;
  }

  value(field: ObjectSet, printed: string, multiply?: number): string | undefined {
    return typedValue(field, printed, { multiply, dateOrder: this.#dateOrder });
  }

  #find({ finder, case: letterCase }: Constant, starts: number[] | undefined): FoundText[] {
    const { text, words, links, base } = this.#page;
    if (finder.kind === "record") return [];
    if (finder.kind === "link") {
      return links.flatMap(({ start, end, href }) => {
        const address = finder.pattern.test(href) && resolveLink(href, base);
        return address ? [{ start, end, text: address }] : [];
      });
    }
    if (finder.kind === "extract" && finder.context) {
      return finder.context.all(text).flatMap((context) => {
        const inner = finder.pattern.first(text.slice(context.start, context.end));
        return inner ? [shifted(inner, context.start)] : [];
      });
    }
    if (finder.kind === "extract") {
      return starts ? starts.flatMap((start) => finder.pattern.at(text, start) ?? []) : finder.pattern.all(text);
    }
    if (finder.kind === "recogniser") return recognise(this.#page, finder.name);
    const exactCase = letterCase === "sensitive";
    if (!starts) return finder.lexicon.find(text, words, exactCase);
    return starts.flatMap((start) => finder.lexicon.at(text, words, firstFrom(words, start), exactCase) ?? []);
  }

  #meetsConditions({ start, end }: Span, { conditions }: Constant): boolean {
    const { text } = this.#page;
    return conditions.every(({ side, wanted, pattern }) => {
      const beside =
        side === "follows"
          ? text.slice(Math.max(0, start - CONDITION_REACH), start)
          : text.slice(end, end + CONDITION_REACH);
      return pattern.test(beside) === wanted;
    });
  }

  /** The match that a constant makes of what its finder found, unless one of its clauses forbids it. */
  accept(found: FoundText, field: ObjectSet, constant: Constant): Match | undefined {
    const { text, phrases } = this.#page;
    if (constant.case === "capital" && /\p{Ll}/u.test(text[found.start] ?? "")) return undefined;
    if (!this.#meetsConditions(found, constant)) return undefined;
    const span = constant.wholePhrase ? spanAt(phrases, found.start) : found;
    if (!span || (constant.wholePhrase && lengthOf(span) > field.maxLength)) return undefined;
    let printed = (span === found && found.text) || textOf(this.#page, span);
    if (constant.except.some((pattern) => pattern.test(printed))) return undefined;
    for (const { pattern, text: replacement } of constant.substitutions)
      printed = pattern.replace(printed, replacement);
    const value = this.value(field, printed, constant.multiply);
    if (value === undefined) return undefined;
    const nearness = keywordNearness(text, span, field);
    if (constant.nearKeyword && nearness === 0) return undefined;
    const { finder } = constant;
    return {
      start: span.start,
      end: span.end,
      page: this.#page,
      field,
      value,
      weight: constant.weight + KEYWORD.bonus * nearness,
      foundBy: finder.kind === "record" ? finder.name : finder.kind,
      nearKeyword: nearness > 0,
      rule: nearness > 0 ? `${constant.rule}, near a keyword` : constant.rule,
      wide:
        constant.wholePhrase ||
        finder.kind === "link" ||
        (finder.kind === "recogniser" && ["prose", "marked", "document"].includes(finder.name)),
      labelled: false,
    };
  }

  /** Every match, overlapping or not. */
  scan(fields: ObjectSet[]): Match[] {
    const matches: Match[] = [];
    const constants = fields.flatMap((field) => field.constants.map((constant) => ({ field, constant })));
    const dependent = constants.filter(({ constant }) => constant.followsField);
    for (const { field, constant } of [...constants.filter((item) => !dependent.includes(item)), ...dependent]) {
      const leaders = constant.followsField
        ? matches.filter((match) => match.field.name === constant.followsField)
        : undefined;
      const starts = leaders?.filter(({ end }) => /[ \t]/.test(this.#page.text[end] ?? "")).map(({ end }) => end + 1);
      const allowed = starts && new Set(starts);
      let previous: Match | undefined;
      for (const found of this.#find(constant, starts)) {
        if ((allowed && !allowed.has(found.start)) || (previous?.wide && found.start < previous.end)) continue;
        const match = this.accept(found, field, constant);
        if (!match) continue;
        matches.push(match);
        previous = match;
      }
    }
    return matches;
  }
}
