import { graphql } from "@/_lib/api";
import type { FieldInput, PreviewFieldQuery } from "@/_lib/generated/graphql";
import { useQuery, useSettled } from "@/_lib/hooks";
import { type EditorField, fieldInput } from "./entry";

const PREVIEW = graphql(`
  query PreviewField($field: FieldInput!, $recordId: ID) {
    previewField(field: $field, recordId: $recordId) {
      text
      kind
      scheme
    }
  }
`);

export type Previewed = PreviewFieldQuery["previewField"][number];

export interface FieldPreview {
  /** One for each line. There are none while the person types. */
  values: Previewed[] | undefined;
  /** Why a save would be refused. */
  problem: string | undefined;
}

/** Plain text is stored as it is typed, and the other kinds may be reworded or refused. */
function mayDiffer({ field, typed }: EditorField): boolean {
  const isTyped = field.origin === "ONTOLOGY" || ["NAME", "DATE", "NUMBER", "LINK"].includes(field.type);
  return typed !== undefined && (typed.said !== undefined || isTyped);
}

/** What the library would make of a field. It is asked when that may be a surprise, or when it `isWanted`. */
export function usePreview(entry: EditorField, recordId: string | undefined, isWanted: boolean): FieldPreview {
  const now = isWanted || mayDiffer(entry) ? JSON.stringify(fieldInput(entry)) : "";
  const isSettled = useSettled(now) === now && now !== "";
  const { data, error } = useQuery(PREVIEW, isSettled ? { field: JSON.parse(now) as FieldInput, recordId } : null);
  return { values: error ? undefined : data?.previewField, problem: error?.message };
}
