import { splitAt } from "../../../common/non-empty.ts";
import { shareOf } from "../../lists.ts";
import { monthNumber } from "../../values/dates/dates.ts";
import type { HostScheme } from "../../values/qualifiers.ts";
import { foldWords, isCapitals } from "../../values/text.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isFunctionWord } from "../../words/language.ts";
import { anyOf, opening, somewhere } from "../../words/lists.ts";
import { type Numbers, numbersIn, pagesIn, startOfNumbers } from "./citation-numbers.ts";

/** What a work says of where it appeared. Each part is as it is printed. */
export interface Citation extends Numbers {
  /** Empty where the numbers stand alone on their line. */
  host: string;
  scheme: HostScheme;
  series?: string;
  seriesNumber?: string;
  rule: string;
  isSure: boolean;
}

const GATHERING = somewhere("gathering");
const PROCEEDINGS = opening("proceedings");
const A_JOURNAL = opening("journal");
const NO_HOST = somewhere("not a host");
const LEAD_IN = new RegExp(String.raw`^[*∗†]? ?${anyOf("appeared in")}:? (?:the )?`, "iu");
/** "A. Quill and T. Brindle (Eds.): " */
const EDITORS = new RegExp(String.raw`^.{3,120}?\(${anyOf("editors mark")}\.?\)[:.,]? `, "iu");
/** "TIDES '96", "TIDES-EU 2004". */
const SHORT_NAME = /^(\p{Lu}[\p{L}&+/-]*\p{Lu}[\p{L}\d&+/-]*) ?(?:['’‘] ?\d\d|(?<!\d)(?:19|20)\d\d)\b(?!-\d)/u;
const DAYS = /\b\p{L}{3,}\.? \d{1,2}\b|\b\d{1,2}\.? \p{L}{3,}/gu;
const LONGEST = { journal: 14, meeting: 28 };

/** Whether text is set as the name of a journal or a meeting is, and not as a sentence. */
function isName(text: string, mostWords: number): boolean {
  const words = text.split(" ").filter((word) => /\p{L}{2}/u.test(word) && !isFunctionWord(word));
  // Some languages give only the first word a capital: "Revue des marées".
  const isCapitalised =
    shareOf(words, (word) => /\p{Lu}|^\d/u.test(word)) >= 0.7 || (words.length <= 4 && A_JOURNAL.test(foldWords(text)));
  return (
    /^[\p{Lu}\d]/u.test(text) &&
    isCapitalised &&
    text.split(" ").length <= mostWords &&
    !/[@=©$]|www\.|https?:/.test(text)
  );
}

/** Words in small letters show that a name has taken in some of a sentence. */
const hasPlainWords = (name: string): boolean =>
  name.split(" ").some((word) => /^\p{Ll}+$/u.test(word) && isEnglishWord(word) && !isFunctionWord(word));

/** Without the signs that part a name from what stands beside it. */
export const trimmed = (text: string): string => text.replace(/^[\s.,]+|[\s,;:|•·/(\p{Pd}]+$/gu, "");

/** "A. Quill (Ed.): TIDES 2015, LNTS 94, pp. 92–99, 2015." */
function inEditedVolume(text: string): Citation | undefined {
  const editors = EDITORS.exec(text)?.[0];
  const pages = pagesIn(text);
  if (!editors || !pages) return undefined;
  const own = text.slice(editors.length, text.indexOf(pages)).replace(/[,. ]+\S+ ?$/, "");
  const [, host = own, series, seriesNumber] = /^(.+?)(?:, (\p{Lu}[\p{L} .]+) (\d{1,5}))?$/u.exec(own) ?? [];
  const isMeeting = GATHERING.test(foldWords(host)) || /\p{L} ?(?:['’]\d\d|(?:19|20)\d\d)(?:$|,)/u.test(host);
  const rule = "cited with its editors and pages";
  const isSure = isName(host, LONGEST.meeting);
  return { host, scheme: isMeeting ? "meeting" : "book", series, seriesNumber, pages, rule, isSure };
}

/** "Estuary Letters 13 (2000) 11–49", "Estuary Letters, Vol. 13, No. 2". */
function inJournal(text: string): Citation | undefined {
  const start = startOfNumbers(text);
  const numbers = start === undefined ? undefined : numbersIn(text.slice(start));
  if (!numbers) return undefined;
  // A running head may name the authors first.
  const afterAuthors = text.slice(0, start).replace(/^.*(?:\bet al\.?,?(?: \/)?| \/) /, "");
  const host = trimmed(afterAuthors).replace(/(?<=^[^.]*\p{L}{5})\.$/u, "");
  if (host && !isName(host, LONGEST.journal)) return undefined;
  const scheme = GATHERING.test(foldWords(host)) && !numbers.issue ? "meeting" : "journal";
  const rule = "cited with its volume";
  // A manuscript in a journal's style has zeros where the numbers will be, and may never have appeared there.
  if (Number(numbers.volume) === 0) return { host, scheme, rule, isSure: false };
  const { isTelling, ...place } = numbers;
  // With a comma or a sentence's end in it, the name may have taken in an author or a title.
  const isPlain =
    (!hasPlainWords(host) || A_JOURNAL.test(foldWords(host))) && !/, (?!.*(?:\band|&) )|\p{L}{9}\. |[“"|]/u.test(host);
  return { host, scheme, ...place, rule, isSure: isTelling && isPlain };
}

/** "Proceedings of the Third Workshop on Tides, pages 11–19, Kiel, 2004". */
function atMeeting(text: string): Citation | undefined {
  const parts = splitAt(text, /, |(?<=\p{L}{5}|\d|\))\. | \| /u);
  // A comma may also part the subjects of a meeting: "Conference on Tides, Waves and Currents".
  const last = parts.findIndex((part, at) => at > 0 && at < 4 && /(?:^| )(?:and|&) /.test(part));
  const listed = parts.slice(0, last + 1).join(", ");
  const isList = last > 0 && / on [^\d:;()]+$/i.test(listed) && text.startsWith(listed);
  const host = trimmed(isList ? listed : parts[0])
    .replace(/(?<=\)|\p{Ll}{4}) \d{1,3}$|(?<=\)) \d{4}$|(?<=\p{L}{5}|\d|\))\.$/u, "")
    .replace(/(?<=\(\S+ ?\S*\)) .*/, "");
  const folded = foldWords(host);
  const isProceedings = PROCEEDINGS.test(folded);
  if (!(isProceedings || GATHERING.test(folded)) || folded.split(" ").length < 3) return undefined;
  const pages = pagesIn(text);
  if (!isName(host, LONGEST.meeting) && !(isProceedings && pages)) return undefined;
  const isDated = /\b(?:19|20)\d\d\b|['’]\d\d\b/.test(text);
  if (!isDated && !isProceedings && !pages && !/\d|international/.test(folded)) return undefined;
  const isSure = pages !== undefined || (isDated && !hasPlainWords(host));
  return { host, scheme: "meeting", pages, rule: "names a meeting", isSure };
}

/** "TIDES '96, June 1–3, 1996, Kiel, Germany". */
function byShortName(text: string): Citation | undefined {
  const [host, letters = ""] = SHORT_NAME.exec(text) ?? [];
  if (!host || monthNumber(letters)) return undefined;
  const rest = text.slice(host.length);
  const hasDays = [...rest.matchAll(DAYS)].some(([day]) => monthNumber(day.replace(/\P{L}/gu, "")));
  const hasPlace = /\p{Lu}\p{Ll}+, \p{Lu}\p{L}+/u.test(rest) && !isEnglishWord(letters);
  if (!hasDays && !hasPlace && (rest.length > 1 || (isCapitals(letters) && isEnglishWord(letters)))) return undefined;
  const isSure = hasPlace || (hasDays && /,.*\p{Lu}/u.test(rest)) || /['’]/.test(host);
  return { host, scheme: "meeting", pages: pagesIn(rest), rule: "a meeting's short name and year", isSure };
}

/** The citation in a head, a foot or a note, if it is one. */
export function citationIn(printed: string): Citation | undefined {
  const text = printed.replace(LEAD_IN, "");
  const unedited = text.replace(EDITORS, "");
  // A running head may open with its page's number.
  const found =
    inEditedVolume(text) ??
    inJournal(unedited.replace(/^\d{1,4} (?=\p{Lu}\D+\d)/u, "")) ??
    atMeeting(unedited) ??
    byShortName(unedited);
  return found && !NO_HOST.test(foldWords(found.host)) ? found : undefined;
}

/** Whether a text opens with words such as "To appear in". A bare "In" opens too many others. */
export const announcesHost = (text: string): boolean => (LEAD_IN.exec(text)?.[0].trim().split(" ").length ?? 0) > 2;

/** Whether a line can be the name of the journal whose numbers stand under it. */
export const isJournalName = (text: string): boolean =>
  isName(text, LONGEST.journal) && !/\d/.test(text) && !NO_HOST.test(foldWords(text));
