import { escapePattern } from "../../syntax/pattern.ts";
import { houseForm } from "../../values/house-form.ts";
import { fold, isCapitals, similarity } from "../../values/text.ts";
import { recase } from "../../values/titles.ts";
import { JOURNAL } from "../../words/cues.ts";
import { isEnglishWord } from "../../words/english.ts";
import { pitch, type PageLine } from "../prepared-page.ts";
import { textOf } from "../witnesses/candidate.ts";
import { type Aside, asidesOf } from "./asides.ts";
import { type Citation, citationIn, isJournalName, trimmed } from "./citations.ts";
import { bestOf, isLineOf, type RankedFront, type Particular } from "./particular.ts";
import { wordsAt } from "./wording.ts";

type Cited = Citation & { aside: Aside };

const PARTS = ["volume", "issue", "pages", "series", "seriesNumber"] as const;
/** So many of a title's last letters show where it ends in a citation. */
const TITLE_END = 16;

/** The journal, meeting or book in which a paper says that it appeared, and its place there. */
export function hostsIn(known: RankedFront): Particular[] {
  const best = bestOf("title", known);
  const title = best ? textOf(best.candidate) : "";
  const cited = asidesOf(known)
    .flatMap((aside) => citedIn(aside, title, known) ?? [])
    // The volumes of a report have its title in their running heads.
    .filter(({ host }) => similarity(host, title) < 0.7 && !(host.length > 20 && fold(title).includes(fold(host))))
    .sort((a, b) => Number(b.isSure) - Number(a.isSure) || partsIn(b) - partsIn(a) || b.host.length - a.host.length);
  // A page may name its host twice, in full and for short. Only other numbers show that one of the two is not its own.
  const [first] = cited;
  if (!first) return [];
  const isRival = ({ volume, pages }: Cited): boolean => !!volume && !!pages && volume !== first.volume;
  return cited.flatMap((one) => particularsOf(one === first || isRival(one) ? one : { ...one, isSure: false }, known));
}

const partsIn = (citation: Citation): number => PARTS.filter((part) => citation[part]).length;

function citedIn(aside: Aside, title: string, known: RankedFront): Cited | undefined {
  const own = afterTitle(aside.text, title);
  const citation = citationIn(own ?? aside.text);
  if (!citation) return undefined;
  // A footnote may cite another work, or thank a meeting's audience. A cover may say for which meeting a report was written.
  const isOwn = aside.isInMargin || own !== undefined || (aside.page.isDense && !/^[*∗†\d]/.test(aside.text));
  if (citation.host) return { ...citation, aside, isSure: citation.isSure && isOwn };
  const line = aside.lines[0];
  const isName = (other: PageLine | undefined): other is PageLine =>
    other !== undefined && pitch(other, line) < 2 && isJournalName(other.text) && !isLineOf("title", other, known);
  const name = [line.above, line.left?.role === "names" ? undefined : line.left].find(isName);
  if (!name) return undefined;
  // The far end of a running head may as well have the authors.
  const isSure = citation.isSure && isOwn && (name.block === line.block || JOURNAL.test(name.folded));
  const named: Aside = { ...aside, lines: [name, ...aside.lines], text: `${name.text} ${aside.text}` };
  return { ...citation, host: trimmed(name.text), aside: named, isSure };
}

/** What follows the work's own title, where it says how it is to be cited. */
function afterTitle(text: string, title: string): string | undefined {
  const ending = fold(title).slice(-TITLE_END);
  if (ending.length < TITLE_END) return undefined;
  const stop = [...text.matchAll(/[.,?!]["”]?,? /g)].find(({ index }) => fold(text.slice(0, index)).endsWith(ending));
  return stop && text.slice(stop.index + stop[0].length);
}

/** The letters before a year are a meeting's short name, and stay capitals. */
function inSmallLetters(host: string, prose: string | undefined): string {
  const short = /\p{Lu}+(?= ?(?:['’]\d\d|\d{4}))/u.exec(host);
  const recased = recase(host, prose);
  if (!short || isEnglishWord(short[0]) || recased.length !== host.length) return recased;
  return recased.slice(0, short.index) + short[0] + recased.slice(short.index + short[0].length);
}

function particularsOf({ aside, host, scheme, rule, isSure, ...parts }: Cited, { front }: RankedFront): Particular[] {
  const { page, lines, text } = aside;
  const start = text.indexOf(host);
  const common = { page, lines, rule, isSure };
  const isSpelt = isCapitals(host) && (scheme === "journal" ? host.length > 7 : host.split(" ").length > 3);
  const source: Particular = {
    ...common,
    field: "source",
    text: isSpelt ? inSmallLetters(host, front.context.prose) : host,
    printed: host,
    qualifiers: { scheme },
    words: wordsAt(lines, text.slice(0, start), host),
  };
  const others = PARTS.flatMap((field): Particular[] => {
    const printed = parts[field];
    if (!printed) return [];
    const after = start + host.length;
    const at = text.slice(after).search(new RegExp(String.raw`(?<!\d)${escapePattern(printed)}(?!\d)`));
    const words = wordsAt(lines, text.slice(0, after + at), printed);
    return [{ ...common, field, text: houseForm(field, printed) ?? printed, printed, words }];
  });
  return [source, ...others];
}
