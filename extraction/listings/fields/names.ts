import { memoised } from "../../remembered.ts";
import { shifted, type Span } from "../../spans.ts";
import { parseName, parseNames } from "../../values/names/names.ts";
import { namePlausibility } from "../../values/plausibility.ts";

/** No statement of authors in a listing is longer. */
const LONGEST_STATEMENT = 3000;
/** Less than a family name alone has. */
const LEAST_PLAUSIBLE = 0.1;

/** From 0 to 1: how like a name a text is. */
export const likenessToName = memoised((printed): number => {
  const name = parseName(printed);
  return name ? namePlausibility(name) : 0;
});

/** Whether a text that stands for a name is plainly something else, such as a label or a piece of a sentence. */
export const isNoName = (printed: string): boolean =>
  printed.includes(":") || likenessToName(printed) < LEAST_PLAUSIBLE;

/** The names in a span that is known to hold nothing else, as the reader of documents parts them. */
export function namesIn(text: string, span: Span): Span[] {
  const statement = text.slice(span.start, Math.min(span.end, span.start + LONGEST_STATEMENT));
  let from = 0;
  return parseNames(statement.replaceAll("\t", "\n")).flatMap(({ printed }) => {
    const words = printed.split(/[ ,]+/).filter(Boolean);
    const start = statement.indexOf(words[0] ?? printed, from);
    let end = start;
    for (const word of words) if (statement.includes(word, end)) end = statement.indexOf(word, end) + word.length;
    if (start < 0) return [];
    from = end;
    return shifted({ start, end }, span.start);
  });
}
