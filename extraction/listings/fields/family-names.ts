import { lastOf, splitAt } from "../../../common/non-empty.ts";
import { groupBy } from "../../lists.ts";
import { contains, lengthOf, within } from "../../spans.ts";
import { isInitials, type Name, parseName } from "../../values/names/names.ts";
import { fold, foldWords, wordSet } from "../../values/text.ts";
import { wordsOf } from "../../words/lists.ts";
import { isGivenName } from "../../words/proper-names.ts";
import { textOf } from "../page/page.ts";
import type { Match } from "./matches.ts";
import { houseName } from "./typed-values.ts";

/** A name as "Family, Given". */
export interface Parted {
  text: string;
  /** It may well part elsewhere, and nothing on the page settles it. */
  isGuess: boolean;
}

const MARKING = wordSet("b strong u em i span");
const SPANISH = wordsOf("first family names");
/** Common in China, Korea and Vietnam, where they stand first, and much rarer as given names. */
const EAST_ASIAN = wordSet(`wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng
  liang xie song tang han feng deng cao peng zeng xiao tian dong pan yuan cai jiang yu du ye cheng su lu ding ren shen
  yao cui zhong tan fan liao shi jin jia xia fu fang zou xiong bai meng qin qiu hou yin xue duan shao gu mao gong qian
  dai chan wong cheung leung lau lim ng goh ong teo tsai hsu kim lee park choi jung kang cho yoon nguyen tran le pham`);
const SYLLABLE = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:[iu]?(?:a[io]?|ei?|ou?)|[iu]|iu|ui)(?:ng?)?";
/** A Chinese given name in pinyin, or a Korean one with its hyphen. */
const EAST_ASIAN_GIVEN = new RegExp(String.raw`^(?:${SYLLABLE}(?:-?${SYLLABLE})?|[a-z]{2,5}-[a-z]{2,5})$`);

/** Whether the rule that the last word is the family name is unsafe for a name. */
function mayPartElsewhere({ family, given }: Name): boolean {
  const words = splitAt(given, " ");
  if (family.includes(" ") || words.some(isInitials)) return false;
  if (EAST_ASIAN.has(fold(words[0])) && !EAST_ASIAN.has(fold(family)) && EAST_ASIAN_GIVEN.test(family.toLowerCase()))
    return true;
  return words.length > (SPANISH.has(fold(family)) ? 1 : 2) && !isGivenName(lastOf(words));
}

/** The words at one end of a name that are set in other type than the rest. */
function markedPartOf(match: Match): string | undefined {
  const [marked, another] = within(match.page.nodes, match).filter(
    (node) => MARKING.has(node.tag) && contains(match, node) && lengthOf(node) > 1 && lengthOf(node) < lengthOf(match),
  );
  const part = marked && !another ? textOf(match.page, marked) : undefined;
  return part && (match.value.startsWith(`${part} `) || match.value.endsWith(` ${part}`)) ? part : undefined;
}

const wordsKeyOf = (text: string): string => foldWords(text).split(" ").sort().join(" ");

/** Parts a page's names as the page itself shows: by the type of their family names, or by printing one with a comma. */
export function nameParter(names: Match[]): (match: Match) => Parted {
  const marked = new Map(names.map((match) => [match, markedPartOf(match)]));
  const withMarks = names.filter((match) => marked.get(match));
  const agreeing = withMarks.filter((match) => houseName(match.value).startsWith(`${marked.get(match)},`));
  const marksFamilies = agreeing.length > Math.max(1, withMarks.length / 2);
  const inverted = groupBy(
    names.filter(({ value }) => /^[^,]+, [^,]{4,}$/.test(value)),
    ({ value }) => wordsKeyOf(value),
  );
  return (match) => {
    const { value } = match;
    const text = houseName(value);
    if (value.includes(",") || !text.includes(",")) return { text, isGuess: false };
    const part = marked.get(match);
    if (part && text.startsWith(`${part},`)) return { text, isGuess: false };
    if (part && marksFamilies) {
      const given = value.endsWith(` ${part}`) ? value.slice(0, -part.length) : value.slice(part.length);
      return { text: houseName(`${part}, ${given.trim()}`), isGuess: false };
    }
    const name = parseName(value);
    // Where capitals or initials have put the first word first, the name has shown how it parts.
    if (!name || fold(value).startsWith(fold(name.family)) || !mayPartElsewhere(name)) return { text, isGuess: false };
    const [shown] = inverted.get(wordsKeyOf(value)) ?? [];
    return shown ? { text: houseName(shown.value), isGuess: false } : { text, isGuess: true };
  };
}
