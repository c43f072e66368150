import { ask, graphql, isConflict } from "@/_lib/api";
import type { Fields } from "@/_lib/definitions";
import { textsOf, valuesOf } from "@/_lib/fields";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { changedFields, fieldNews, isDecidedSince, standingNews } from "./news";
import { entryIn, type TypedFields } from "./values/draft";
import { fieldInput, joined } from "./values/entry";

const EDIT = graphql(`
  mutation EditRecord($id: ID!, $version: Int, $fields: [FieldInput!], $confirm: Boolean) {
    editRecord(id: $id, version: $version, fields: $fields, confirm: $confirm) {
      ...Editable
    }
  }
`);
export const LATEST = graphql(`
  query LatestRecord($id: ID!) {
    record(id: $id) {
      ...Editable
    }
  }
`);

interface RecordToSave {
  /** The record as the reviewer saw it. */
  seen: EditableFragment;
  typed: TypedFields;
  fields: Fields;
  confirm: boolean;
  onConflict(latest: EditableFragment): void;
}

/** Only another person's change is a conflict. Every correction has the class read again, and that must not stop the next. */
export async function saveRecord({
  seen,
  typed,
  fields,
  confirm,
  onConflict,
}: RecordToSave): Promise<EditableFragment> {
  const { id } = seen;
  let { version } = seen;
  let given = typed;
  for (;;) {
    try {
      const inputs = Object.entries(given).map(([name, one]) => fieldInput(entryIn(fields, seen, name, one)));
      return (await ask(EDIT, { id, version, fields: inputs, confirm })).editRecord;
    } catch (cause) {
      const latest = isConflict(cause) && (await ask(LATEST, { id })).record;
      if (!latest || latest.id !== id || latest.version === version) throw cause;
      if (isDecidedSince(seen, latest)) {
        onConflict(latest);
        const next =
          latest.state === "WITHDRAWN" ? "It stays withdrawn unless you restore it." : "Save again to go ahead.";
        throw new Error(
          `This record was changed while you had it open. ${standingNews(seen, latest)}What you typed is kept. ${next}${fieldNews(fields, seen, latest)}`,
          { cause },
        );
      }
      // To confirm is to vouch for what was on the screen.
      const asSeen = (confirm ? changedFields(seen, latest) : []).map((name) => [
        name,
        { text: joined(fields.of(name), textsOf(seen, name)), pointed: valuesOf(seen, name) },
      ]);
      version = latest.version;
      given = { ...Object.fromEntries(asSeen), ...typed };
    }
  }
}
