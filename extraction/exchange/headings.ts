import { KEYS } from "../values/json-keys.ts";
import { fold } from "../values/text.ts";

/** Headings by their letters alone. DSpace's lose "dc." and any language, as in "dc.title[en]". */
const HEADINGS = new Map<string, string>([
  ...KEYS.flatMap(({ field, key }): [string, string][] => [
    [field, field],
    [key, field],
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

/** The field that a column is for. It is empty for one that is known and not read, and undefined for an unknown one. */
export function meaningOf(heading: string, listingFields: string[]): string | undefined {
  const listed = listingFields.find((name) => fold(`field ${name}`) === fold(heading));
  return listed ?? HEADINGS.get(fold(heading.replace(/^(?:dc|dcterms)[.:]|\[.*\]$/gi, "")));
}
