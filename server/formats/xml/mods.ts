import { LINKS, type LinkField } from "../../../extraction/values/fields.ts";
import { agentUrl } from "../../../extraction/values/identifiers/addresses.ts";
import type { HostScheme, IdentifierScheme } from "../../../extraction/values/qualifiers.ts";
import { type Role, ROLES } from "../../../extraction/values/vocabularies/roles.ts";
import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import { ACCESS_RIGHTS } from "../access-rights.ts";
import { isSerial, mediumOf } from "../media.ts";
import { identifiersByBearer, mediaTypesOf, pageRange, present } from "../phrases.ts";
import type { Name, Work } from "../work.ts";
import { inLanguages, optional, wrapped, type XmlFormat } from "./xml-format.ts";
import { type Element, each, element, schemaOf } from "./xml.ts";

const namespace = "http://www.loc.gov/mods/v3";
const schema = "https://www.loc.gov/standards/mods/v3/mods-3-8.xsd";

const ROOT = { ...schemaOf(namespace, schema), "xmlns:xlink": "http://www.w3.org/1999/xlink", version: "3.8" };

type Parts = (Element | undefined)[];

const titled = (text: string | undefined, attributes = {}): Element | undefined =>
  wrapped("titleInfo", [optional("title", text)], attributes);

function nameElement(name: Omit<Name, "role">, [code, term]: Role["relator"]): Element {
  const parts =
    name.kind === "person" && name.given
      ? [
          optional("namePart", name.family, { type: "family" }),
          optional("namePart", name.given, { type: "given" }),
          optional("namePart", name.suffix, { type: "termsOfAddress" }),
        ]
      : optional("namePart", name.text);
  return element(
    "name",
    { type: name.kind === "person" ? "personal" : "corporate" },
    parts,
    optional("nameIdentifier", agentUrl(name), { type: name.orcid ? "orcid" : "ror" }),
    each("affiliation", name.affiliations),
    element(
      "role",
      {},
      element("roleTerm", { type: "text", authority: "marcrelator" }, term),
      element("roleTerm", { type: "code", authority: "marcrelator" }, code),
    ),
  );
}

function namesOf({ creators, contributors, degree, funding, type }: Work): Parts {
  const body = (text: string | undefined, ror: string | undefined, relator: Role["relator"]): Element | undefined =>
    text ? nameElement({ kind: "body", text, ror }, relator) : undefined;
  const isGrantor = type.family === "thesis" || degree?.name !== undefined;
  return [
    ...[...creators, ...contributors].map((name) => nameElement(name, ROLES[name.role].relator)),
    body(
      degree?.institution,
      degree?.ror,
      isGrantor ? ["dgg", "degree granting institution"] : ROLES.contributor.relator,
    ),
    ...funding.map(({ funder, ror }) => body(funder, ror, ["fnd", "funder"])),
  ];
}

/** MARC's terms for genres, by which reference managers tell what a work is. */
const GENRES: Partial<Record<Family, string>> = {
  report: "technical report",
  thesis: "thesis",
  article: "article",
  paper: "conference publication",
  book: "book",
};
const HOST_GENRES: Record<HostScheme, string> = {
  journal: "periodical",
  meeting: "conference publication",
  book: "book",
};

function genresOf({ type, genre, hasType }: Work): Parts {
  if (genre || !hasType) return [optional("genre", genre)];
  const coar = { authorityURI: "http://purl.org/coar/resource_type/", valueURI: type.uri };
  return [element("genre", coar, type.code), optional("genre", GENRES[type.family], { authority: "marcgt" })];
}

function languagesOf({ languages, otherLanguages }: Work): Parts {
  const term = (text: string): Element => element("languageTerm", { type: "text" }, text);
  return [
    ...languages.map(({ bibliographic, label }) =>
      wrapped("language", [
        element("languageTerm", { type: "code", authority: "iso639-2b" }, bibliographic),
        term(label),
      ]),
    ),
    ...otherLanguages.map((text) => wrapped("language", [term(text)])),
  ];
}

const IDENTIFIER_TYPES: Partial<Record<IdentifierScheme, string>> = {
  handle: "hdl",
  url: "uri",
  urn: "uri",
  report: "local",
  other: "local",
};

const identifierElements = (identifiers: Work["identifiers"]): Element[] =>
  identifiers.map(({ scheme, bare }) => element("identifier", { type: IDENTIFIER_TYPES[scheme] ?? scheme }, bare));

