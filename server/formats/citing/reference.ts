import type { HostScheme, IdentifierScheme } from "../../../extraction/values/qualifiers.ts";
import type { RoleName } from "../../../extraction/values/vocabularies/roles.ts";
import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import type { Name, Work } from "../work.ts";

// What a reference to a work consists of, which BibTeX, RIS, CSL and the tags of a page all ask alike.

const FAMILY_IN: Record<HostScheme, Family> = { journal: "article", meeting: "paper", book: "chapter" };

/** A work without a type is cited by what it has: a host, or a report's number. */
export function familyOf(work: Work): Family {
  if (work.type.code !== "other") return work.type.family;
  if (work.host?.title) return FAMILY_IN[work.host.kind];
  return !work.genre && bareOf(work, "report").length > 0 ? "report" : "other";
}

export const isHosted = (family: Family): boolean => Object.values(FAMILY_IN).includes(family);

export const bareOf = ({ identifiers }: Work, wanted: IdentifierScheme): string[] =>
  identifiers.filter(({ scheme }) => scheme === wanted).map(({ bare }) => bare);

export const namesIn = ({ creators, contributors }: Work, ...roles: RoleName[]): Name[] =>
  [...creators, ...contributors].filter(({ role }) => roles.includes(role));

/** A creator in one of these roles has not written the work, and is not cited as if they had. */
const NOT_AUTHORS: RoleName[] = ["editor", "translator", "advisor", "committee member", "reviewer", "sponsor"];

export const authorsOf = ({ creators, contributors }: Work): Name[] => [
  ...creators.filter(({ role }) => !NOT_AUTHORS.includes(role)),
  ...contributors.filter(({ role }) => role === "author"),
];

/** Who stands in the publisher's place. */
export function issuerOf(work: Work): string | undefined {
  const institution = work.degree?.institution;
  return familyOf(work) === "thesis" ? (institution ?? work.publisher) : (work.publisher ?? institution);
}

/** The number by which a report is cited. */
export const reportNumberOf = (work: Work): string | undefined => bareOf(work, "report")[0] ?? work.series?.number;

/** Where its extent is nothing but that. */
export const pageCountOf = ({ extent = "" }: Work): string | undefined => /^(\d+) (?:pages|pp?\.)$/.exec(extent)?.[1];

const THESES: Record<string, string> = {
  "doctoral thesis": "Doctoral dissertation",
  "master thesis": "Master's thesis",
  "bachelor thesis": "Bachelor's thesis",
};

/** The types that say no more than the entry's own type does, in any of the formats. */
const PLAIN = ["report", "other type of report", "book", "text", "other"];

/** What kind of work it is, in the words of a reference: "Working paper", "Master of Science thesis". */
export function genreOf(work: Work): string | undefined {
  const family = familyOf(work);
  if (family === "thesis") {
    const degree = work.degree?.name;
    if (!degree) return THESES[work.type.code] ?? "Thesis";
    return /thesis|dissertation/i.test(degree) ? degree : `${degree} thesis`;
  }
  if (isHosted(family)) return undefined;
  const words = work.genre ?? (PLAIN.includes(work.type.code) ? undefined : work.type.code);
  return words?.replace(/^./u, (first) => first.toUpperCase());
}

/** The language in which it is written, or else that of its title. */
export const languageCodeOf = (work: Work): string | undefined => work.languageTags[0] ?? work.title?.language;

/** Paragraphs run together, since a line break would end a field or begin another. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

type Texts = string | undefined | false | (string | undefined)[];

/** A name and a text for each text that there is. */
export const pairsOf = (fields: Record<string, Texts>): [name: string, text: string][] =>
  Object.entries(fields).flatMap(([name, texts]) =>
    [texts].flat().flatMap((text): [string, string][] => (text ? [[name, text]] : [])),
  );
