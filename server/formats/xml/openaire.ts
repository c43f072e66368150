import { ACCESS_RIGHTS } from "../access-rights.ts";
import { mediumOf } from "../media.ts";
import { hostStatement, mediaTypesOf, pageRange, present, seriesStatement } from "../phrases.ts";
import type { Work } from "../work.ts";
import { type Dialect, KERNEL, kernelOf } from "./datacite-kernel.ts";
import { inLanguages, optional, type XmlFormat } from "./xml-format.ts";
import { type Element, each, element, schemaOf } from "./xml.ts";

// The OpenAIRE Guidelines for Literature Repositories, 4.0.

const namespace = "http://namespace.openaire.eu/schema/oaire/";
const schema = "https://www.openaire.eu/schema/repo-lit/4.0/openaire.xsd";

const ROOT = {
  ...schemaOf(namespace, schema, "oaire"),
  "xmlns:datacite": KERNEL,
  "xmlns:dc": "http://purl.org/dc/elements/1.1/",
};

const DIALECT: Dialect = {
  prefix: "datacite:",
  fundingPrefix: "oaire:",
  translator: "Other",
  relations: { replaces: "IsNewVersionOf", partOf: "IsPartOf", translationOf: "IsDerivedFrom" },
};

function citationOf({ host, edition }: Work): (Element | undefined)[] {
  const { first, last } = pageRange(host?.pages);
  return [
    optional("oaire:citationTitle", host?.title),
    optional("oaire:citationVolume", host?.volume),
    optional("oaire:citationIssue", host?.issue),
    optional("oaire:citationStartPage", first),
    optional("oaire:citationEndPage", last),
    optional("oaire:citationEdition", edition),
  ];
}

/** Only open files are named. While the main one is closed, none of them is the full text. */
function filesOf({ files, access, type }: Work): Element[] {
  const { openaire: general } = mediumOf(type);
  const main = { literature: "fulltext", dataset: "dataset", software: "software", "other research product": "other" }[
    general
  ];
  return files.map(({ url, mediaType }, at) => {
    const objectType = at === 0 && access.right === "open" ? main : "other";
    return element(
      "oaire:file",
      { accessRightsURI: ACCESS_RIGHTS.open.uri, mimeType: mediaType ?? undefined, objectType },
      url,
    );
  });
}

export const openaire: XmlFormat = {
  namespace,
  schema,
  write(work) {
    const { type, host, series, licence } = work;
    const { label, uri } = ACCESS_RIGHTS[work.access.right];
    return element(
      "oaire:resource",
      ROOT,
      kernelOf(work, DIALECT, work.url),
      element("datacite:identifier", { identifierType: "URL" }, work.url),
      element("oaire:resourceType", { resourceTypeGeneral: mediumOf(type).openaire, uri: type.uri }, type.code),
      element("datacite:rights", { rightsURI: uri }, label),
      optional("oaire:licenseCondition", licence?.label ?? work.rights.join(" "), { uri: licence?.url }),
      work.languages.map(({ terminologic }) => element("dc:language", {}, terminologic)),
      optional("dc:publisher", work.publisher ?? work.degree?.institution),
      inLanguages("dc:description", work.abstracts),
      each("dc:format", mediaTypesOf(work)),
      each("dc:source", present(host && hostStatement(host), ...work.otherHosts, series && seriesStatement(series))),
      each("dc:coverage", work.coverage),
      citationOf(work),
      filesOf(work),
    );
  },
};
