import { memoised } from "../../remembered.ts";
import type { Span } from "../../spans.ts";
import { wordSet } from "../../values/text.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isGivenName } from "../../words/proper-names.ts";

/** Names one after another, as citations give them. It ends after the last, or after "et al.". */
export interface NameList extends Span {
  names: Span[];
  /** Initials or a second name show that these are people, and not a title in capitals. */
  certain: boolean;
}

const PARTICLE = "(?:van|von|der|den|de|del|della|di|da|dos|du|la|le|el|al|ten|ter|bin|zu|y)";
const WORD = String.raw`(?:${PARTICLE}[ -]){0,2}(?:d['’])?\p{Lu}[\p{L}'’´-]*\p{L}`;
const INITIALS = String.raw`\p{Lu}(?:-\p{Lu})?h?\.(?:[ -]{0,2}\p{Lu}\.{1,2}|-\p{Ll}\.| \p{Ll}\.(?= \p{Lu}\.)|-?\p{Lu}(?=[ ,;]))*`;
const NICKNAME = String.raw`(?:\(${WORD}\)|["“]${WORD}["”])`;
const SUFFIX = String.raw`(?:,? (?:Jr|Sr|II|III|IV|2nd|3rd)\b)?`;
const MARKS = String.raw`(?: ?[*∗†‡§#^+✉]+|\d(?!\d))*`;
const ENDS = String.raw`(?=${MARKS}(?: ?[,;.:()\[\n\t"“·|]|$| (?:and|&|et|und|[-–—]) | \d{4}))`;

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
    pattern: sticky(
      String.raw`(?:${INITIALS} ?|(?:\p{Lu} )?\p{Lu}{1,3} (?=.\p{Ll}))${WORD}(?: ${WORD}){0,2}${SUFFIX}${ENDS}`,
    ),
  },
  // Roe AB
  {
    style: "medical",
    pattern: sticky(
      String.raw`(?=.\P{Lu})${WORD}(?: ${WORD})? (?:\p{Lu}(?:[ -]?\p{Lu}){0,2}(?!\d|\. ${WORD}${MARKS}(?:[,.;\n\t]|$| (?:and|&|[-–—(]|\d{4})))|(?:\p{Lu}\.){2,3}(?=,))${SUFFIX}${ENDS}`,
    ),
  },
  // Roe Vega, A. B.
  { style: "inverted", pattern: sticky(String.raw`${WORD} ${WORD}, ${INITIALS}(?=[,;:]| [(&]| and | \d)`) },
  // Ann B. Roe
  {
    style: "full",
    pattern: sticky(
      String.raw`${WORD}(?: (?:${INITIALS}|\p{Lu}(?: \p{Ll} \p{Lu})?(?= )|${NICKNAME}|${WORD})){0,2} ${WORD}${SUFFIX}${ENDS}`,
    ),
  },
  // Roe, Ann B.
  { style: "surname", pattern: sticky(String.raw`${WORD}, ${WORD}(?: ${INITIALS}|(?: ${WORD})?${ENDS})`) },
] as const;
type Style = (typeof STYLES)[number]["style"] | "lower";

const LOWER_CASE_NAME = sticky(String.raw`\p{Ll}{2,} \p{Ll}{2,}(?=, )`);
const LEADING_MARKS = sticky("[*∗†‡§#]*");
const SEPARATOR = sticky(
  String.raw`${MARKS}(?: ?\([^()\d\n]{1,25}\))?(?<mark>\.? ?[,;·][*∗†]* ?| )(?<last>(?:and|&|und|et(?! al)) )?`,
);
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

const isOrdinaryWord = memoised(isEnglishWord);

/** Whether capitalised words are more like "Neural Networks" than like "Mark Hill". */
export const readsAsWords = memoised((printed: string): boolean => {
  const words = printed.split(/[ ,]+/).filter((word) => word.length > 1 && !word.endsWith("."));
  if (words.some((word) => NOT_IN_NAMES.has(word.toLowerCase()) && word !== "An" && word !== "To")) return true;
  if (words.some((word) => /^\p{Lu}{3,}\p{Ll}|\p{L}{4}(?:tions?|ings|ics|ments?|ity|ities|ogy|ness)$/u.test(word)))
    return true;
  const ordinary = words.filter((word) => isOrdinaryWord(word));
  return ordinary.length >= Math.max(2, words.length - 1) && ordinary.some((word) => word.length > 6);
});

