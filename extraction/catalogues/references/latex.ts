import { combining, latex2unicode } from "unicode2latex";
import { InputError } from "../../input-error.ts";
import { wordSet } from "../../values/text.ts";
import { scripted } from "../fields/markup.ts";

type Symbols = Partial<Record<string, string | { text?: string; math?: string }>>;

/** Those that the library lacks, or has as a look-alike. */
const OWN_SYMBOLS: Symbols = {
  "\\ ": " ",
  "\\\n": " ",
  "\\\\": " ",
  "\\-": "",
  "\\/": "",
  "\\!": "",
  "\\@": "",
  "\\{": "{",
  "\\}": "}",
  "\\slash": "/",
  "\\par": "\n\n",
  "\\newline": " ",
  "\\textquotesingle": "'",
  "\\textquotedbl": '"',
  "\\textbar": "|",
};
const SYMBOLS: Symbols = { ...(latex2unicode as Symbols), ...OWN_SYMBOLS };
const ACCENTS = new Map(Object.entries({ ...combining.tounicode, hat: "\u0302", widehat: "\u0302", b: "\u0331" }));
const LIGATURES: Partial<Record<string, string>> = { "--": "–", "---": "—", "``": "“", "''": "”", "~": " " };

/** They change the type of what follows, and print nothing. */
const SWITCHES =
  wordSet(`em it bf sc rm sf tt sl cal itshape bfseries scshape upshape slshape mdseries rmfamily sffamily
  ttfamily normalfont tiny scriptsize footnotesize small normalsize large Large relax protect xspace left right unskip
  ignorespaces displaystyle textstyle allowbreak nobreak noindent cyrchar cyr`);
/** Their first argument is not printed. */
const UNPRINTED = wordSet(
  "vphantom hphantom phantom noopsort noop hspace vspace href foreignlanguage textcolor color label",
);
const VERBATIM = wordSet("url path nolinkurl");
const QUOTING = wordSet("enquote mkbibquote");
const DEEPEST = 200;

const TOKEN = /\\(?:[a-zA-Z]+|[^]?)|---?|``|''|[^\\{}$~^_`'-]+|[^]/uy;
/** Those who export abstracts leave the dollar signs of prices as they are: "$5 and $10". */
const PRICES = /^ ?\d[^\\^_]* /;

class Converter {
  private readonly source: string;
  private at = 0;
  private depth = 0;
  private isMath = false;

  constructor(source: string) {
    this.source = source;
  }

  all(): string {
    let text = "";
    while (this.at < this.source.length) text += this.next();
    return text;
  }

  private next(): string {
    if (++this.depth > DEEPEST) throw new InputError("BAD_ENTRY", `It nests deeper than the limit of ${DEEPEST}.`);
    TOKEN.lastIndex = this.at;
    const token = TOKEN.exec(this.source)?.[0] ?? "";
    this.at += token.length;
    const text = this.textOf(token);
    this.depth--;
    return text;
  }

  private textOf(token: string): string {
    if (token === "{") return this.group();
    if (token === "}") return "";
    if (token === "$") return this.dollar();
    if (token.startsWith("\\")) return this.command(token.slice(1));
    if (this.isMath && (token === "^" || token === "_")) return this.script(token);
    return (token.length <= 3 && Object.hasOwn(LIGATURES, token) && LIGATURES[token]) || token;
  }

  private group(): string {
    let text = "";
    while (this.at < this.source.length && this.source[this.at] !== "}") text += this.next();
    this.at++;
    return text;
  }

  private dollar(): string {
    const end = this.source.indexOf("$", this.at);
    if (!this.isMath && (end < 0 || PRICES.test(this.source.slice(this.at, end)))) return "$";
    this.isMath = !this.isMath;
    return "";
  }

  /** A group, a command or one character. */
  private argument(): string {
    while (this.source[this.at] === " ") this.at++;
    const [first = "}"] = this.source.slice(this.at, this.at + 2);
    if (first === "}") return "";
    if (first === "{" || first === "\\") return this.next();
    this.at += first.length;
    return first;
  }

  private script(sign: string): string {
    const text = this.argument();
    if (sign === "^" && text === "∘") return "°";
    return scripted(text, sign === "^" ? "above" : "below") ?? sign + text;
  }

  private command(name: string): string {
    const afterName = this.at;
    // A space ends a command's name, and is not printed.
    if (/^[a-z]/i.test(name) && !this.isMath) while (/[ \n\t]/.test(this.source[this.at] ?? "")) this.at++;
    const accent = ACCENTS.get(name);
    if (accent) {
      const [letter = "", ...rest] = this.argument().replace("ı", "i").replace("ȷ", "j");
      return letter ? letter + accent + rest.join("") : name.replace(/[a-z]{2,}/i, "");
    }
    if (name === "(" || name === ")") this.isMath = name === "(";
    if (SWITCHES.has(name) || name === "(" || name === ")") return "";
    if (VERBATIM.has(name) && this.source[this.at] === "{") return this.verbatim();
    if (QUOTING.has(name)) return `“${this.argument()}”`;
    if (name === "ensuremath") return new Converter(`$${this.verbatim()}$`).all();
    if (name === "frac") return `${this.argument()}/${this.argument()}`;
    if (name === "textsuperscript" || name === "textsubscript") {
      const text = this.argument();
      return scripted(text, name === "textsuperscript" ? "above" : "below") ?? text;
    }
    if (UNPRINTED.has(name)) {
      this.argument();
      return "";
    }
    const symbol = symbolOf(name);
    if (symbol !== undefined) return symbol;
    // One that is not known sets its argument in some type, or else is a logo such as \TeX.
    this.at = afterName;
    return /^ ?\{[^}]/.test(this.source.slice(this.at, this.at + 3)) ? "" : name;
  }

  private verbatim(): string {
    const start = this.at;
    this.argument();
    return this.source
      .slice(start, this.at)
      .replace(/^\s*\{|\}$/g, "")
      .replace(/\\(?=[_%&#])/g, "");
  }
}

function symbolOf(name: string): string | undefined {
  const symbol = SYMBOLS[`\\${name}`] ?? SYMBOLS[`\\cyrchar\\${name}`];
  const text = typeof symbol === "object" ? (symbol.text ?? symbol.math) : symbol;
  // A search for "μ" would not find the italic one of mathematics.
  return text?.replace(/[\u{1D400}-\u{1D7FF}]/gu, (letter) => letter.normalize("NFKC"));
}

/** The text that LaTeX would print, without its type styles. */
export const textOfLatex = (source: string): string =>
  /[\\{}$~]|--|``|''/.test(source) ? new Converter(source).all().normalize("NFC") : source;

/** The parts of a field between the separators that stand outside braces. The pattern must have no groups. */
export function splitOutsideBraces(source: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, 1: isSeparator, index } of source.matchAll(
    new RegExp(`(${separator.source})|\\\\.|[{}]`, "gi"),
  )) {
    if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (isSeparator !== undefined && depth <= 0) {
      parts.push(source.slice(start, index));
      start = index + token.length;
    }
  }
  return [...parts, source.slice(start)].map((part) => part.trim());
}