const detail = (type: string, number: string | undefined): Element | undefined =>
  wrapped("detail", [optional("number", number)], { type });

function hostOf({ host }: Work, identifiers: Work["identifiers"]): Element | undefined {
  if (!host) return undefined;
  const { first, last } = pageRange(host.pages);
  const pages =
    last || /^\w+$/.test(first ?? "") ? [optional("start", first), optional("end", last)] : [optional("list", first)];
  return element(
    "relatedItem",
    { type: "host" },
    titled(host.title),
    element("genre", { authority: "marcgt" }, HOST_GENRES[host.kind]),
    identifierElements(identifiers),
    wrapped("part", [
      detail("volume", host.volume),
      detail("issue", host.issue),
      wrapped("extent", pages, { unit: "pages" }),
    ]),
  );
}

function seriesOf({ series }: Work, identifiers: Work["identifiers"]): Element | undefined {
  const title = wrapped("titleInfo", [optional("title", series?.title), optional("partNumber", series?.number)]);
  return wrapped("relatedItem", [title, ...identifierElements(identifiers)], { type: "series" });
}

const LINK_TYPES: Record<LinkField, string> = { replaces: "preceding", partOf: "host", translationOf: "otherVersion" };

function relatedOf({ otherHosts, links, relations }: Work): Parts {
  return [
    ...otherHosts.map((text) => element("relatedItem", { type: "host" }, titled(text))),
    ...links.map(({ relation, url, title }) =>
      element(
        "relatedItem",
        { type: LINK_TYPES[relation], displayLabel: LINKS[relation].label },
        title && titled(title),
        element("identifier", { type: "uri" }, url),
      ),
    ),
    ...relations.map((text) => element("relatedItem", {}, element("identifier", {}, text))),
  ];
}

function notesOf({ notes, affiliations, degree, funding }: Work): Parts {
  const grants = funding.flatMap(({ funder, grants: all }) => all.map((grant) => present(funder, grant).join(", ")));
  return [
    ...each("note", notes),
    ...each("note", affiliations, { type: "affiliation" }),
    optional("note", degree?.name, { type: "thesis", displayLabel: "Degree" }),
    optional("note", degree?.department, { type: "affiliation", displayLabel: "Department" }),
    ...each("note", grants, { type: "funding" }),
  ];
}

function conditionsOf({ rights, licence, access }: Work): Parts {
  const { label, uri } = ACCESS_RIGHTS[access.right];
  const restriction = access.right === "embargoed" ? `${label} until ${access.until}` : label;
  return [
    ...each("accessCondition", rights),
    optional("accessCondition", licence?.label, { type: "use and reproduction", "xlink:href": licence?.url }),
    element("accessCondition", { type: "restriction on access", "xlink:href": uri }, restriction),
  ];
}

export const mods: XmlFormat = {
  namespace,
  schema,
  write(work, repository) {
    const identifiers = identifiersByBearer(work);
    return element(
      "mods",
      ROOT,
      titled(work.title?.text, { "xml:lang": work.title?.language }),
      work.otherTitles.map(({ text, language, isTranslation }) =>
        titled(text, { type: isTranslation ? "translated" : "alternative", "xml:lang": language }),
      ),
      namesOf(work),
      element("typeOfResource", {}, mediumOf(work.type).mods),
      genresOf(work),
      wrapped("originInfo", [
        optional("publisher", work.publisher),
        optional("dateIssued", work.date, { encoding: "w3cdtf" }),
        optional("dateIssued", work.dateInWords),
        optional("edition", work.edition),
        optional("issuance", isSerial(work.type) ? "serial" : undefined),
      ]),
      languagesOf(work),
      wrapped("physicalDescription", [
        ...each("internetMediaType", mediaTypesOf(work)),
        optional("extent", work.extent),
      ]),
      inLanguages("abstract", work.abstracts),
      notesOf(work),
      inLanguages("topic", work.subjects).map((topic) => element("subject", {}, topic)),
      each("geographic", work.coverage).map((place) => element("subject", {}, place)),
      hostOf(work, identifiers.host),
      seriesOf(work, identifiers.series),
      relatedOf(work),
      identifierElements(identifiers.own),
      element(
        "location",
        {},
        element("url", { access: "object in context" }, work.url),
        work.files.map(({ url, label }) => element("url", { access: "raw object", displayLabel: label }, url)),
      ),
      conditionsOf(work),
      element(
        "recordInfo",
        {},
        optional("recordContentSource", repository.name),
        optional("recordIdentifier", work.id),
      ),
    );
  },
};
