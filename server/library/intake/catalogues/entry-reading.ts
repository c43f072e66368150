import type { Doubt } from "../../../../extraction/values/doubts.ts";
import { storable } from "../../../database/storable.ts";
import type { OwnField } from "../../fields/own-fields.ts";
import type { Draft } from "../../records/draft.ts";
import { decided } from "../../records/edit.ts";
import { claimed } from "../../records/turns.ts";
import type { FilePlan } from "./attach.ts";
import { mapped, type Mapping } from "./mapping.ts";
import type { EntryReading, ListedEntry } from "./model.ts";

/** What an entry's source is to hold. */
export function readingOf(entry: ListedEntry, plan: FilePlan, mapping: Mapping, own: OwnField[]): EntryReading {
  const { values, kept } = mapped(entry, mapping, own);
  const { hidden, access } = entry;
  const doubts: Doubt[] = [
    ...(hidden ? [{ code: `catalogue-${hidden}` as const }] : []),
    ...(values.title?.length ? [] : [{ code: "harvest-untitled" as const }]),
  ];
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
    confidence: values.title?.length ? 1 : 0,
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
