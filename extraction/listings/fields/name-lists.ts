import { isNonEmpty, lastOf, type NonEmpty, splitAt } from "../../../common/non-empty.ts";
import { memoised } from "../../remembered.ts";
import type { Span } from "../../spans.ts";
import { wordSet } from "../../values/text.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isGivenName } from "../../words/proper-names.ts";

/** Names one after another, as citations give them. It ends after the last, or after "et al.". */
export interface NameList extends Span {
  names: NonEmpty<Span>;
  /** Initials or a second name show that these are people, and not a title in capitals. */
  certain: boolean;
}

const PARTICLE = "(?:van|von|der|den|de|del|della|di|da|dos|du|la|le|el|al|ten|ter|bin|zu|y)";
const WORD = String.raw`(?:${PARTICLE}[ -]){0,2}(?:d['’])?\p{Lu}[\p{L}'’´-]*\p{L}`;
const NEXT_INITIAL = String.raw`[ -]{0,2}\p{Lu}\.{1,2}|-\p{Ll}\.| \p{Ll}\.(?= \p{Lu}\.)|-?\p{Lu}(?=[ ,;])`;
const INITIALS = String.raw`\p{Lu}(?:-\p{Lu})?h?\.(?:${NEXT_INITIAL})*`;
const NICKNAME = String.raw`(?:\(${WORD}\)|["“]${WORD}["”])`;
const SUFFIX = String.raw`(?:,? (?:Jr|Sr|II|III|IV|2nd|3rd)\b)?`;
const MARKS = String.raw`(?: ?[*∗†‡§#^+✉]+|\d(?!\d))*`;
const ENDS = String.raw`(?=${MARKS}(?: ?[,;.:()\[\n\t"“·|]|$| (?:and|&|et|und|[-–—]) | \d{4}))`;

const BARE_INITIALS = String.raw`(?:\p{Lu} )?\p{Lu}{1,3} (?=.\p{Ll})`;
const MIDDLE_NAME = String.raw`${INITIALS}|\p{Lu}(?: \p{Ll} \p{Lu})?(?= )|${NICKNAME}|${WORD}`;
/** After it, a lone capital was a middle initial. */
const FAMILY_NAME_FOLLOWS = String.raw`\. ${WORD}${MARKS}(?:[,.;\n\t]|$| (?:and|&|[-–—(]|\d{4}))`;
const MEDICAL_INITIALS = String.raw`\p{Lu}(?:[ -]?\p{Lu}){0,2}(?!\d|${FAMILY_NAME_FOLLOWS})|(?:\p{Lu}\.){2,3}(?=,)`;

const sticky = (source: string): RegExp => new RegExp(source, "uy");

/** In the order in which they are tried. */
const STYLES = [
  // Ann B. d. C. Roe
  { style: "full", pattern: sticky(String.raw`${WORD} \p{Lu}\. \p{Ll}\. ${INITIALS} ${WORD}${ENDS}`) },
  // Roe, A. B.
  {
    style: "inverted",
    pattern: sticky(String.raw`${WORD}, ?(?:${INITIALS}|\p{Lu}{1,3}(?=[,;]| [(&]| and ))${SUFFIX}`),
  },
  // A. B. Roe, and AB Roe
  {
    style: "initials",
    pattern: sticky(String.raw`(?:${INITIALS} ?|${BARE_INITIALS})${WORD}(?: ${WORD}){0,2}${SUFFIX}${ENDS}`),
  },
  // Roe AB
  {
    style: "medical",
    pattern: sticky(String.raw`(?=.\P{Lu})${WORD}(?: ${WORD})? (?:${MEDICAL_INITIALS})${SUFFIX}${ENDS}`),
  },
  // Roe Vega, A. B.
  { style: "inverted", pattern: sticky(String.raw`${WORD} ${WORD}, ${INITIALS}(?=[,;:]| [(&]| and | \d)`) },
  // Ann B. Roe
  {
    style: "full",
    pattern: sticky(String.raw`${WORD}(?: (?:${MIDDLE_NAME})){0,2} ${WORD}${SUFFIX}${ENDS}`),
  },
  // Roe, Ann B.
  { style: "surname", pattern: sticky(String.raw`${WORD}, ${WORD}(?: ${INITIALS}|(?: ${WORD})?${ENDS})`) },
] as const;
type StyledName = Span & { style: (typeof STYLES)[number]["style"] | "lower" };

const LOWER_CASE_NAME = sticky(String.raw`\p{Ll}{2,} \p{Ll}{2,}(?=, )`);
const LEADING_MARKS = sticky("[*∗†‡§#]*");
const REMARK = String.raw` ?\([^()\d\n]{1,25}\)`;
const AND = "(?:and|&|und|et(?! al)) ";
const SEPARATOR = sticky(String.raw`${MARKS}(?:${REMARK})?(?<mark>\.? ?[,;·][*∗†]* ?| )(?<last>${AND})?`);
const OTHERS = sticky(String.raw`${MARKS}(?:,? (?:et\.? al\b\.?|and others|\.{3}|…))?`);
const FAMILY_AND_OTHERS = sticky(String.raw`${WORD}(?= et al\b)`);
const NOT_IN_NAMES = wordSet(`the of in on for to with from at by an is are and university institute college school
  department conference proceedings proc journal workshop symposium transactions press review letters society
  international national annual science sciences research systems acm ieee pdf doi arxiv vol volume no pp phd thesis
  report abstract paper papers publications january february september october november december`);

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const lengthAt = (pattern: RegExp, text: string, at: number): number => matchAt(pattern, text, at)?.[0].length ?? 0;

