import { MAY_BE_CONSTANT } from "../../../../extraction/templates/learning/constants.ts";
import { statedValue } from "../../../../extraction/values/model.ts";
import type { Collection, Source, SourceKind } from "../../../generated/prisma/client.ts";
import { givesValues, isRemoved } from "../../files/model.ts";
import { fillingGaps } from "../../intake/catalogues/writing/gaps.ts";
import { fromCorrections, withDerivedElements } from "../../listings/corrections/derived-elements.ts";
import type { Shape } from "../../listings/corrections/shape.ts";
import { amended } from "./amendments.ts";
import { type Constants, type Draft, extractionOf, fieldOf, type RecordValue, withField } from "./draft.ts";
import { judged, type Standard } from "./judge.ts";

/** A catalogue outranks extraction. A person outranks both, by verifying the field. */
const RANK: Record<SourceKind, number> = { CATALOGUE: 2, HARVEST: 1, FILE: 0, LISTING: 0 };

export type Ranked = Pick<Source, "id" | "kind" | "documentId"> & {
  extraction: unknown;
  constants?: Constants | null;
  shape?: Shape;
};

/** All that gives a record its values, people aside. */
interface Givers {
  sources: readonly Ranked[];
  collection: Standard & Pick<Collection, "defaults">;
}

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

const openSources = ({ closedSources, files }: Draft, sources: readonly Ranked[]): Ranked[] =>
  bestFirst(sources.filter((source) => !closedSources.includes(source.id) && !isRemoved(files, source)));

const givingSources = (draft: Draft, sources: readonly Ranked[]): Ranked[] =>
  openSources(draft, sources).filter((source) => givesValues(draft.files, source));

/** The constants that an older release had guessed, and that lost to what it read. Its upgrade noted them. */
const overruledBy = ({ extraction }: Ranked): Constants => (extraction as { overruled?: Constants }).overruled ?? {};

/** What a person said of a whole class outranks whatever was read from one of its documents. */
function valuesFrom(source: Ranked, field: string): RecordValue[] {
  const constant = source.constants?.[field];
  if (constant && constant !== overruledBy(source)[field]) return [statedValue(constant, "a constant of its class")];
  const read = extractionOf(source).values[field] ?? [];
  return read.map((value) => ({ ...value, origin: { ...value.origin, sourceId: source.id } }));
}

/** Some fields as the record's sources now have them, with all that a person verified left alone. */
export function withFieldsResolved(draft: Draft, fields: string[], { sources, collection }: Givers): Draft {
  const ranked = fillingGaps(draft, givingSources(draft, sources), collection.threshold);
  if (ranked.length === 0) return draft;
  const listing = ranked.find(({ shape }) => shape);
  const listed = listing?.shape && { shape: listing.shape, listed: extractionOf(listing).values };
  return withDerivedElements(fields, listed?.shape).reduce((result, field) => {
    const { values: held, verified, mark } = fieldOf(result, field);
    if (verified) return result;
    const found =
      (listed && fromCorrections(result, field, listed)) ??
      ranked.map((source) => valuesFrom(source, field)).find((values) => values.length > 0) ??
      (defaultsOf(collection)[field] ?? []).map((text) => statedValue(text, "the collection's default"));
    const values = mark?.amendments ? amended(field, found, mark.amendments, held) : found;
    return withField(result, field, { values, verified, mark });
  }, draft);
}

/** For a record whose document may have changed its class, and has not been read again. */
export const withConstantsResolved = (draft: Draft, givers: Givers): Draft =>
  draft.mergedIntoId ? draft : withFieldsResolved(draft, MAY_BE_CONSTANT, givers);

/** The record as its sources now have it, with all that a person verified or decided left alone. */
export function resolved(draft: Draft, { sources, collection }: Givers): Draft {
  const ranked = givingSources(draft, sources);
  const [best] = ranked;
  // A stamp counts on any of its files, be it the main one or not.
  const restriction = openSources(draft, sources)
    .map((source) => extractionOf(source).restriction)
    .find(Boolean);
  if (!best) return restriction && draft.restriction === null ? restricted(draft, restriction) : draft;

  const { confidence, doubts } = extractionOf(best);
  const given = ranked.flatMap((source) => [extractionOf(source).values, source.constants ?? {}]);
  const fields = new Set([draft.values, defaultsOf(collection), ...given].flatMap(Object.keys));
  let result = withFieldsResolved({ ...draft, confidence, doubts }, [...fields], { sources, collection });

  // A stamp stays on the record when a later reading, an undone one or a catalogue lacks it. So must the reason for review.
  const stamp = draft.restriction ?? restriction;
  if (stamp && !extractionOf(best).restriction)
    result = { ...result, doubts: [{ code: "restricted", text: stamp }, ...doubts] };
  if (restriction && draft.restriction === null) return restricted(result, restriction);
  return judged(result, collection);
}

export function restricted(draft: Draft, restriction: string): Draft {
  // Whoever approved it had not been told of this.
  const state = draft.state === "WITHDRAWN" ? "WITHDRAWN" : "NEEDS_REVIEW";
  return { ...draft, restriction, filesPublic: false, state };
}

/** A record takes its new collection's defaults and threshold at once, or some later write would bring them unseen. */
export function movedTo(draft: Draft, collection: Collection, sources: readonly Ranked[]): Draft {
  if (draft.collectionId === collection.id) return draft;
  return resolved({ ...draft, collectionId: collection.id }, { sources, collection });
}
