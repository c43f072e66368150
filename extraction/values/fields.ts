import type { Qualifier } from "./qualifiers.ts";

/** `prose` keeps its paragraphs, a `link` is a web address, and a `record` is the id of another record. */
export const FIELD_TYPES = [
  "text",
  "prose",
  "name",
  "identifier",
  "date",
  "number",
  "link",
  "choice",
  "record",
] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** What a field is. Those that are built in, those of ontologies and admins' own are all defined so. */
export interface FieldDefinition {
  name: string;
  label: string;
  type: FieldType;
  repeatable: boolean;
  required: boolean;
  /** Otherwise only members see it. */
  public: boolean;
  facet: boolean;
  /** The element of Dublin Core that carries it, if one does. */
  dublinCore?: string;
  /** What its values may have beside their text. */
  qualifiers: Qualifier[];
  /** Of an admin's list of choices. The built-in lists are in `vocabularies/`. */
  choices?: string[];
  /** An "undefined" field is one that records hold though nothing defines it. */
  origin: "built in" | "ontology" | "admin" | "undefined";
  /** Of an admin's field that takes no new values. */
  retired?: boolean;
}

type FieldDescription = Pick<FieldDefinition, "label"> &
  Partial<Pick<FieldDefinition, "type" | "facet" | "dublinCore" | "qualifiers">> & { single?: true };

/** The fields that a document, a listing or a template can give, in the order in which they are shown. */
export const READABLE = {
  title: { label: "Title", single: true, dublinCore: "title", qualifiers: ["language"] },
  alternative: { label: "Other title", dublinCore: "title", qualifiers: ["language"] },
  creator: { label: "Creators", type: "name", facet: true, dublinCore: "creator", qualifiers: ["agent", "role"] },
  affiliation: { label: "Affiliations", dublinCore: "contributor" },
  contributor: { label: "Contributors", type: "name", dublinCore: "contributor", qualifiers: ["agent", "role"] },
  date: { label: "Date", type: "date", single: true, dublinCore: "date" },
  identifier: { label: "Identifiers", type: "identifier", dublinCore: "identifier", qualifiers: ["scheme"] },
  publisher: { label: "Publisher", single: true, facet: true, dublinCore: "publisher" },
  type: { label: "Type", type: "choice", single: true, facet: true, dublinCore: "type" },
  abstract: { label: "Abstract", type: "prose", single: true, dublinCore: "description", qualifiers: ["language"] },
  subject: { label: "Subjects", facet: true, dublinCore: "subject", qualifiers: ["language"] },
  language: { label: "Language", type: "choice", facet: true, dublinCore: "language" },
  rights: { label: "Rights", dublinCore: "rights" },
  relation: { label: "Related", dublinCore: "relation" },
  // The host: the journal, meeting or book in which it appeared.
  source: { label: "Published in", dublinCore: "source", qualifiers: ["scheme"] },
  coverage: { label: "Coverage", dublinCore: "coverage" },
  volume: { label: "Volume", single: true, dublinCore: "source" },
  issue: { label: "Issue", single: true, dublinCore: "source" },
  pages: { label: "Pages", single: true, dublinCore: "source" },
  series: { label: "Series", single: true, facet: true, dublinCore: "relation" },
  seriesNumber: { label: "Number in the series", single: true, dublinCore: "relation" },
  degree: { label: "Degree", single: true, dublinCore: "description" },
  department: { label: "Department", single: true, dublinCore: "contributor" },
  institution: { label: "Institution", single: true, dublinCore: "contributor", qualifiers: ["agent"] },
  funder: { label: "Funders", dublinCore: "contributor", qualifiers: ["agent"] },
  grant: { label: "Grants", dublinCore: "relation", qualifiers: ["funder"] },
  edition: { label: "Edition", single: true, dublinCore: "description" },
  extent: { label: "Extent", single: true, dublinCore: "format" },
  licence: { label: "Licence", type: "choice", single: true, facet: true, dublinCore: "rights" },
  otherAbstract: { label: "Other abstracts", type: "prose", dublinCore: "description", qualifiers: ["language"] },
  note: { label: "Notes", dublinCore: "description" },
} satisfies Record<string, FieldDescription>;

/** The links from a record to others, with what each is called from its far end. */
export const LINKS = {
  replaces: { label: "Replaces", inverse: "Replaced by" },
  partOf: { label: "Part of", inverse: "Has the parts" },
  translationOf: { label: "Translation of", inverse: "Translated as" },
} as const;

export type LinkField = keyof typeof LINKS;
export const LINK_FIELDS = Object.keys(LINKS) as LinkField[];

function builtIn(name: string, { single, ...described }: FieldDescription): FieldDefinition {
  const usual = { type: "text", required: false, public: true, facet: false, origin: "built in" } as const;
  return { name, ...usual, qualifiers: [], repeatable: !single, ...described };
}

export const BUILT_IN: FieldDefinition[] = [
  ...Object.entries<FieldDescription>(READABLE).map(([name, described]) => builtIn(name, described)),
  ...LINK_FIELDS.map((name) => builtIn(name, { label: LINKS[name].label, type: "record", dublinCore: "relation" })),
];

export const builtInField = (name: string): FieldDefinition | undefined =>
  BUILT_IN.find((definition) => definition.name === name);
