export type QueryToken =
  | { kind: "AND" | "OR" | "NOT" | ")" | "quote" }
  /** With a field, as in `title:(tides OR waves)`. */
  | { kind: "("; field: string | undefined }
  | { kind: "text"; field: string | undefined; text: string; isQuoted: boolean; typed: string };

const OPERATOR = String.raw`(?<operator>AND|OR|NOT)(?![^\s"()])`;
const MINUS = String.raw`(?<minus>-)(?=[\p{L}\p{N}"(])`;
/** The colon of a web address names no field. */
const FIELD = String.raw`(?<field>\p{L}[\p{L}\p{N}_.-]{0,99}):(?!//)`;
const PLAIN = String.raw`[^\s"()]`;
/** Brackets that open and close within a word are a part of it, as in some DOIs. */
const WORD = String.raw`(?<word>${PLAIN}(?:${PLAIN}|\(${PLAIN}+\))*)`;
const PHRASE = '"(?<phrase>[^"]*)"';
const TOKEN = new RegExp(
  String.raw`${OPERATOR}|${MINUS}|(?:${FIELD})?(?:(?<open>\()|${PHRASE}|${WORD})|(?<close>\))|"`,
  "gu",
);

export function tokensOf(query: string): QueryToken[] {
  return Array.from(query.replace(/[“”„]/g, '"').matchAll(TOKEN), ({ 0: typed, groups = {} }): QueryToken => {
    const { operator, minus, field, open, close, phrase, word } = groups;
    if (operator === "AND" || operator === "OR") return { kind: operator };
    if (operator || minus) return { kind: "NOT" };
    if (open) return { kind: "(", field };
    if (close) return { kind: ")" };
    const text = phrase ?? word;
    return text === undefined ? { kind: "quote" } : { kind: "text", field, text, isQuoted: word === undefined, typed };
  });
}
