import { ApiError, ask, graphql } from "@/_lib/api";
import { valuesOf } from "@/_lib/fields";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { labelOf } from "@/_lib/words";
import { fieldInputs, textOf, type Typed } from "./typed";

const EDIT = graphql(`
  mutation EditRecord($id: ID!, $version: Int, $fields: [FieldInput!], $confirm: Boolean) {
    editRecord(id: $id, version: $version, fields: $fields, confirm: $confirm) {
      ...Editable
    }
  }
`);
const LATEST = graphql(`
  query LatestRecord($id: ID!) {
    record(id: $id) {
      ...Editable
    }
  }
`);

interface Saving {
  /** The record as the reviewer saw it. */
  seen: EditableFragment;
  typed: Record<string, Typed>;
  confirm: boolean;
  onConflict(latest: EditableFragment): void;
}

/** What people have decided about a record. */
const decisionsOn = ({ state, held, filesPublic, collection, fields }: EditableFragment): string =>
  JSON.stringify([
    state === "ACCEPTED" ? "NEEDS_REVIEW" : state,
    held,
    filesPublic,
    collection.slug,
    fields.filter(({ verified }) => verified).map(({ name, values }) => [name, textOf(values)]),
  ]);

function standingNews(seen: EditableFragment, { state, held, filesPublic, collection }: EditableFragment): string {
  const became = { WITHDRAWN: "withdrawn", APPROVED: "approved", NEEDS_REVIEW: "sent to review", ACCEPTED: "accepted" };
  return [
    (state !== seen.state || held !== seen.held) && `It has been ${became[state]}. `,
    filesPublic !== seen.filesPublic && `Its files have been ${filesPublic ? "opened" : "closed"}. `,
    collection.slug !== seen.collection.slug && `It has been moved to ${collection.name}. `,
  ]
    .filter(Boolean)
    .join("");
}

/** Only another person's change is a conflict. Every correction has the class read again, and that must not stop the next. */
export async function saveRecord({ seen, typed, confirm, onConflict }: Saving): Promise<EditableFragment> {
  const { id } = seen;
  let { version } = seen;
  let fields = typed;
  for (;;) {
    try {
      return (await ask(EDIT, { id, version, fields: fieldInputs(fields), confirm })).editRecord;
    } catch (cause) {
      const latest = cause instanceof ApiError && cause.code === "CONFLICT" && (await ask(LATEST, { id })).record;
      if (!latest || latest.id !== id || latest.version === version) throw cause;
      const names = new Set([...seen.fields, ...latest.fields].map(({ name }) => name));
      const changed = [...names].filter((name) => textOf(valuesOf(latest, name)) !== textOf(valuesOf(seen, name)));
      if (decisionsOn(latest) !== decisionsOn(seen)) {
        onConflict(latest);
        const news = changed.map(
          (name) => `\n${labelOf(name)} is now: ${textOf(valuesOf(latest, name)).slice(0, 200)}`,
        );
        const next =
          latest.state === "WITHDRAWN" ? "It stays withdrawn unless you restore it." : "Save again to go ahead.";
        throw new Error(
          `This record was changed while you had it open. ${standingNews(seen, latest)}What you typed is kept. ${next}${news.join("")}`,
          { cause },
        );
      }
      // To confirm is to vouch for what was on the screen.
      const asSeen = (confirm ? changed : []).map((name) => [
        name,
        { text: textOf(valuesOf(seen, name)), pointed: valuesOf(seen, name) },
      ]);
      version = latest.version;
      fields = { ...Object.fromEntries(asSeen), ...typed };
    }
  }
}
