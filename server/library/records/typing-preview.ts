import { builtInField } from "../../../extraction/values/fields.ts";
import { identifierOf } from "../../../extraction/values/identifiers/schemes.ts";
import { kindOfAgent } from "../../../extraction/values/names/agents.ts";
import type { Agent } from "../../../extraction/values/qualifiers.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import { ownFields } from "../fields/own-fields.ts";
import { corrected } from "../listings/corrections/corrected.ts";
import { shapesOfRecords } from "../listings/corrections/shapes.ts";
import { draftOf, valuesOf } from "./model/draft.ts";
import { checkedField, type GivenField } from "./model/given.ts";
import { typedValues, withTyped } from "./model/typed.ts";
import { findRecord } from "./read.ts";

/** A value as it would be stored, and as exports would take it. */
export interface PreviewedValue {
  text: string;
  kind: Agent["kind"] | undefined;
  scheme: string | undefined;
}

/** What a field would hold if it were saved so, in a record or in a new one. It fails as that save would. */
export async function previewTyped(caller: Caller, given: GivenField, recordId?: string): Promise<PreviewedValue[]> {
  permit(caller, "edit records");
  const field = checkedField(given);
  const record = recordId === undefined ? undefined : ((await findRecord(caller, recordId)) ?? notFound("record"));
  const own = await ownFields(caller.library.db);
  const type = builtInField(field.name)?.type;
  const shape = record && (await shapesOfRecords(caller.library.db, [record.id], own)).get(record.id);
  const values = shape
    ? corrected(draftOf(record), withTyped(draftOf(record), field, caller.name, own), shape).values[field.name]
    : typedValues(field, valuesOf(record ?? { values: {} })[field.name] ?? [], caller.name, own);
  return (values ?? []).map((value) => ({
    text: value.text,
    kind: type === "name" ? kindOfAgent(value) : value.agent?.kind,
    scheme: type === "identifier" ? identifierOf(value).scheme : value.scheme,
  }));
}
