import type { HostScheme } from "../../../extraction/values/qualifiers.ts";
import type { Family, WorkType } from "../../../extraction/values/vocabularies/types.ts";
import { ACCESS_RIGHTS } from "../access-rights.ts";
import { mediumOf } from "../media.ts";
import { mediaTypesOf, pageRange, present } from "../phrases.ts";
import type { Work } from "../work.ts";
import { type Dialect, KERNEL, kernelOf } from "./datacite-kernel.ts";
import { inLanguages, optional, wrapped, type XmlFormat } from "./xml-format.ts";
import { type Element, each, element, schemaOf } from "./xml.ts";

const namespace = "http://schema.datacite.org/oai/oai-1.1/";
const schema = "http://schema.datacite.org/oai/oai-1.1/oai.xsd";

const RESOURCE = schemaOf(KERNEL, "http://schema.datacite.org/meta/kernel-4/metadata.xsd");

const DIALECT: Dialect = {
  prefix: "",
  fundingPrefix: "",
  translator: "Translator",
  relations: { replaces: "Obsoletes", partOf: "IsPartOf", translationOf: "IsTranslationOf" },
};

const GENERAL_TYPES: Partial<Record<string, string>> = {
  "data paper": "DataPaper",
  "conference proceedings": "ConferenceProceeding",
  journal: "Journal",
};
const GENERAL_FAMILIES: Partial<Record<Family, string>> = {
  report: "Report",
  thesis: "Dissertation",
  article: "JournalArticle",
  paper: "ConferencePaper",
  preprint: "Preprint",
  book: "Book",
  chapter: "BookChapter",
};
const HOST_TYPES: Record<HostScheme, string> = { journal: "Journal", meeting: "ConferenceProceeding", book: "Book" };

const generalTypeOf = (type: WorkType): string =>
  GENERAL_TYPES[type.code] ?? GENERAL_FAMILIES[type.family] ?? mediumOf(type).datacite;

function hostOf({ host }: Work): Element | undefined {
  if (!host) return undefined;
  const { first, last } = pageRange(host.pages);
  return element(
    "relatedItem",
    { relatedItemType: HOST_TYPES[host.kind], relationType: "IsPublishedIn" },
    wrapped("titles", [optional("title", host.title)]),
    optional("volume", host.volume),
    optional("issue", host.issue),
    optional("firstPage", first),
    optional("lastPage", last),
  );
}

function rightsOf({ access, licence, rights }: Work): (Element | undefined)[] {
  const { label, uri, euRepo } = ACCESS_RIGHTS[access.right];
  const spdx = licence?.isSpdx && { rightsIdentifier: licence.code, rightsIdentifierScheme: "SPDX" };
  return [
    ...[euRepo, uri].map((rightsURI) => element("rights", { rightsURI }, label)),
    optional("rights", licence?.label, { rightsURI: licence?.url, ...spdx }),
    ...each("rights", rights),
  ];
}

function descriptionsOf({ abstracts, series, degree, notes }: Work): (Element | undefined)[] {
  return [
    ...inLanguages("description", abstracts, { descriptionType: "Abstract" }),
    optional("description", present(series?.title, series?.number).join(" ; "), {
      descriptionType: "SeriesInformation",
    }),
    ...each("description", present(degree?.name && `Degree: ${degree.name}`, ...notes), { descriptionType: "Other" }),
  ];
}

export const datacite: XmlFormat = {
  namespace,
  schema,
  write(work, repository) {
    const doi = work.identifiers.find(({ scheme }) => scheme === "doi")?.bare;
    const places = each("geoLocationPlace", work.coverage).map((place) => element("geoLocation", {}, place));
    const resource = element(
      "resource",
      RESOURCE,
      element("identifier", { identifierType: doi ? "DOI" : "URL" }, doi ?? work.url),
      element("publisher", {}, work.publisher ?? work.degree?.institution),
      element("publicationYear", {}, work.date?.slice(0, 4)),
      element(
        "resourceType",
        { resourceTypeGeneral: generalTypeOf(work.type) },
        work.hasType && (work.genre ?? work.type.code),
      ),
      kernelOf(work, DIALECT, doi ?? work.url),
      optional("language", work.languageTags[0]),
      wrapped("formats", each("format", mediaTypesOf(work))),
      optional("version", work.edition),
      wrapped("rightsList", rightsOf(work)),
      wrapped("descriptions", descriptionsOf(work)),
      wrapped("geoLocations", places),
      wrapped("relatedItems", [hostOf(work)]),
    );
    return element(
      "oai_datacite",
      schemaOf(namespace, schema),
      element("schemaVersion", {}, "4"),
      element("datacentreSymbol", {}, repository.oaiName ?? repository.name),
      element("payload", {}, resource),
    );
  },
};
