import { maxBy } from "es-toolkit";
import { isNonEmpty, lastOf } from "../../../common/non-empty.ts";
import { pairsOf } from "../../lists.ts";
import { wordsOf } from "../../ontologies/language/lexicon.ts";
import { shippedLexicon } from "../../ontologies/shipped.ts";
import { contains, firstFrom, lengthOf, overlaps, shifted, type Span, trimmed, within } from "../../spans.ts";
import { countOf, wordCount, wordSet } from "../../values/text.ts";
import { type Node, type Page, textOf } from "../page/page.ts";
import { type NameList, nameListAt, readsAsWords } from "./name-lists.ts";

export interface CitationSpans {
  authors: Span[];
  title?: Span;
  venue?: Span;
}

const lengthOfLead = (lead: RegExp, text: string): number => lead.exec(text)?.[0].length ?? 0;

/** What bibliographies print for "the same author as above". */
export const DITTO = /^(?:[-–—_]{2,}|—|idem\b|eadem\b|〃)/i;

const IN_DOUBLE_QUOTES = String.raw`["“„][^"“”\n]{8,}["”“]`;
const IN_SINGLE_QUOTES = String.raw`[‘']\p{Lu}[^\n]{8,}?[’'](?=[,.]| in | \(|$)`;
const QUOTED = new RegExp(String.raw`(?<![\p{L}\d])(?:${IN_DOUBLE_QUOTES}|${IN_SINGLE_QUOTES})`, "gmu");

const ABBREVIATIONS =
  wordSet(`vs St Dr no No vol Vol pp al ed eds Proc Int Intl Conf Symp Trans Nat Natl Rev Ann Am Adv Res
  Sci Math Phys Chem Biol Mol Comput Lett Soc Acad Appl Syst Eng Med`);
const ABBREVIATION = `(?:${[...ABBREVIATIONS].join("|")})`;
const EXCLAIMED = String.raw`[\p{L}\d)\]’'"”]{2}[?!]`;
const STOPPED = String.raw`[\p{L}\d)\]’'"”+]{2}(?<!\b${ABBREVIATION})\.`;
const OPENS_A_PART = String.raw`[\p{Lu}\d(["“]|arXiv|bioRxiv|eLife`;
/** A full stop that ends a part, and not an abbreviation such as "J. Exp. Biol." or "vs. the". */
export const STOP = new RegExp(String.raw`(?<=${EXCLAIMED}|${STOPPED})\s+(?=${OPENS_A_PART})|[\n\t]`, "gu");

const FILE = "pdf|ps|bib(?:tex)?|doi|https?|html|url|links?";
const COMPANION = "code|slides|poster|video|talk|data|abstract|abs|cite|paper|website|project(?: page)?";
const ELSEWHERE = String.raw`arxiv|preprint|full text|download|related articles|supplement\w*|pubmed|google scholar`;
/** Links and remarks that are no part of the citation. */
const ASIDE = new RegExp(
  String.raw`^\W*(?:(?:${FILE}|${COMPANION}|${ELSEWHERE})\W*)+$|^(?:pmid|doi|isbn|https?)\b`,
  "i",
);

