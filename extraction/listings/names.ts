import { shifted, type Span } from "../spans.ts";
import { parseNames } from "../values/names.ts";

/** No statement of authors in a listing is longer. */
const LONGEST_STATEMENT = 3000;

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
