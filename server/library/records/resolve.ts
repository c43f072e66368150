import { isAccepted, statedValue } from "../../../extraction/values/model.ts";
import type { Source, SourceKind } from "../../generated/prisma/client.ts";
import { type Draft, extractionOf, withField } from "./draft.ts";
import type { Surroundings } from "./write.ts";

/** A catalogue outranks extraction. A person outranks both, by verifying the field. */
const RANK: Record<SourceKind, number> = { HARVEST: 1, FILE: 0, LISTING: 0 };

type Ranked = Pick<Source, "id" | "kind" | "extraction">;

export const defaultsOf = (collection: { defaults: unknown }): Record<string, string[]> =>
  collection.defaults as Record<string, string[]>;

export function bestFirst<Item extends Ranked>(sources: readonly Item[]): Item[] {
  return sources.toSorted(
    (a, b) =>
      RANK[b.kind] - RANK[a.kind] ||
      extractionOf(b).confidence - extractionOf(a).confidence ||
      a.id.localeCompare(b.id),
  );
}

/** The record as its sources now have it, with all that a person verified or decided left alone. */
export function resolved(draft: Draft, { sources, collection }: Pick<Surroundings, "sources" | "collection">): Draft {
  const ranked = bestFirst(sources);
  const [best] = ranked;
  if (!best) return draft;

  const { confidence, doubts } = extractionOf(best);
  let result: Draft = { ...draft, confidence, doubts };
  const defaults = defaultsOf(collection);
  const fields = new Set(
    [draft.values, defaults, ...ranked.map((source) => extractionOf(source).values)].flatMap(Object.keys),
  );
  for (const field of [...fields].filter((name) => !draft.verified.includes(name))) {
    const source = ranked.find((candidate) => extractionOf(candidate).values[field]?.length);
    const found = (source && extractionOf(source).values[field]) ?? [];
    const values = found.map((value) => ({ ...value, origin: { ...value.origin, sourceId: source?.id } }));
    const standIns = (defaults[field] ?? []).map((text) => statedValue(text, "the collection's default"));
    result = withField(result, field, { values: source ? values : standIns, verified: false });
  }

  const restriction = ranked.map((source) => extractionOf(source).restriction).find(Boolean);
  if (restriction && draft.restriction === null) {
    // Whoever approved it had not been told of this.
    const state = draft.state === "WITHDRAWN" ? "WITHDRAWN" : "NEEDS_REVIEW";
    return { ...result, restriction, filesPublic: false, state };
  }
  return judged(result, collection.threshold);
}

/** Accepts a record, or sends it to review, by its confidence, unless a person has decided. */
function judged(draft: Draft, threshold: number): Draft {
  if (draft.held || draft.state === "APPROVED" || draft.state === "WITHDRAWN") return draft;
  const accepted = isAccepted({ confidence: draft.confidence, restriction: draft.restriction ?? undefined }, threshold);
  return { ...draft, state: accepted ? "ACCEPTED" : "NEEDS_REVIEW" };
}
