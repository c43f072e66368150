import { splitAt } from "../../../../../common/non-empty.ts";
import type { Values } from "../../../../../extraction/values/model.ts";
import { fold, foldWords, similarity } from "../../../../../extraction/values/text.ts";
import type { Source } from "../../../../generated/prisma/client.ts";
import { type Draft, extractionOf, textsOf } from "../../../records/model/draft.ts";

/** Two wordings of one title are more alike than this. */
const LEAST_LIKENESS = 0.5;

/** Its title and all of its names are others than the entry's, as when a chapter comes with its whole book. */
function isAnotherWork(read: Values, stated: Values): boolean {
  const words = (values: Values): string[] =>
    textsOf(values, "creator").flatMap((name) => foldWords(splitAt(name, ",")[0]).split(" "));
  const [title] = textsOf(read, "title");
  const readWords = words(read);
  const statedWords = new Set(words(stated));
  if (!title || readWords.length === 0 || statedWords.size === 0) return false;
  const isLike = (other: string): boolean =>
    fold(title).includes(fold(other)) || fold(other).includes(fold(title)) || similarity(title, other) > LEAST_LIKENESS;
  const titles = [...textsOf(stated, "title"), ...textsOf(stated, "alternative")];
  return !titles.some(isLike) && !readWords.some((word) => statedWords.has(word));
}

/**
 * A record's sources, the best first, with what they may give. A catalogue's record is published on the catalogue's
 * word, so its file fills only the gaps that the reader is sure of. A closed file fills none, as that would give its text
 * away, and neither does that of another work. The rest stays on offer to a cataloguer.
 */
export function fillingGaps<Ranked extends Pick<Source, "kind" | "documentId"> & { extraction: unknown }>(
  draft: Draft,
  ranked: Ranked[],
  threshold: number,
): Ranked[] {
  const [best] = ranked;
  if (best?.kind !== "CATALOGUE" || extractionOf(best).confidence === 0) return ranked;
  return ranked.map((source) => {
    if (source.kind !== "FILE" || !source.documentId) return source;
    const extraction = extractionOf(source);
    const isClosed = extraction.restriction !== undefined || draft.files.entries?.[source.documentId]?.closed;
    const givesNone = isClosed || isAnotherWork(extraction.values, extractionOf(best).values);
    const sure = Object.entries(givesNone ? {} : extraction.values).filter(([field, values = []]) => {
      const chances = [extraction.confidences?.[field] ?? 1, ...values.map(({ confidence }) => confidence)];
      return chances.every((chance) => chance >= threshold);
    });
    return { ...source, extraction: { ...extraction, values: Object.fromEntries(sure) } };
  });
}
