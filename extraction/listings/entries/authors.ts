import { sumBy, zip } from "es-toolkit";
import { meanOf } from "../../lists.ts";
import { memoised } from "../../remembered.ts";
import { byStart, contains, isSameSpan, lengthOf, shifted, type Span, spanOf, within } from "../../spans.ts";
import { type Name, parseNames } from "../../values/names/names.ts";
import { namePlausibility } from "../../values/plausibility.ts";
import { fold } from "../../values/text.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isGivenName } from "../../words/proper-names.ts";
import { nameListAt } from "../fields/name-lists.ts";
import { namesIn } from "../fields/names.ts";
import { type Page, textOf } from "../page/page.ts";
import { announcing, bare, type Claimant, elect, freeIn, type IndexEntry, nodesAround, placeIn } from "./entry.ts";

/** `whole` takes in the word that introduces the names, and an "et al." after them. */
export interface EntryByline extends Claimant {
  whole: Span;
  names: Span[];
}

const BY_OR_WITH = "(?:prepared |written )?by|(?:joint(?:ly| work)? |co-?authored )?with";
const BY = new RegExp(String.raw`^(?:${BY_OR_WITH}|von|par|por|door|av|af|di):? (?=\p{Lu})`, "iu");
/** Where a title may end and its authors begin, or the other way round. */
const JOINTS = /: | [-–—/] |[,.]? ?["“„«”»「『]|,? (?=(?:by|von|par|por) \p{Lu})|(?:^| )\(|\)|(?<=\p{Ll}{2})[.?] |, /gu;
const LONGEST_BYLINE = 600;
const OPENING_QUOTE = /["“”„«»「『]/;
const SURELY_NAMES = 0.6;
const SHORTEST_TITLE = 12;
const MOST_JOINTS = 14;
const LEAST_MERIT = 0.48;
/** The right place does not make names of any words. */
const LEAST_OWN_MERIT = 0.46;
/** Advisors and editors come after the authors. */
const LATENESS = 0.04;

/** A body in short, after a whole name or by itself: "Ada Quill, NOAA". */
function endsInAcronym({ printed }: Name): boolean {
  const found = /^(?:(?<first>\p{Lu}\p{Ll}+) [^,]+, )?\p{L}+\p{Lu}{2}\)?$/u.exec(printed);
  const first = found?.groups?.first;
  return found !== null && (first === undefined || isGivenName(first));
}

function plausibilityOf(name: Name): number {
  if (name.corporate) return 0.3;
  if (endsInAcronym(name)) return 0.1;
  const isFamilyAlone = !name.given && /^\p{Lu}\p{Ll}{2}/u.test(name.family) && !isEnglishWord(name.family);
  const isKnown = name.given.split(" ").some(isGivenName);
  return (
    Math.max(namePlausibility(name) ** (isKnown ? 0.6 : 1), isFamilyAlone ? 0.6 : 0) *
    (isKnown || /\./.test(name.given) ? 1 : 0.9)
  );
}

/** From 0 to 1: how far a text is names, and nothing else. */
const likenessOf = memoised((text): number => {
  const names = /\d{2}|[?!]|\p{Ll}{3}(?<!Prof|Capt)\. /u.test(text) ? [] : parseNames(text);
  const letters = fold(text.replace(/\([^()]*\)|\b(?:and|und|et|al|y|with|others|Dr|Prof)\b/g, "")).length;
  const covered = Math.min(1, sumBy(names, ({ printed }) => fold(printed).length) / (letters || 1));
  const plausibilities = names.map(plausibilityOf);
  return (
    (covered ** 2 * (meanOf(plausibilities, Number) + Math.min(1, ...plausibilities) * Math.sign(names.length))) / 2
  );
});

function stretchesOf(entry: IndexEntry, run: Span): [kind: string, span: Span][] {
  const { page } = entry;
  const joints = Array.from(textOf(page, run).matchAll(JOINTS), (match) => ({
    ...shifted(spanOf(match), run.start),
    mark: match[0].trim(),
  }));
  const edges = within(page.phrases, run).flatMap(({ start, end }) =>
    [start, end].filter((at) => at > run.start && at < run.end).map((at) => ({ start: at, end: at, mark: "<" })),
  );
  const all = [...joints, ...edges].sort(byStart);
  const list = nameListAt(page.text, run.start);
  return [
    ["all", run],
    ...(list && list.end < run.end - SHORTEST_TITLE ? [["first", list] as [string, Span]] : []),
    ...all.slice(0, MOST_JOINTS).map(({ start }): [string, Span] => ["first", { start: run.start, end: start }]),
    ...all.slice(-MOST_JOINTS).map(({ end }): [string, Span] => ["last", { start: end, end: run.end }]),
    // Between a title and whatever follows.
    ...all
      .slice(0, 4)
      .flatMap((joint, at) =>
        joint.mark === ","
          ? []
          : all.slice(at + 1, at + 9).map(({ start }): [string, Span] => ["inner", { start: joint.end, end: start }]),
      ),
  ];
}

/** Names end neither between two initials, nor in the first words of a link that goes on without them. */
function isCutShort({ text, links }: Page, span: Span): boolean {
  return (
    /^\p{Lu}\.\p{Lu}\./u.test(text.slice(span.end - 2, span.end + 2)) ||
    within(links, span).some((link) => link.start > span.start && link.end > span.end + SHORTEST_TITLE)
  );
}

function candidatesIn(entry: IndexEntry, run: Span, order: number): EntryByline[] {
  const { page } = entry;
  return stretchesOf(entry, run).flatMap(([kind, stretch]) => {
    const whole = bare(page, stretch);
    const lead = BY.exec(textOf(page, whole))?.[0].length ?? 0;
    const hasInitial = /(?:^|[ .-])\p{Lu}\.$/u.test(page.text.slice(whole.end - 2, whole.end + 1));
    const span = { start: whole.start + lead, end: whole.end + Number(hasInitial) };
    if (lengthOf(span) < 2 || lengthOf(span) > LONGEST_BYLINE || OPENING_QUOTE.test(page.text.charAt(span.start)))
      return [];
    if (isCutShort(page, span)) return [];
    const said = announcing(entry, span, "authors");
    // "Examiner: Ada Quill" names a person, but no author.
    if (said <= 0 && entry.afterLaterLabels.some((value) => contains(value, span))) return [];
    const likeness = likenessOf(textOf(page, span));
    const isWhole = kind === "all" || entry.announced.some((one) => isSameSpan(one, span));
    const isWholeLabelled = said > 0 && isWhole;
    if (likeness < 0.15 && !isWholeLabelled) return [];
    const marked = nodesAround(entry, span).find(({ tag }) => /^(?:a|h\d|i|em|cite|q)$/.test(tag));
    // The last words of a title may look like a name.
    const isInLongerLink = marked?.tag === "a" && contains(marked, span) && lengthOf(marked) > lengthOf(span) + 12;
    if (isInLongerLink && kind !== "all" && said <= 0) return [];
    const names = namesIn(page.text, span);
    const isBy = lead > 0 || /\b(?:by|von|par|por):?\s$/i.test(page.text.slice(span.start - 5, span.start));
    const merit =
      likeness +
      (isWhole || said < 0 ? said : said / 2) -
      LATENESS * order +
      (isBy ? 0.3 : 0) +
      ({ all: 0.15, first: 0, last: -0.05, inner: -0.1 }[kind] ?? 0) +
      0.12 * likeness * Math.log2(names.length || 1);
    const key = `${kind === "all" ? "first" : kind} ${placeIn(entry, span)}`;
    return names.length > 0 && (said > 0 || merit >= LEAST_OWN_MERIT)
      ? { ...span, whole: { start: whole.start, end: span.end }, names, merit, key }
      : [];
  });
}

/** Names may stand one under another, in one element. */
function withLinesBelow(entry: IndexEntry, byline: EntryByline): EntryByline {
  const { page } = entry;
  const typeOf = (span: Span): string =>
    nodesAround(entry, span)
      .map(({ tag, start, block }) => (block || tag === "td" ? start : tag))
      .join();
  let all = byline;
  for (const run of freeIn(entry).filter(({ start }) => start > byline.end)) {
    const isBelow =
      /^[,;]?\n$/.test(page.text.slice(all.end, run.start)) && typeOf(run) !== "" && typeOf(run) === typeOf(byline);
    const isTitleLeft = freeIn(entry).some((other) => other.start < byline.start || other.start > run.end);
    const isQuoted = OPENING_QUOTE.test(page.text.charAt(run.start));
    if (!isBelow || isQuoted || !isTitleLeft || likenessOf(textOf(page, run)) < SURELY_NAMES) break;
    const whole = { start: all.whole.start, end: run.end };
    all = { ...all, end: run.end, whole, names: [...all.names, ...namesIn(page.text, run)] };
  }
  return all;
}

/** Each entry's authors: the text that is most like names, in the place where the other entries have theirs. */
export function bylinesOf(entries: IndexEntry[]): (EntryByline | undefined)[] {
  const candidates = entries.map((entry) => {
    const runs = freeIn(entry).slice(0, 8);
    const all = runs.flatMap((run, order) =>
      lengthOf(run) > 2 * LONGEST_BYLINE ? [] : candidatesIn(entry, run, order),
    );
    // An entry needs its title more than its authors.
    const needed = all.filter((one) => runs.length > 1 || lengthOf(one.whole) < sumBy(runs, lengthOf) - 3);
    // Half of a list of names is no rival to all of it.
    const takesIn = (other: EntryByline, one: EntryByline): boolean =>
      contains(other, one) && other.names.length > one.names.length && other.merit > one.merit - 0.2;
    return needed.filter((one) => !needed.some((other) => takesIn(other, one)));
  });
  const elected = elect(candidates, LEAST_MERIT);
  const found = elected.filter(Boolean).length;
  return zip(entries, elected).map(([entry, one]) =>
    one && (found > entries.length / 3 || one.merit > 1) ? withLinesBelow(entry, one) : undefined,
  );
}
