import { type Where, withLibrary } from "../library/client.ts";
import { untilSearchable } from "../library/waiting.ts";
import { printable } from "../wording.ts";

interface Hit {
  record: { id: string; url: string; title: string | null; creators: string[]; date: string | null };
  passage: { page: number; text: string } | null;
}

interface Hits {
  hits: Hit[];
  next: string | null;
  total: number;
  limited: boolean;
}

const QUERY = `query($query: String, $filters: [FilterInput!], $first: Int!, $after: String) {
  search(query: $query, filters: $filters, first: $first, after: $after) {
    hits { record { id url title creators date identifiers publisher abstract state } passage { page text } } next total limited } }`;

const STRETCH = 100;
const SHOWN_TO_PEOPLE = 20;

export function search(
  words: string[],
  options: Where & { collection?: string; limit?: number; json?: boolean },
): Promise<void> {
  return withLibrary(options, async (client) => {
    await untilSearchable(client);
    const filters = options.collection ? [{ facet: "collection", values: [options.collection] }] : [];
    let left = options.limit ?? (options.json ? Infinity : SHOWN_TO_PEOPLE);
    for (let after: string | null = "0"; after !== null && left > 0; left -= STRETCH) {
      const result: Hits = await client.ask(QUERY, {
        query: words.join(" "),
        filters,
        after,
        first: Math.min(left, STRETCH),
      });
      if (after === "0" && !options.json)
        console.error(`${result.total} found.${result.limited ? " Search is limited: see `recto status`." : ""}`);
      for (const { record, passage } of result.hits) {
        const lines = [
          record.title ?? "(untitled)",
          [record.creators.join("; "), record.date].filter(Boolean).join(" · "),
          passage && `p. ${passage.page}: ${passage.text}`,
          record.url,
        ];
        console.log(
          options.json
            ? JSON.stringify({ ...record, passage })
            : `${lines.flatMap((line) => (line ? printable(line) : [])).join("\n  ")}\n`,
        );
      }
      after = result.next;
    }
  });
}
