import { statedValue } from "../../../extraction/values/model.ts";
import type { Source, SourceKind } from "../../generated/prisma/client.ts";
import { type Draft, extractionOf, withField } from "./draft.ts";
import { judged } from "./judge.ts";
import type { Surroundings } from "./write.ts";

/** A catalogue outranks extraction. A person outranks both, by verifying the field. */
const RANK: Record<SourceKind, number> = { HARVEST: 1, FILE: 0, LISTING: 0 };

export type Ranked = Pick<Source, "id" | "kind"> & { extraction: unknown };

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
export function resolved(
  draft: Draft,
  { sources, collection }: Pick<Surroundings, "collection"> & { sources: readonly Ranked[] },
): Draft {
  const ranked = bestFirst(sources.filter(({ id }) => !draft.closedSources.includes(id)));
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
  // A stamp stays on the record when a later reading, or an undone one, lacks it. So must the reason for review.
  if (!restriction && draft.restriction !== null)
    result = { ...result, doubts: [{ code: "restricted", text: draft.restriction }, ...doubts] };
  return judged(result, collection);
}
