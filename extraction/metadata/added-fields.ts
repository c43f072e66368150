import type { Application } from "../templates/running/apply.ts";
import { type Extraction, isField, type Value } from "../values/model.ts";
import type { Front } from "./front.ts";
import { fromTemplate } from "./witnesses/templates.ts";

/** The confidence of a value that waits for a person. */
const OFFERED = 0.5;

/**
 * An extraction with what its class's template read for fields that are not built in. The reader knows nothing of those,
 * so their rules are believed, unless they ask for little trust or OCR was unsure of a word.
 */
export function withAddedFields(
  extraction: Extraction,
  application: Application | undefined,
  front: Front,
): Extraction {
  const matches = application?.matches.filter(({ field }) => !isField(field)) ?? [];
  if (!application || matches.length === 0) return extraction;
  const values = { ...extraction.values };
  const offered = { ...extraction.offered };
  // One at a time, so that each value has its own place on the page.
  for (const match of matches) {
    const [candidate] = fromTemplate({ ...application, matches: [match] }, "class", front);
    if (!candidate) continue;
    const isSure = candidate.trust !== "low" && !candidate.mayBeMisread;
    const read = candidate.readings.map(({ text, printed }): Value => ({
      text,
      printed,
      origin: match.origin,
      confidence: isSure ? 1 : OFFERED,
      doubts: [],
    }));
    const part = isSure ? values : offered;
    part[match.field] = [...(part[match.field] ?? []), ...read];
  }
  return { ...extraction, values, offered };
}