const STAGE = "(?:to appear|appear(?:ed|s)|accepted|published|presented|forthcoming|submitted)";
const THESIS = String.raw`(?:ph\.?d\.?|master['’]?s|doctoral) (?:thesis|dissertation), `;
const EDITORS = String.raw`.{5,120}?,? \(?(?:editors?|eds?\.)\)?[,:]? (?!by)`;
const VENUE_LEAD = new RegExp(
  String.raw`^(?:${STAGE}(?: \p{Ll}+(?= in ))?,? )?(?:(?:in|at|to|by):? )?(?:${THESIS})?(?:${EDITORS})?`,
  "iu",
);
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? `;
const LABELLED_DETAIL = String.raw`(?:vol(?:ume)?|no|pp|pages?|ed|edited)\b.*`;
const FIGURES = String.raw`(?:${MONTH})?\d+(?:$|[^\p{L}\d' ].*| ?\(.*| \p{L}{3}[; ].*)`;
const VENUE_TAIL = new RegExp(String.raw`(?:[,.;]? \(?|,)(?:${LABELLED_DETAIL}|${FIGURES})$|, .*`, "iu");
const UNPUBLISHED = String.raw`^(?:proc$|preprint|submitted|in press|under review|to appear|editors?|eds?)\b`;
const ENDS_IN_MONTH = "(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)$";
const NO_VENUE = new RegExp(`${UNPUBLISHED}|award|${ENDS_IN_MONTH}`, "i");

const YEAR = String.raw`\(?(?:19|20)\d\d[a-z]?(?:, \w+)?(?:\)|(?=[.,:]))[\s.,:;]*`;
const ORDINAL = String.raw`\[?\d{1,3}[\].:)]\s+`;
/** What is left of the authors, and any year or number, before a part. */
const PART_LEAD = new RegExp(String.raw`^[\s.,:;*†]*(?:et al\.?|\(?eds?\.\)?)?[\s.,:;]*(?:${YEAR}|${ORDINAL})?`);
const AUTHORS_LEAD = /^(?:\[?\w{0,3}\d[\].):]\s|(?:joint )?with |by )?/i;
const DETAILS = String.raw`with |appeared |in \p{Lu}|to appear|preprint|\d{4}(?:$|[),])|(?<=\()[^()]{2,40}, \d{4}\)`;
const AFTER_TITLE = new RegExp(String.raw`^(?:, | \(|(?= appeared| to appear) )(?:${DETAILS})`, "iu");
/** "———, and Ann Roe": the author above, with another. */
const JOINED_TO_DITTO = /^\S+ (?:and|&|with) /;
const EDGE = ' \n\t.,;:[]|-–—"“”';
const MARKED = new Set(["i", "em", "b", "strong", "cite", "a", "span", "q", "u"]);

/** Finds the authors, title and venue of one entry of a bibliography, by its punctuation and its type. */
export function readCitation(page: Page, span: Span, named: Span[]): CitationSpans {
  const { text } = page;
  const quoted = quotedIn(page, span);

  const unquoted = named.filter((name) => !quoted || !overlaps(name, quoted));
  const authors = authorsIn(page, span, unquoted);
  const byline = isNonEmpty(authors)
    ? { start: authors[0].start, end: nameListAt(text, authors[0].start)?.end ?? lastOf(authors).end }
    : undefined;
  const isPart = (node: Node): boolean =>
    isSetOff(text, node, span) && !continuesTitle(text, node, Math.max(byline?.end ?? 0, quoted?.end ?? 0, span.start));
  const marked = within(page.nodes, span).filter(
    (node) => MARKED.has(node.tag) && contains(span, node) && isPart(node),
  );
  const taken = [
    ...(byline ? [{ ...byline, end: Math.max(byline.end, ...authors.map(({ end }) => end)) }] : []),
    ...(quoted ? [quoted] : []),
  ];
  const parts = partsOf(page, span, taken, marked);

  const { title, tail } = quoted ? { title: trimmed(text, quoted, EDGE), tail: [] } : titleAmong(parts, page, marked);
  const rest = [...tail, ...parts].filter(
    (part) => part.start >= (title?.end ?? 0) && /\p{L}{2}/u.test(textOf(page, part)),
  );
  const venue = rest
    .slice(0, 4)
    .map((part) => venueIn(page, part, marked))
    .find(Boolean);
  return { authors, title, venue };
}

function quotedIn(page: Page, span: Span): Span | undefined {
  for (const match of textOf(page, span).slice(0, 700).matchAll(QUOTED)) {
    const start = match.index + 1;
    const end = match.index + match[0].length - 1;
    const before = page.text.slice(span.start, span.start + start - 1);
    // Quotes within a title follow a word, not the end of the authors.
    if (
      /(?:^|[\n\t]|[.,:)\d\]–-] ?|\p{Lu}\p{L}+ )$/u.test(before) &&
      wordCount(match[0]) > 1 &&
      !/^ \p{Ll}{3}/u.test(page.text.slice(span.start + end + 1, span.start + end + 6).replace(/^ in /, ""))
    ) {
      return shifted({ start, end }, span.start);
    }
  }
  return undefined;
}

