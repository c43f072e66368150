import { InputError, messageOf } from "../input-error.ts";
import { didYouMean } from "./problem.ts";

/** A pattern that cannot be compiled. `offset` is the place of the fault within the pattern. */
export class PatternError extends InputError {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super("BAD_PATTERN", message);
    this.offset = offset;
  }
}

const POSIX_CLASSES = new Map(
  Object.entries({
    alpha: "\\p{L}",
    digit: "0-9",
    alnum: "\\p{L}0-9",
    upper: "\\p{Lu}",
    lower: "\\p{Ll}",
    space: "\\s",
    blank: "\\t\\p{Zs}",
    punct: "\\p{P}\\p{S}",
    xdigit: "0-9A-Fa-f",
    word: "\\w",
  }),
);
const ANCHORS: Record<string, string> = { "\\A": "(?<![^])", "\\z": "(?![^])", "\\Z": "(?=\\n?(?![^]))" };
const ESCAPE = String.raw`\\[pPu]\{[^}]*\}|\\k<[^>]*>|\\[^]?`;
const CLASS = String.raw`\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]`;
const GROUP_OPENING = String.raw`\(\?P?<[^=!>][^>]*>|\(\?P=\w+\)|\(\?<?[^]`;
const QUANTIFIER = String.raw`(?:[*+?]|\{\d+(?:,\d*)?\}|\{,\d+\})[?+]?`;
const TOKEN = new RegExp([ESCAPE, CLASS, GROUP_OPENING, QUANTIFIER, "[^]"].join("|"), "gu");
const CLASS_TOKEN = new RegExp(String.raw`${ESCAPE}|\[:\w+:\]|[^]`, "gu");
const STANDS_FOR_A_SET = /^(\\[dDsSwWhpP]|\[:)/;

function translateEscape(token: string, offset: number, inClass: boolean): string {
  const letter = token.slice(1);
  if (letter === "") throw new PatternError("The pattern ends in a lone backslash.", offset);
  if (letter === "h") return inClass ? "\\t\\p{Zs}" : "[\\t\\p{Zs}]";
  if (/^([dDsSwWbBtnrfvcxu\d^$\\.*+?()[\]{}|/]|[pPuk].+)$/.test(letter) || (inClass && letter === "-")) return token;
  if (/^[a-z]$/i.test(letter)) throw new PatternError(`${token} has no meaning in a pattern.`, offset);
  return letter;
}

function translateClass(token: string, offset: number): string {
  const opening = token.startsWith("[^") ? "[^" : "[";
  const parts = [...token.slice(opening.length, -1).matchAll(CLASS_TOKEN)];
  const translated = parts.map(({ 0: part, index }, at) => {
    const place = offset + opening.length + index;
    if (part.startsWith("\\")) return translateEscape(part, place, true);
    if (part === "]") return "\\]";
    // In [\w-.] the hyphen cannot be a range, so it is meant as itself.
    const besideSet = [parts[at - 1], parts[at + 1]].some((other) => STANDS_FOR_A_SET.test(other?.[0] ?? ""));
    if (part === "-" && besideSet) return "\\-";
    if (!part.startsWith("[:")) return part;
    const name = part.slice(2, -2);
    const members = POSIX_CLASSES.get(name);
    if (members) return members;
    throw new PatternError(`There is no class ${part}.${didYouMean(name, POSIX_CLASSES.keys())}`, place);
  });
  return `${opening}${translated.join("")}]`;
}

function translateToken(token: string, offset: number): string {
  if (token.startsWith("\\")) return ANCHORS[token] ?? translateEscape(token, offset, false);
  if (token === "[") throw new PatternError('This "[" is never closed.', offset);
  if (token.startsWith("[")) return translateClass(token, offset);
  if (token.startsWith("(?P<")) return token.replace("P", "");
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (token === "(?>") throw new PatternError("Atomic groups are not supported. Write (?:...) instead.", offset);
  if (/^\(\?[a-z-]$/.test(token)) throw new PatternError("A flag such as (?i) must open the pattern.", offset);
  if (/^[*+?{].*\+$/.test(token)) {
    throw new PatternError(`Possessive quantifiers are not supported. Write ${token.slice(0, -1)} instead.`, offset);
  }
  if (token.startsWith("{,")) return token.replace("{", "{0");
  return /^[{}\]]$/.test(token) ? `\\${token}` : token;
}

function checkBrackets(tokens: RegExpExecArray[], start: number): void {
  const open: number[] = [];
  for (const { 0: token, index } of tokens) {
    if (token.startsWith("(") && !token.endsWith(")")) open.push(index);
    else if (token === ")" && open.pop() === undefined) throw new PatternError('This ")" has no "(".', start + index);
  }
  if (open[0] !== undefined) throw new PatternError('This "(" is never closed.', start + open[0]);
}

/**
 * Compiles a pattern as people write them for Perl, Python or Java to a native one with the `u` flag.
 * Run it inside `withPatternLimit`.
 */
export function compilePattern(source: string, flags = ""): RegExp {
  const [opening = "", on = "", off = ""] = /^\(\?(?=[ims-])([ims]*)(?:-([ims]+))?\)/.exec(source) ?? [];
  const tokens = [...source.slice(opening.length).matchAll(TOKEN)];
  const translated = tokens.map(({ 0: token, index }) => translateToken(token, opening.length + index)).join("");
  checkBrackets(tokens, opening.length);
  const allFlags = [...new Set(`${flags}${on}u`)].filter((flag) => !off.includes(flag)).join("");
  try {
    return new RegExp(translated, allFlags);
  } catch (error) {
    throw new PatternError(`The pattern is not valid: ${messageOf(error).split(": ").at(-1)?.toLowerCase()}.`, 0);
  }
}

/** A pattern that matches just this text. */
export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