/** "Kenneth D. Birnbaum" opens as "Roe D. Tides of the north" does. A given name tells them apart. */
function isMiddleInitial(printed: string, text: string, start: number): boolean {
  const [first, ...rest] = printed.split(" ");
  const goesOn = /^\.? \p{Lu}/u.test(text.slice(start + printed.length, start + printed.length + 3));
  const isSpelt = STYLES.some(({ style, pattern }) => style === "full" && matchAt(pattern, text, start));
  return goesOn && rest.at(-1)!.length === 1 && isSpelt && isGivenName(first!);
}

function nameAt(text: string, start: number): (Span & { style: Style }) | undefined {
  for (const { style, pattern } of STYLES) {
    const printed = matchAt(pattern, text, start)?.[0];
    if (style === "medical" && printed && isMiddleInitial(printed, text, start)) continue;
    if (printed && !readsAsWords(printed)) return { start, end: start + printed.length, style };
  }
  return undefined;
}

function lowerCaseNameAt(text: string, start: number): (Span & { style: Style }) | undefined {
  const printed = matchAt(LOWER_CASE_NAME, text, start)?.[0];
  if (!printed || printed.split(" ").some((word) => isOrdinaryWord(word))) return undefined;
  return { start, end: start + printed.length, style: "lower" };
}

export function nameListAt(text: string, start: number): NameList | undefined {
  const names: (Span & { style: Style })[] = [];
  let at = start;
  // What led up to the name at hand: an "and", or nothing but a space.
  let isLast = false;
  let isBare = false;
  for (;;) {
    at += matchAt(LEADING_MARKS, text, at)![0].length;
    const name = nameAt(text, at) ?? (names.length > 0 ? lowerCaseNameAt(text, at) : undefined);
    if (!name) break;
    const separator = matchAt(SEPARATOR, text, name.end);
    // After "A. Roe, B. Doe," words in full are the title, unless more names follow.
    const spelt = name.style === "full" || name.style === "surname";
    const changesStyle =
      spelt && names.length > 0 && !names.some(({ style }) => style === "full" || style === "surname");
    if (changesStyle && !isLast && !(separator && nameAt(text, name.end + separator[0].length))) break;
    if (isBare && name.style !== "initials" && name.style !== "inverted") break;
    if (name.style === "surname" && names.length > 0 && names[0]!.style !== "surname") break;
    names.push(name);
    const joinedByAnd = isLast && separator?.groups?.last && separator.groups.mark === " ";
    if (!separator || (isLast && !joinedByAnd)) break;
    isLast = separator.groups?.last !== undefined;
    isBare = !isLast && separator.groups?.mark === " ";
    at = name.end + separator[0].length;
  }
  const alone = names.length === 0 && matchAt(FAMILY_AND_OTHERS, text, start)?.[0];
  if (alone) names.push({ start, end: start + alone.length, style: "initials" });
  const last = names.at(-1);
  if (!last) return undefined;
  const end = last.end + matchAt(OTHERS, text, last.end)![0].length;
  return { start, end, names, certain: names.length > 1 || (last.style !== "full" && last.style !== "surname") };
}

const LEAD_IN = sticky(
  String.raw`(?:(?:[Oo]bituary (?:for|of)|[Ii]n (?:[Ll]oving )?[Mm]emory of|Mrs?\.?|Ms\.?|Miss|Dr\.?|Rev\.?) )*`,
);
const MIDDLE = String.raw`(?: (?:${INITIALS}|\p{Lu}(?= )|\((?:n[eé]e )?${WORD}\)|["“']${WORD}(?: ${WORD})?["”']|${WORD}))`;
const PERSON = sticky(
  String.raw`(?:(?:${INITIALS} ?|${WORD})${MIDDLE}{0,3}?[ _]?(?<=[ _.])${WORD}|${WORD}, ${WORD}${MIDDLE}{0,2}?)${SUFFIX}` +
    String.raw`(?=\.?(?:$|[\n\t,;:]|\.|\. | ?[-–—|·] | \(?\d| \(?(?:[Aa]ged?|of|died|passed|was|went|born|entered|Obituary|n[eé]e)\b| \p{Lu}\p{Ll}{2,8}\.? \d))`,
);

/** One person's name, where it opens a notice or stands by itself. */
export function personAt(text: string, from: number): Span | undefined {
  const start = from + matchAt(LEAD_IN, text, from)![0].length;
  const printed = matchAt(PERSON, text, start)?.[0].replace(/ Obituary$/, "");
  return printed?.includes(" ") && !readsAsWords(printed) ? { start, end: start + printed.length } : undefined;
}
