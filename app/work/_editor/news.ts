import type { Fields } from "@/_lib/definitions";
import { valuesOf } from "@/_lib/fields";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { shortened } from "@/_lib/words";
import { statementOf } from "./values/entry";
import { qualifiersInWords } from "./values/qualifiers";

const LONGEST_QUOTE = 200;

/** What people have decided about a record. */
const decisionsOn = ({ state, held, filesPublic, collection, fields }: EditableFragment): string =>
  JSON.stringify([
    state === "ACCEPTED" ? "NEEDS_REVIEW" : state,
    held,
    filesPublic,
    collection.slug,
    fields
      .filter(({ verified, partlyVerified }) => verified || partlyVerified)
      .map(({ name, values }) => [name, statementOf(values.filter(({ verified }) => verified))]),
  ]);

/** If not, Recto has only read it again. */
export const isDecidedSince = (seen: EditableFragment, latest: EditableFragment): boolean =>
  decisionsOn(seen) !== decisionsOn(latest);

export function changedFields(seen: EditableFragment, latest: EditableFragment): string[] {
  const names = new Set([...seen.fields, ...latest.fields].map(({ name }) => name));
  return [...names].filter((name) => statementOf(valuesOf(latest, name)) !== statementOf(valuesOf(seen, name)));
}

/** Each sentence ends with a space. */
export function standingNews(
  seen: EditableFragment,
  { state, held, filesPublic, collection }: EditableFragment,
): string {
  const became = { WITHDRAWN: "withdrawn", APPROVED: "approved", NEEDS_REVIEW: "sent to review", ACCEPTED: "accepted" };
  return [
    (state !== seen.state || held !== seen.held) && `It has been ${became[state]}. `,
    filesPublic !== seen.filesPublic && `Its files have been ${filesPublic ? "opened" : "closed"}. `,
    collection.slug !== seen.collection.slug && `It has been moved to ${collection.name}. `,
  ]
    .filter(Boolean)
    .join("");
}

/** Each changed field on a new line. */
export function fieldNews(fields: Fields, seen: EditableFragment, latest: EditableFragment): string {
  const lineOn = (name: string): string => {
    const field = fields.of(name);
    if (field.type === "RECORD") return `\nThe links under “${field.label}” have changed.`;
    const worded = valuesOf(latest, name).map((value) => {
      const shown = fields.shown(name, value.text);
      const said = qualifiersInWords(fields, field, value);
      return said ? `${shown} (${said})` : shown;
    });
    const quote = shortened(worded.join("; ").replaceAll("\n", " "), LONGEST_QUOTE);
    return `\n${field.label} is now${quote ? `: ${quote}` : " empty."}`;
  };
  return changedFields(seen, latest).map(lineOn).join("");
}
