import { oneLine } from "./reference.ts";

const COMMANDS: Record<string, string> = {
  "#": "\\#",
  $: "\\$",
  "%": "\\%",
  "&": "\\&",
  _: "\\_",
  "{": "\\{",
  "}": "\\}",
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "`": "\\`{}",
};

/** BibTeX counts braces even after a backslash. So where they do not pair, each is given an unseen partner. */
const PARTNERED = { ...COMMANDS, "{": "\\{\\vphantom{\\}}", "}": "\\vphantom{\\{}\\}" };

function commandsFor(text: string): Record<string, string> {
  let depth = 0;
  for (const [brace] of text.matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth < 0) return PARTNERED;
  }
  return depth === 0 ? COMMANDS : PARTNERED;
}

/** The first of two characters that TeX would set as one dash or quotation mark. */
const LIGATURE = /([-',])(?=\1)/g;

const escaped = (text: string, commands: Record<string, string>): string =>
  text.replace(/[#$%&_{}\\~^<>`]/g, (special) => commands[special] ?? special).replace(LIGATURE, "$1{}");

/** Text that LaTeX prints as it stands. Letters of every script stay as they are, in UTF-8. */
export const latexOf = (text: string): string => escaped(oneLine(text), commandsFor(text));

/** Styles put some fields in small letters, but for what is in braces. */
function withBraces(text: string, needsThem: (word: string, isOpening: boolean) => boolean): string {
  const commands = commandsFor(text);
  return oneLine(text)
    .split(/([\p{L}\p{M}\p{N}]+)/u)
    .map((piece, at, [before]) => {
      const isWord = at % 2 === 1;
      return isWord && needsThem(piece, at === 1 && before === "") ? `{${piece}}` : escaped(piece, commands);
    })
    .join("");
}

const hasInnerCapital = (word: string): boolean => /.\p{Lu}/u.test(word);

/** Any capital in a title may be that of a name. */
export const latexTitleOf = (text: string): string =>
  withBraces(text, (word, isOpening) => (isOpening ? hasInnerCapital(word) : /\p{Lu}/u.test(word)));

/** "Master of science thesis" does no harm, but "Phd thesis" does. */
export const latexLabelOf = (text: string): string => withBraces(text, hasInnerCapital);

const ACCENTS: Record<string, string> = {
  "\u0300": "`",
  "\u0301": "'",
  "\u0302": "^",
  "\u0303": "~",
  "\u0304": "=",
  "\u0306": "u ",
  "\u0307": ".",
  "\u0308": '"',
  "\u030A": "r ",
  "\u030B": "H ",
  "\u030C": "v ",
  "\u0327": "c ",
};
const LETTERS: Record<string, string> = { Æ: "AE", Ł: "L", Ø: "O", Œ: "OE" };

function commandFor(capital: string): string {
  if (LETTERS[capital]) return `{\\${LETTERS[capital]}}`;
  const [base = "", accent = "", ...more] = capital.normalize("NFD");
  return /[A-Z]/.test(base) && ACCENTS[accent] && more.length === 0 ? `{\\${ACCENTS[accent]}${base}}` : capital;
}

/** BibTeX sorts and abbreviates a name by its first byte, which is half of an "É". So Latin capitals are commands. */
export const latexNameOf = (text: string): string => latexOf(text).replace(/(?![A-Z])\p{Lu}/gu, commandFor);

/** For the fields that are read verbatim, where nothing can be escaped but in the way of addresses. */
export const verbatimOf = (address: string): string => address.replace(/[{}\\\s]/g, encodeURIComponent);
