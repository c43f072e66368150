import { useState } from "react";
import type { Fields } from "@/_lib/definitions";
import { valuesOf } from "@/_lib/fields";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { isUnderWay } from "@/_lib/saving";
import { tabStore, useStore } from "@/_lib/store";
import { useFields } from "@/_lib/use-fields";
import { changedFields, isDecidedSince } from "../news";
import { type EditorField, linesIn, statementOf, type Typed } from "./entry";

export type TypedFields = Record<string, Typed>;

/** What a person has typed into a record, and not saved. */
interface UnsavedRecord {
  typed: TypedFields;
  /** The record as they saw it, so that a save still finds what others have changed since. */
  seen: EditableFragment;
  /** The queue in which they typed, if any. */
  queue: string | undefined;
}

const DRAFTS = tabStore<UnsavedRecord>("record drafts");

export const editorOf = (id: string): string => `/work/records/${id}`;
/** As it is this moment, which work that has waited for an answer must know. */
export const typedInto = (id: string): TypedFields => DRAFTS.all()[id]?.typed ?? {};

export function entryIn(fields: Fields, record: EditableFragment, name: string, typed: Typed | undefined): EditorField {
  const field = fields.of(name);
  const stored = valuesOf(record, name);
  // A field that once was repeatable may still hold several values, and they must not run into one.
  return { field: stored.length > 1 ? { ...field, repeatable: true } : field, stored, typed };
}

/** The record that was being typed into when a queue was left. */
export function recordLeftIn(queue: string): EditableFragment | undefined {
  const drafts = Object.values(DRAFTS.all());
  return drafts.findLast((draft) => draft?.queue === queue && !isUnderWay(editorOf(draft.seen.id)))?.seen;
}

function keep(seen: EditableFragment, typed: TypedFields, queue = DRAFTS.all()[seen.id]?.queue): void {
  const draft = { seen, typed, queue };
  DRAFTS.set(seen.id, Object.keys(typed).length > 0 ? draft : undefined);
}

function keepOnly(seen: EditableFragment, isKept: (name: string, typed: Typed) => boolean): void {
  keep(seen, Object.fromEntries(Object.entries(typedInto(seen.id)).filter(([name, typed]) => isKept(name, typed))));
}

export interface Drafting {
  /** The version that is on the screen. */
  record: EditableFragment;
  typed: TypedFields;
  /** What is typed dates from an earlier visit. */
  isResumed: boolean;
  /** A newer version, which is shown only when the person asks. */
  waiting: EditableFragment | undefined;
  /** The version that was on the screen until a newer one took its place unasked. */
  replaced: EditableFragment | undefined;
  /** Goes up whenever the screen changes by another's doing. */
  surprises: number;
  type(name: string, typed: Typed): void;
  discard(): void;
  show(newer: EditableFragment): void;
  /** Whatever has been typed since `sent` left stays. */
  saved(record: EditableFragment, sent: TypedFields): void;
}

interface DraftOptions {
  follows: boolean;
  /** A save is under way. */
  busy: boolean;
  queue: string | undefined;
}

/**
 * Which version of a record is on the screen, and what is typed over it. A newer version waits while anything is typed.
 * A new reading also waits unless the view `follows` it, since a reviewer vouches for the values that they have checked.
 */
export function useDraft(latest: EditableFragment, { follows, busy, queue }: DraftOptions): Drafting {
  const fields = useFields();
  const draft = useStore(DRAFTS)[latest.id];
  const [isResumed, setIsResumed] = useState(draft !== undefined);
  const [shown, setShown] = useState<Pick<Drafting, "record" | "surprises"> & { replaced?: EditableFragment }>({
    record: draft?.seen ?? latest,
    surprises: 0,
  });
  const { record, replaced, surprises } = shown;

  // During a save, the newer version may be its own.
  const isNewer = latest.version > record.version && !busy;
  const isDecided = isNewer && isDecidedSince(record, latest);
  const isChanged = isNewer && changedFields(record, latest).length > 0;
  const waits = (isDecided || isChanged) && (draft !== undefined || !(follows || isDecided));
  if (isNewer && !waits)
    setShown(
      isDecided || isChanged
        ? { record: latest, replaced: record, surprises: surprises + Number(isChanged) }
        : { ...shown, record: latest },
    );

  return {
    record,
    typed: draft?.typed ?? {},
    isResumed: isResumed && draft !== undefined,
    waiting: waits ? latest : undefined,
    replaced,
    surprises,
    type: (name, typed) => keep(record, { ...typedInto(record.id), [name]: typed }, queue),
    discard() {
      keep(record, {});
      setIsResumed(false);
    },
    show(newer) {
      function isStored(name: string, typed: Typed): boolean {
        const meant = statementOf(linesIn(entryIn(fields, newer, name, typed)));
        return newer.fields.some(
          (field) => field.name === name && field.verified && statementOf(field.values) === meant,
        );
      }
      keepOnly(newer, (name, typed) => !isStored(name, typed));
      setShown({ record: newer, surprises: surprises + 1 });
    },
    saved(stored, sent) {
      keepOnly(stored, (name, typed) => typed !== sent[name]);
      setShown({ record: stored, surprises });
      setIsResumed(false);
    },
  };
}
