import type { FieldDefinition } from "../values/fields.ts";
import { KEYS } from "../values/json-keys.ts";
import { fold } from "../values/text.ts";

/** Headings by their letters alone. DSpace's lose "dc." and any language, as in "dc.title[en]". */
const HEADINGS = new Map<string, string>([
  ...KEYS.flatMap(({ field, key }): [string, string][] => [
    [fold(field), field],
    [fold(key), field],
  ]),
  ...Object.entries({
    creator: "author authors contributorauthor",
    contributor: "contributoradvisor contributoreditor contributorother",
    alternative: "titlealternative",
    date: "dateissued year",
    abstract: "description descriptionabstract",
    identifier: "identifierother identifierdoi identifierisbn identifierissn identifiergovdoc doi isbn reportnumber",
    subject: "keywords subjectother subjectlcsh",
    language: "languageiso",
    licence: "license",
    relation: "relationispartofseries",
    coverage: "coveragespatial",
    id: "id",
    version: "version",
    file: "file files filename bitstream pdf",
    // Exported for the reader's sake, and never applied.
    state: "state",
    collection: "collection",
    "": "url",
  }).flatMap(([field, names]) => names.split(" ").map((name): [string, string] => [name, field])),
]);

/** A field that is not built in. */
export type AddedField = Pick<FieldDefinition, "name" | "label" | "origin">;

/** The field that a column is for. It is empty for one that is known and not read, and undefined for an unknown one. */
export function meaningOf(heading: string, addedFields: AddedField[]): string | undefined {
  const key = fold(heading);
  const added =
    addedFields.find(({ name }) => `field.${name}` === heading) ??
    addedFields.find(({ name }) => fold(`field ${name}`) === key);
  const meaning = added?.name ?? HEADINGS.get(fold(heading.replace(/^(?:dc|dcterms)[.:]|\[.*\]$/gi, "")));
  if (meaning !== undefined || !key) return meaning;
  // In a sheet that a person made, an admin's field may go by its bare name or its label.
  const called = addedFields.filter(
    ({ name, label, origin }) => origin === "admin" && [name, label].map(fold).includes(key),
  );
  return called.length === 1 ? called[0]?.name : undefined;
}

/** Those of a whole row of headings. A description is the abstract only where no other column is. */
export function meaningsOf(headings: string[], addedFields: AddedField[]): (string | undefined)[] {
  const meanings = headings.map((heading) => meaningOf(heading, addedFields));
  const isNamedSo = headings.map((heading) => /abstract/i.test(heading));
  const hasAbstract = meanings.some((meaning, at) => meaning === "abstract" && isNamedSo[at]);
  return meanings.map((meaning, at) => (meaning === "abstract" && hasAbstract && !isNamedSo[at] ? "note" : meaning));
}
