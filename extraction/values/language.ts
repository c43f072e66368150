import { countOf, wordSet } from "./text.ts";

/** Articles, prepositions and conjunctions, by ISO 639-1 code. They tell the language, and stay small in a title. */
const FUNCTION_WORDS: Record<string, ReadonlySet<string>> = {
  en: wordSet("a an and as at but by for from in into nor of on onto or per the to upon versus via vs with"),
  fr: wordSet("à au aux avec d dans de des du en est et l la le les ou par pour que qui sur un une"),
  de: wordSet(`am an auf aus bei das dem den der des die durch ein eine einer eines für im in ist mit nach oder
    über und unter vom von zu zum zur`),
  es: wordSet("a al con de del el en entre es la las los para por que se sobre su un una y"),
  pt: wordSet("a ao as com da das de do dos e em na nas no nos o os para por que sobre um uma"),
  it: wordSet("a al alla che con da degli dei del dell della delle di e il in la le nel nella per sul sulla un una"),
  nl: wordSet("aan bij de een en het in is met naar op over te tot uit van voor"),
  sv: wordSet("att av de den det en ett från för hos i inom med och om på som till vid är"),
  da: wordSet("af at de den det efter en er et for fra i ikke med mellem og om på som til ved"),
  no: wordSet("av de den det en er et etter for fra i ikke med mellom og om på som til ved å"),
  fi: wordSet("ei että ja joka jotka kanssa kuin mukaan myös oli on ovat sekä tai tämä"),
  pl: wordSet("dla do i jest na nie o od oraz po przez się w z ze"),
  cs: wordSet("a do je jsou k na o od pro při s se v ve z ze"),
  tr: wordSet("bir bu için ile olan olarak üzerine ve veya"),
  ru: wordSet("в для и из к на не о от по при с что это"),
  uk: wordSet("в від для з і й на не про та у що це"),
};

/** Scripts that settle the language, or nearly. Kana come before Han, which Japanese also uses. */
const SCRIPTS: [language: string, letters: RegExp][] = [
  ["ja", /[\p{sc=Hiragana}\p{sc=Katakana}]/gu],
  ["ko", /\p{sc=Hangul}/gu],
  ["zh", /\p{sc=Han}/gu],
  ["el", /\p{sc=Greek}/gu],
  ["he", /\p{sc=Hebrew}/gu],
  ["fa", /[پچژگکی]/gu],
  ["ar", /\p{sc=Arabic}/gu],
  ["th", /\p{sc=Thai}/gu],
  ["hi", /\p{sc=Devanagari}/gu],
];
/** The share of a text's characters that must be in a script: more than formulas and quotations supply. */
const SCRIPT_SHARE = 0.1;

export function isFunctionWord(word: string, language?: string): boolean {
  const lower = word.toLowerCase();
  if (language) return FUNCTION_WORDS[language]?.has(lower) ?? false;
  return LANGUAGES_BY_WORD.has(lower);
}

const LANGUAGES_BY_WORD = new Map<string, string[]>();
for (const [language, words] of Object.entries(FUNCTION_WORDS)) {
  for (const word of words) LANGUAGES_BY_WORD.set(word, [...(LANGUAGES_BY_WORD.get(word) ?? []), language]);
}

/** The ISO 639-1 code of a text's language, if it has at least `minimumWords` of that language's function words. */
export function languageOf(text: string, minimumWords = 1): string | undefined {
  if (/[\u0370-\u1DFF\u3040-\uD7AF]/.test(text)) {
    const script = SCRIPTS.find(([, letters]) => countOf(text, letters) > SCRIPT_SHARE * text.length);
    if (script) return script[0];
  }
  const votes = new Map(Object.keys(FUNCTION_WORDS).map((language) => [language, 0]));
  // A letter before a full stop is an initial.
  for (const word of text.toLowerCase().match(/\p{L}{2,}|\p{L}(?!\.)/gu) ?? []) {
    for (const language of LANGUAGES_BY_WORD.get(word) ?? []) votes.set(language, votes.get(language)! + 1);
  }
  const [language, count] = [...votes].reduce((best, next) => (next[1] > best[1] ? next : best));
  return count >= minimumWords ? language : undefined;
}
