/** A query as the form for searching by field holds it. */
export interface FieldQuery {
  /** Any query. The rest is added to it. */
  words: string;
  phrase?: string;
  any?: string;
  none?: string;
  conditions: { field: string; value: string }[];
}

const QUOTES = /["“”„]/g;
const QUOTED = /"[^"]*"/g;
/** A word, a number or a range, which needs no quotes. */
const BARE = /^[\p{L}\p{N}.<>=-]+$/u;
const FIELD = String.raw`(?<field>\p{L}[\p{L}\p{N}_.-]*)`;
const VALUE = String.raw`(?:"(?<quoted>[^"]+)"|(?<bare>[^\s"()]+))`;
const LAST_CONDITION = new RegExp(String.raw`(?:^|\s)${FIELD}:${VALUE}$`, "u");
const ENDS_IN_OPERATOR = /\b(?:NOT|AND)$/;

const quoted = (text: string): string => `"${text.replace(QUOTES, "")}"`;
const valueOf = (text: string): string => (BARE.test(text) ? text : quoted(text));

/** Words and phrases, none of which can be taken for an operator or a field. */
function termsIn(text: string): string[] {
  const terms = text.replace(QUOTES, '"').match(/"[^"]+"|[^\s",]+/g) ?? [];
  return terms.map((term) => (/^[\p{L}\p{N}]+$/u.test(term) && !/^(?:OR|AND|NOT)$/.test(term) ? term : quoted(term)));
}

const hasOpenQuote = (query: string): boolean => (query.match(QUOTES) ?? []).length % 2 === 1;

/** Whether what is written after it would bear on only a part of it. */
function hasOpenChoice(query: string): boolean {
  let depth = 0;
  for (const token of query.replace(QUOTED, " ").match(/[()]|\bOR\b/g) ?? []) {
    if (token === "OR" && depth <= 0) return true;
    if (token === "(") depth += 1;
    if (token === ")") depth -= 1;
  }
  return depth > 0;
}

export function queryOf({ words, phrase = "", any = "", none = "", conditions }: FieldQuery): string {
  const choices = termsIn(any);
  const added = [
    ...(phrase ? [quoted(phrase)] : []),
    ...(choices.length > 1 ? [`(${choices.join(" OR ")})`] : choices),
    ...termsIn(none).map((term) => `-${term}`),
    ...conditions.filter(({ value }) => value).map(({ field, value }) => `${field}:${valueOf(value)}`),
  ];
  if (added.length === 0) return words;
  const closed = hasOpenQuote(words) ? `${words}"` : words;
  return [hasOpenChoice(closed) ? `(${closed})` : closed, ...added].join(" ").trim();
}

/** Takes conditions from the end of a query for as long as `hasBox` has a place for them. The rest stays as it was typed. */
export function partsOf(query: string, hasBox: (field: string, value: string) => boolean): FieldQuery {
  const parts: FieldQuery = { words: query.trim(), conditions: [] };
  if (hasOpenQuote(query) || hasOpenChoice(query)) return parts;
  for (;;) {
    const match = LAST_CONDITION.exec(parts.words);
    const { field = "", quoted: inQuotes, bare = "" } = match?.groups ?? {};
    const value = inQuotes ?? bare;
    const before = parts.words.slice(0, match?.index).trim();
    const isTaken = parts.conditions.some((one) => one.field === field);
    if (!match || isTaken || !hasBox(field, value) || ENDS_IN_OPERATOR.test(before)) return parts;
    parts.conditions.unshift({ field, value });
    parts.words = before;
  }
}