/** Whether capitalised words are more like "Neural Networks" than like "Mark Hill". */
export const readsAsWords = memoised((printed: string): boolean => {
  const words = printed.split(/[ ,]+/).filter((word) => word.length > 1 && !word.endsWith("."));
  if (words.some((word) => NOT_IN_NAMES.has(word.toLowerCase()) && word !== "An" && word !== "To")) return true;
  if (words.some((word) => /^\p{Lu}{3,}\p{Ll}|\p{L}{4}(?:tions?|ings|ics|ments?|ity|ities|ogy|ness)$/u.test(word)))
    return true;
  const ordinary = words.filter((word) => isEnglishWord(word));
  return ordinary.length >= Math.max(2, words.length - 1) && ordinary.some((word) => word.length > 6);
});

/** "Kenneth D. Birnbaum" opens as "Roe D. Tides of the north" does. A given name tells them apart. */
function isMiddleInitial(printed: string, text: string, start: number): boolean {
  const words = splitAt(printed, " ");
  const goesOn = /^\.? \p{Lu}/u.test(text.slice(start + printed.length, start + printed.length + 3));
  const isSpelt = STYLES.some(({ style, pattern }) => style === "full" && matchAt(pattern, text, start));
  return goesOn && lastOf(words).length === 1 && isSpelt && isGivenName(words[0]);
}

function nameAt(text: string, start: number): StyledName | undefined {
  for (const { style, pattern } of STYLES) {
    const printed = matchAt(pattern, text, start)?.[0];
    if (style === "medical" && printed && isMiddleInitial(printed, text, start)) continue;
    if (printed && !readsAsWords(printed)) return { start, end: start + printed.length, style };
  }
  return undefined;
}

function lowerCaseNameAt(text: string, start: number): StyledName | undefined {
  const printed = matchAt(LOWER_CASE_NAME, text, start)?.[0];
  if (!printed || printed.split(" ").some((word) => isEnglishWord(word))) return undefined;
  return { start, end: start + printed.length, style: "lower" };
}

export function nameListAt(text: string, start: number): NameList | undefined {
  const names: StyledName[] = [];
  let at = start;
  // What led up to the name at hand: an "and", or nothing but a space.
  let isLast = false;
  let isBare = false;
  for (;;) {
    at += lengthAt(LEADING_MARKS, text, at);
    const name = nameAt(text, at) ?? (names.length > 0 ? lowerCaseNameAt(text, at) : undefined);
    if (!name) break;
    const separator = matchAt(SEPARATOR, text, name.end);
    // After "A. Roe, B. Doe," words in full are the title, unless more names follow.
    const spelt = name.style === "full" || name.style === "surname";
    const changesStyle =
      spelt && names.length > 0 && !names.some(({ style }) => style === "full" || style === "surname");
    if (changesStyle && !isLast && !(separator && nameAt(text, name.end + separator[0].length))) break;
    if (isBare && name.style !== "initials" && name.style !== "inverted") break;
    if (name.style === "surname" && isNonEmpty(names) && names[0].style !== "surname") break;
    names.push(name);
    const joinedByAnd = isLast && separator?.groups?.last && separator.groups.mark === " ";
    if (!separator || (isLast && !joinedByAnd)) break;
    isLast = separator.groups?.last !== undefined;
    isBare = !isLast && separator.groups?.mark === " ";
    at = name.end + separator[0].length;
  }
  const family = names.length === 0 && matchAt(FAMILY_AND_OTHERS, text, start)?.[0];
  if (family) names.push({ start, end: start + family.length, style: "initials" });
  if (!isNonEmpty(names)) return undefined;
  const last = lastOf(names);
  const end = last.end + lengthAt(OTHERS, text, last.end);
  return { start, end, names, certain: names.length > 1 || (last.style !== "full" && last.style !== "surname") };
}

const IN_MEMORY = "[Oo]bituary (?:for|of)|[Ii]n (?:[Ll]oving )?[Mm]emory of";
const LEAD_IN = sticky(String.raw`(?:(?:${IN_MEMORY}|Mrs?\.?|Ms\.?|Miss|Dr\.?|Rev\.?) )*`);
const OTHER_NAME = String.raw`\((?:n[eé]e )?${WORD}\)|["“']${WORD}(?: ${WORD})?["”']`;
const MIDDLE = String.raw`(?: (?:${INITIALS}|\p{Lu}(?= )|${OTHER_NAME}|${WORD}))`;
const GIVEN_FIRST = `(?:${INITIALS} ?|${WORD})${MIDDLE}{0,3}?[ _]?(?<=[ _.])${WORD}`;
const FAMILY_FIRST = `${WORD}, ${WORD}${MIDDLE}{0,2}?`;
const OF_A_LIFE = String.raw` \(?(?:[Aa]ged?|of|died|passed|was|went|born|entered|Obituary|n[eé]e)\b`;
const MONTH_AND_DAY = String.raw` \p{Lu}\p{Ll}{2,8}\.? \d`;
const AFTER_PERSON = String.raw`\.?(?:$|[\n\t,;:]|\.|\. | ?[-–—|·] | \(?\d|${OF_A_LIFE}|${MONTH_AND_DAY})`;
const PERSON = sticky(`(?:${GIVEN_FIRST}|${FAMILY_FIRST})${SUFFIX}(?=${AFTER_PERSON})`);

/** One person's name, where it opens a notice or stands by itself. */
export function personAt(text: string, from: number): Span | undefined {
  const start = from + lengthAt(LEAD_IN, text, from);
  const printed = matchAt(PERSON, text, start)?.[0].replace(/ Obituary$/, "");
  return printed?.includes(" ") && !readsAsWords(printed) ? { start, end: start + printed.length } : undefined;
}
