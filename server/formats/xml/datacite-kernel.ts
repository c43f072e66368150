import type { LinkField } from "../../../extraction/values/fields.ts";
import { agentUrl, rorUrl } from "../../../extraction/values/identifiers/addresses.ts";
import type { IdentifierScheme } from "../../../extraction/values/qualifiers.ts";
import { ROLES } from "../../../extraction/values/vocabularies/roles.ts";
import { identifiersByBearer } from "../phrases.ts";
import type { Name, Work } from "../work.ts";
import { inLanguages, optional, wrapped } from "./xml-format.ts";
import { type Element, each, element } from "./xml.ts";

export const KERNEL = "http://datacite.org/schema/kernel-4";

/** OpenAIRE borrows DataCite's elements, under a prefix and from an older version that has fewer terms. */
export interface Dialect {
  prefix: string;
  /** That of the elements about funding. */
  fundingPrefix: string;
  translator: string;
  relations: Record<LinkField, string>;
}

const IDENTIFIER_TYPES: Record<IdentifierScheme, string> = {
  doi: "DOI",
  isbn: "ISBN",
  issn: "ISSN",
  handle: "Handle",
  report: "Report number",
  url: "URL",
  arxiv: "arXiv",
  urn: "URN",
  other: "Local",
};

function nameElement(prefix: string, tag: string, name: Omit<Name, "role">, contributorType?: string): Element {
  const scheme = name.orcid
    ? { nameIdentifierScheme: "ORCID", schemeURI: "https://orcid.org" }
    : { nameIdentifierScheme: "ROR", schemeURI: "https://ror.org" };
  return element(
    prefix + tag,
    { contributorType },
    element(`${prefix}${tag}Name`, { nameType: name.kind === "person" ? "Personal" : "Organizational" }, name.text),
    optional(`${prefix}givenName`, name.given),
    optional(`${prefix}familyName`, name.family),
    optional(`${prefix}nameIdentifier`, agentUrl(name), scheme),
    each(`${prefix}affiliation`, name.affiliations),
  );
}

function contributorsOf(
  { contributors, degree, affiliations }: Work,
  { prefix, translator }: Dialect,
): (Element | undefined)[] {
  const body = (type: string, text: string | undefined, ror?: string): Element | undefined =>
    text ? nameElement(prefix, "contributor", { kind: "body", text, ror }, type) : undefined;
  return [
    ...contributors.map((name) =>
      nameElement(prefix, "contributor", name, name.role === "translator" ? translator : ROLES[name.role].datacite),
    ),
    body("Other", degree?.institution, degree?.ror),
    body("ResearchGroup", degree?.department),
    ...affiliations.map((text) => body("Other", text)),
  ];
}

/** A reference needs a funder, and holds one grant. */
function fundingOf({ funding }: Work, prefix: string): Element[] {
  return funding.flatMap(({ funder, ror, grants }) => {
    if (!funder) return [];
    return (grants.length > 0 ? grants : [undefined]).map((grant) =>
      element(
        `${prefix}fundingReference`,
        {},
        element(`${prefix}funderName`, {}, funder),
        optional(`${prefix}funderIdentifier`, rorUrl(ror), { funderIdentifierType: "ROR" }),
        optional(`${prefix}awardNumber`, grant),
      ),
    );
  });
}

/** An embargo is told by the day on which it began and the day on which it ends. */
function datesOf({ date, access }: Work, prefix: string): (Element | undefined)[] {
  const embargo = access.right === "embargoed" ? access : undefined;
  return Object.entries({ Issued: date, Accepted: embargo?.since, Available: embargo?.until }).map(([dateType, day]) =>
    optional(`${prefix}date`, day, { dateType }),
  );
}

/** What both formats say alike. `main` is the identifier that the format has already given as the work's own. */
export function kernelOf(work: Work, dialect: Dialect, main: string): (Element | undefined)[] {
  const { prefix, fundingPrefix } = dialect;
  const { own, host, series } = identifiersByBearer(work);
  const alternates = [{ scheme: "url" as const, bare: work.url }, ...own].filter(({ bare }) => bare !== main);
  const related = (text: string, relatedIdentifierType: string, relationType: string): Element =>
    element(`${prefix}relatedIdentifier`, { relatedIdentifierType, relationType }, text);
  const lists = {
    titles: [
      ...inLanguages(`${prefix}title`, [work.title]),
      ...work.otherTitles.flatMap((other) =>
        inLanguages(`${prefix}title`, [other], {
          titleType: other.isTranslation ? "TranslatedTitle" : "AlternativeTitle",
        }),
      ),
    ],
    creators: work.creators.map((name) => nameElement(prefix, "creator", name)),
    contributors: contributorsOf(work, dialect),
    subjects: inLanguages(`${prefix}subject`, work.subjects),
    dates: datesOf(work, prefix),
    alternateIdentifiers: alternates.map(({ scheme, bare }) =>
      element(`${prefix}alternateIdentifier`, { alternateIdentifierType: IDENTIFIER_TYPES[scheme] }, bare),
    ),
    relatedIdentifiers: [
      ...[...host, ...series].map(({ scheme, bare }) => related(bare, IDENTIFIER_TYPES[scheme], "IsPartOf")),
      ...work.links.map(({ relation, url }) => related(url, "URL", dialect.relations[relation])),
    ],
    sizes: [optional(`${prefix}size`, work.extent)],
  };
  return [
    ...Object.entries(lists).map(([name, content]) => wrapped(prefix + name, content)),
    wrapped(`${fundingPrefix}fundingReferences`, fundingOf(work, fundingPrefix)),
  ];
}