/** Whether an element starts and ends at punctuation, as a title or a journal does and a species' name does not. */
function isSetOff(text: string, node: Span & { tag: string }, span: Span): boolean {
  const opens =
    node.start === span.start ||
    /(?:[\n\t]|[.,:;)\]"”’'?] ?|\b[Ii]n |\d )$/.test(text.slice(Math.max(0, node.start - 4), node.start));
  const runsOn =
    /^(?:, \p{Ll}+(?: \p{Ll}+)?\.| \(\p{L})/u.test(text.slice(node.end, node.end + 40)) &&
    node.tag !== "a" &&
    lengthOf(node) < 30;
  return (
    opens &&
    !runsOn &&
    (node.end >= span.end ||
      /[.,?]/.test(text.charAt(node.end - 1)) ||
      /^(?:[\n\t.,;:]| [\d([\p{Lu}]| with | by )/u.test(text.slice(node.end, node.end + 6)))
  );
}

/** Italics after a comma, with no volume or year behind them, are a name within the title. `after` is where the title may start. */
function continuesTitle(text: string, node: Node, after: number): boolean {
  if (node.tag === "a" || node.start - after < 12 || text.slice(node.start - 2, node.start) !== ", ") return false;
  return (
    /^(?:\. \p{Lu}|, (?:\p{Ll}{4}|and |or ))/u.test(text.slice(node.end, node.end + 7)) ||
    (text[node.end - 1] === "." && /^ \p{Lu}/u.test(text.slice(node.end, node.end + 2)))
  );
}

/** The first run of names. Those further on are editors, or people whom the title or abstract mentions. */
function authorsIn(page: Page, span: Span, named: Span[]): Span[] {
  const { text } = page;
  const starts = [...within(page.phrases, span).slice(0, 6), ...named.slice(0, 1)].map(({ start }) => start);
  if (DITTO.test(textOf(page, span))) {
    const lead = JOINED_TO_DITTO.exec(textOf(page, span))?.[0];
    return (lead && nameListAt(text, span.start + lead.length)?.names) || [];
  }
  const lists = [...new Set(starts)].sort((a, b) => a - b).flatMap((start) => authorListAt(text, start, span) ?? []);
  const isByline = ({ names, end }: NameList): boolean =>
    /^(?:$|[\n\t.:,]| \(| \d)/.test(text.slice(end, Math.min(end + 2, span.end))) &&
    !names.some((name) => readsAsWords(textOf(page, name)) || isVenueLike(textOf(page, name)));
  const first = lists.find((list) => list.certain || isByline(list));
  if (!first) return [];
  // A short title in capitals can pass for a name. A list of several that follows at once settles it.
  const sure = lists.find(({ certain }) => certain) ?? first;
  const followsAtOnce = sure.start - first.end < 12 || (text[first.end] === ":" && text[sure.start - 1] === "\n");
  const { start, names } = followsAtOnce ? sure : first;
  const areEditors = /\b(?:in|ed\.|edited)(?: by)? $/i.test(text.slice(Math.max(span.start, start - 11), start));
  return areEditors ? [] : names;
}

/** The names that stand here, after any number or "by". Editors count only where they open the entry. */
function authorListAt(text: string, start: number, entry: Span): NameList | undefined {
  const list = nameListAt(text, start + lengthOfLead(AUTHORS_LEAD, text.slice(start, start + 14)));
  if (!list || list.start === entry.start) return list;
  const areEditors = /^,? ?\(?(?:editors?|eds?\b)/i.test(text.slice(list.end, list.end + 10));
  return list.end <= entry.end && !areEditors ? list : undefined;
}

/** A link on one word of a sentence parts nothing. */
function isInSentence({ text }: Page, { start, end }: Span): boolean {
  return /^\p{Ll} \p{Ll}+ \p{Ll}$/u.test(text.slice(Math.max(0, start - 2), end + 2));
}

/** What is left of the entry without `taken`, cut at full stops, line ends and changes of type. */
function partsOf(page: Page, span: Span, taken: Span[], marked: Span[]): Span[] {
  const stops = Array.from(textOf(page, span).slice(0, 1500).matchAll(STOP), ({ index }) => span.start + index);
  const links = within(page.links, span).filter((link) => ASIDE.test(textOf(page, link)));
  const whole = marked.filter(
    (node) =>
      !marked.some((other) => other !== node && contains(other, node) && lengthOf(other) > lengthOf(node)) &&
      !isInSentence(page, node),
  );
  const isInside = (offset: number): boolean =>
    whole.some(
      (node) =>
        node.start < offset &&
        offset < node.end - 1 &&
        lengthOf(node) < 0.7 * lengthOf(span) &&
        page.text[offset] === " ",
    );
  const edges = [
    span.start,
    span.end,
    ...stops.filter((stop) => !isInside(stop)),
    ...[...taken, ...whole, ...links].flatMap(({ start, end }) => [start, end]),
  ];
  const sorted = [...new Set(edges)].sort((a, b) => a - b);
  return pairsOf(sorted)
    .map(([start, end]) => ({ start, end }))
    .filter((part) => !taken.some((other) => overlaps(other, part)))
    .map((part) =>
      trimmed(page.text, { start: part.start + lengthOfLead(PART_LEAD, textOf(page, part)), end: part.end }, EDGE),
    )
    .filter(
      (part) =>
        lengthOf(part) > 1 && !ASIDE.test(textOf(page, part)) && !/^(?:with|by|and|in)$/i.test(textOf(page, part)),
    );
}

export function isVenueLike(text: string): boolean {
  return (
    (/^in \p{Lu}/iu.test(text) && text.startsWith("in")) ||
    shippedLexicon("venue-words")!
      .find(text, wordsOf(text))
      .some(({ start }) => /\p{Lu}/u.test(text.slice(start, start + 3)) && start < 45)
  );
}

/** The likeliest part, and what of that part is left after the title, if anything. */
function titleAmong(parts: Span[], page: Page, marked: Span[]): { title: Span | undefined; tail: Span[] } {
  const merit = (part: Span, place: number): number => {
    const text = textOf(page, part);
    const words = countOf(text, /\p{L}{2,}/gu);
    const isMarked =
      marked.some((node) => contains(node, part)) ||
      contains(page.headings[firstFrom(page.headings, part.start + 1) - 1] ?? { start: 0, end: 0 }, part);
    return (
      Math.min(words, 4) -
      (words > 45 ? 3 : 0) +
      (isMarked ? 0.5 : 0) -
      1.3 * place -
      (text.startsWith("(") ? 2 : 0) -
      (isVenueLike(text) ? 2 : 0) -
      (countOf(text, /\d/g) > text.length / 4 ? 3 : 0)
    );
  };
  const worded = parts.filter((part) => /\p{L}{2}.* |\p{Lo}|^\p{L}{6,}$/u.test(textOf(page, part))).slice(0, 4);
  const best = maxBy(worded, merit);
  if (!best || marked.some((node) => contains(node, best) && lengthOf(node) < lengthOf(best) + 4))
    return { title: best, tail: [] };
  // In a style that has only commas, the title runs on into what follows it.
  const tail = [...textOf(page, best).matchAll(/, | \(| (?=appeared |to appear )/g)].find(
    ({ index }) =>
      AFTER_TITLE.test(textOf(page, best).slice(index)) || isVenueLike(textOf(page, best).slice(index + 2, index + 30)),
  );
  if (!tail) return { title: best, tail: [] };
  const end = best.start + tail.index;
  return { title: { start: best.start, end }, tail: [{ start: end + tail[0].length, end: best.end }] };
}

function venueIn(page: Page, part: Span, marked: Span[]): Span | undefined {
  const printed = textOf(page, part);
  const isWhole =
    marked.some((node) => contains(node, part) && lengthOf(node) < lengthOf(part) + 4) && !/\d/.test(printed);
  const lead = lengthOfLead(VENUE_LEAD, printed);
  const name = isWhole ? printed.slice(lead) : printed.slice(lead).replace(VENUE_TAIL, "");
  if (!/^[\p{Lu}\d]|^(?:the|arXiv|bioRxiv|eLife)/u.test(name) || !/\p{L}{2}/u.test(name) || wordCount(name) > 24)
    return undefined;
  if (NO_VENUE.test(name) || /,? editors?$/.test(printed)) return undefined;
  return trimmed(page.text, { start: part.start + lead, end: part.start + lead + name.length }, `${EDGE}(`);
}
