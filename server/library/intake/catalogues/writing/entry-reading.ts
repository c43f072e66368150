import { hasElement } from "../../../../../extraction/catalogues/fields/markup.ts";
import type { Doubt } from "../../../../../extraction/values/doubts/doubts.ts";
import { storable } from "../../../../database/storable.ts";
import type { OwnField } from "../../../fields/own-fields.ts";
import type { Draft } from "../../../records/model/draft.ts";
import { decided } from "../../../records/model/judge.ts";
import { claimed } from "../../../records/store/turns.ts";
import { mapped, type Mapping } from "../mapping.ts";
import type { EntryReading, ListedEntry } from "../model.ts";
import type { FilePlan } from "./attach.ts";

/** An entry is taken on its catalogue's word, unless its title shows that something went wrong. */
function trustIn(title: string | undefined): { confidence: number; doubts: Doubt[] } {
  if (title === undefined) return { confidence: 0, doubts: [{ code: "harvest-untitled" }] };
  if (hasElement(title)) return { confidence: 0.5, doubts: [{ code: "catalogue-markup" }] };
  return { confidence: 1, doubts: [] };
}

/** What an entry's source is to hold. */
export function readingOf(entry: ListedEntry, plan: FilePlan, mapping: Mapping, own: OwnField[]): EntryReading {
  const { values, kept } = mapped(entry, mapping, own);
  const { hidden, access } = entry;
  const { confidence, doubts: titleDoubts } = trustIn(values.title?.[0]?.text);
  const doubts: Doubt[] = [...(hidden ? [{ code: `catalogue-${hidden}` as const }] : []), ...titleDoubts];
  // With no file to close, these would be lost.
  const closed = plan.files.length === 0 && access?.access !== "open" ? access : undefined;
  const more = Object.entries({
    "files not imported": plan.lacking.map(({ location }) => location),
    "descriptions of files": plan.descriptions,
    "access to files": closed ? [closed.access === "embargoed" ? `embargoed until ${closed.until}` : "closed"] : [],
  }).filter(([, texts]) => texts.length > 0);
  return storable({
    values,
    alternatives: {},
    confidence,
    doubts,
    entry: {
      kept: { ...kept, ...Object.fromEntries(more) },
      files: plan.files.map((file) => ({ location: file.location, documentId: file.documentId, access: file.access })),
      hidden,
    },
  });
}

/**
 * Hides the record of an entry that its repository has newly hidden, in a way that no approval of a whole import or class
 * lifts. Only a person shows it again, since a later export may be in a format that cannot say that it is hidden.
 */
export function withHiding(draft: Draft, now: EntryReading, earlier: EntryReading | undefined, turn: number): Draft {
  const { hidden } = now.entry;
  if (!hidden || hidden === earlier?.entry.hidden || draft.state === "WITHDRAWN") return draft;
  return claimed(decided(draft, hidden === "withdrawn" ? "WITHDRAWN" : "NEEDS_REVIEW"), ["state"], turn);
}
