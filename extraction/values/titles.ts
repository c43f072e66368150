import { isEnglishWord } from "../words/english.ts";
import { isFunctionWord, languageOfPhrase } from "../words/language.ts";
import { wordsOf } from "../words/lists.ts";
import { capitalise, isCapitals, tidy } from "./text.ts";

/** An unknown word this short is more often an acronym than a name. */
const ACRONYM_LENGTH = 4;
const LONG_ACRONYMS = wordsOf("acronyms");
const SHORT_WORDS = wordsOf("short words");
const ROMAN_NUMERAL = /^(?=[IVX])X{0,3}(IX|IV|V?I{0,3})$/;
/** Where titles are not written in sentence case: English by custom, German for its nouns. */
const CAPITALISING = new Set(["en", "de"]);

/**
 * A title as the catalogue shows it. One in capitals is recased; `context` is running text from the same document,
 * which shows how its acronyms and names are spelt.
 */
export function titleInHouseForm(printed: string, context = ""): string {
  const title = tidy(printed)
    .replace(/\s*[*∗⋆†‡]+(?=$|:)/g, "")
    .replace(/(?<=\p{L}{4})\.$|\s*[,;:]$/u, "")
    .replace(/^["“]([^"“”]+)["”]$/, "$1");
  // A title in capitals may have a subtitle that is not. A lone word before a colon is a name: "ACME: a tool".
  const parts = title.split(/(?<=: )/);
  if (isCapitals(title) && /\S \S|\p{L}{7}/u.test(title)) return recase(title, context);
  return parts.map((part) => (isCapitals(part) && /\S \S+ \S/.test(part) ? recase(part, context) : part)).join("");
}

/** Text in capitals, in the case that its language uses for titles, with acronyms kept. */
export function recase(capitals: string, context = ""): string {
  const language = languageOfPhrase(capitals);
  const spellings = spellingsIn(context);
  return capitals.replace(/[\p{L}\p{N}]+/gu, (word, at: number) => {
    const before = capitals.slice(0, at);
    const after = capitals.slice(at + word.length);
    const opens = /(^|[:.?!—–]|\s-)[\s"“'‘(¿¡]*$/.test(before) && !/\b\p{Lu}\.\s*$/u.test(before);
    if (/\p{L}['’]$/u.test(before) && /^(S|T|LL|RE|VE)$/.test(word)) return word.toLowerCase();
    if (/^\d+(ST|ND|RD|TH|S)$/.test(word)) return word.toLowerCase();
    const isLabel = word.length === 1 && !/^(\s+\p{L}|['’])/u.test(after);
    if (isFunctionWord(word, language) && !isLabel) return opens ? capitalise(word) : word.toLowerCase();
    const spelling = spellings.get(word.toLowerCase());
    if (spelling && /\p{Lu}/u.test(spelling)) return spelling;
    const isBracketed = before.endsWith("(") && after.startsWith(")");
    if (!spelling && isAcronym(word, language, isBracketed)) return word;
    return opens || CAPITALISING.has(language) ? capitalise(word) : word.toLowerCase();
  });
}

function isAcronym(word: string, language: string, isBracketed: boolean): boolean {
  if (word.length === 1 || /[\d\p{Ll}]/u.test(word) || ROMAN_NUMERAL.test(word) || LONG_ACRONYMS.has(word)) return true;
  if (SHORT_WORDS.has(word.toLowerCase())) return false;
  if (isBracketed && (word.length <= ACRONYM_LENGTH || !isEnglishWord(word))) return true;
  if (/^[B-DF-HJ-NP-TV-XZ]+$/.test(word)) return true;
  return language === "en" && word.length <= ACRONYM_LENGTH && !isEnglishWord(word);
}

const WORD_INSIDE_SENTENCE = /(?<=(?<!\p{L})\p{Ll}+,? \(?)[\p{L}\p{N}]{2,}/gu;

/** How running text spells each word inside a sentence. A spelling in small letters wins over any other. */
function spellingsIn(context: string): Map<string, string> {
  const spellings = new Map<string, string>();
  for (const [word] of context.matchAll(WORD_INSIDE_SENTENCE)) {
    const lower = word.toLowerCase();
    if (word === lower || !spellings.has(lower)) spellings.set(lower, word);
  }
  return spellings;
}
