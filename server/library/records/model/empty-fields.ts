import { uniq } from "es-toolkit";
import { FIELDS } from "../../../../extraction/values/model.ts";
import { type Draft, extractionOf, type RecordValue, touchedFields } from "./draft.ts";
import { bestFirst, type Ranked } from "./resolve.ts";

/** A field that has no values, and that no person has cleared. */
export interface EmptyField {
  name: string;
  /** The chance that it is rightly empty, where a reader has said. */
  confidence: number | undefined;
  /** What was read for it, and held back as not likely right. It is no part of the record until a person takes it. */
  offered: RecordValue[];
  required: boolean;
}

export function emptyFieldsOf(
  draft: Pick<Draft, "values" | "verified" | "bulkMarks">,
  sources: readonly Ranked[],
  requiredFields: string[],
): EmptyField[] {
  const readings = bestFirst(sources).map((source) => ({ sourceId: source.id, ...extractionOf(source) }));
  return uniq([...FIELDS, ...requiredFields])
    .filter((name) => !draft.values[name]?.length && !touchedFields(draft).includes(name))
    .map((name) => {
      const reading =
        readings.find(({ offered }) => offered?.[name]?.length) ??
        readings.find(({ confidences }) => confidences?.[name] !== undefined);
      const offered = reading?.offered?.[name] ?? [];
      return {
        name,
        confidence: reading?.confidences?.[name],
        offered: offered.map((value) => ({ ...value, origin: { ...value.origin, sourceId: reading?.sourceId } })),
        required: requiredFields.includes(name),
      };
    });
}
