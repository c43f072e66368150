import type { Draft } from "../../records/draft.ts";
import { extractionOf } from "../../records/draft.ts";
import type { Ranked } from "../../records/resolve.ts";

/**
 * A record's sources, the best first, with what they may give. A catalogue's record is published on the catalogue's
 * word, so its file fills only the gaps that the reader is sure of. A closed file fills none, as that would give its text
 * away. The rest stays on offer to a cataloguer.
 */
export function fillingGaps(draft: Draft, ranked: Ranked[], threshold: number): Ranked[] {
  const [best] = ranked;
  if (best?.kind !== "CATALOGUE" || extractionOf(best).confidence === 0) return ranked;
  return ranked.map((source) => {
    if (source.kind !== "FILE") return source;
    const extraction = extractionOf(source);
    const isClosed = extraction.restriction !== undefined || draft.files.entries?.[source.documentId!]?.closed;
    const sure = Object.entries(isClosed ? {} : extraction.values).filter(([field, values = []]) => {
      const chances = [extraction.confidences?.[field] ?? 1, ...values.map(({ confidence }) => confidence)];
      return chances.every((chance) => chance >= threshold);
    });
    return { ...source, extraction: { ...extraction, values: Object.fromEntries(sure) } };
  });
}
