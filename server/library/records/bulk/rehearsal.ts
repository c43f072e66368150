import { createHash } from "node:crypto";
import type { Record as RecordRow } from "../../../generated/prisma/client.ts";
import { conflict } from "../../core/input.ts";
import type { OwnField } from "../../fields/own-fields.ts";
import { heldForOwnFields } from "../../fields/required.ts";
import { type Draft, draftOf } from "../model/draft.ts";
import type { FieldChange } from "../model/field-change.ts";
import { becomesApprovedUntitled, keptToRequirements, type Standard } from "../model/judge.ts";

export const MOST_EXAMPLES = 50;

export interface ChangePreview {
  /** How many records would change. */
  count: number;
  /** The first of them. */
  examples: { record: RecordRow; changes: FieldChange[] }[];
}

export interface OperationPreview extends ChangePreview {
  /** Of all the changes, so that applying can insist on just those. */
  digest: string;
}

/** A move, or filling or emptying a field that the collection requires, may publish a record, or take it off the site. */
function stateChange(before: Draft, after: Draft, standard: Standard, own: readonly OwnField[]): FieldChange[] {
  const { state } = heldForOwnFields(before, keptToRequirements(after, standard), own, standard);
  return state === before.state ? [] : [{ field: "state", before: [before.state], after: [state] }];
}

export function checkPreviewed({ digest }: OperationPreview, seen: string | undefined): void {
  if (seen !== undefined && seen !== digest)
    conflict("Nothing was changed: the records have changed since the preview. Preview again.");
}

/** Gathers what a change does to each of its records, which must come in a fixed order. */
export class Rehearsal {
  readonly ids: string[] = [];
  readonly #examples: ChangePreview["examples"] = [];
  #count = 0;
  readonly #hash = createHash("sha256");
  readonly #own: readonly OwnField[];

  constructor(own: readonly OwnField[]) {
    this.#own = own;
  }

  add(record: RecordRow, after: Draft, changes: FieldChange[], standard: Standard): void {
    const before = draftOf(record);
    this.ids.push(record.id);
    // It will be skipped, and counted as that.
    if (becomesApprovedUntitled(before, after)) return;
    const all = [...changes, ...stateChange(before, after, standard, this.#own)];
    this.#count++;
    this.#hash.update(JSON.stringify([record.id, all]));
    if (this.#examples.length < MOST_EXAMPLES) this.#examples.push({ record, changes: all });
  }

  get preview(): OperationPreview {
    return { count: this.#count, examples: this.#examples, digest: this.#hash.copy().digest("hex") };
  }
}
