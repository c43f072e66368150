/** The catalogue's fields, in the order in which a cataloguer checks them. */
export const FIELDS = [
  "title",
  "creator",
  "date",
  "identifier",
  "publisher",
  "abstract",
  "alternative",
  "affiliation",
  "contributor",
  "type",
  "subject",
  "language",
  "rights",
  "relation",
  "source",
  "coverage",
];

export const MAIN_FIELDS = FIELDS.slice(0, 6);
export const SINGLE_FIELDS = new Set(["title", "date", "publisher", "type", "abstract"]);

export const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
