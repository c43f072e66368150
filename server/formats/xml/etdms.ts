import { agentUrl, rorUrl } from "../../../extraction/values/identifiers/addresses.ts";
import { ACCESS_RIGHTS } from "../access-rights.ts";
import { filesOfWhole, mediaTypesOf, present, resolvable } from "../phrases.ts";
import { inLanguages, optional, wrapped, type XmlFormat } from "./xml-format.ts";
import { each, element, schemaOf } from "./xml.ts";

const namespace = "http://www.ndltd.org/standards/metadata/etdms/1.0/";
const schema = `${namespace}etdms.xsd`;

const LEVELS: Partial<Record<string, string>> = {
  "doctoral thesis": "doctoral",
  "master thesis": "masters",
  "bachelor thesis": "bachelors",
};

/** ETD-MS 1.0, for theses. Its schema fixes the order of the elements. */
export const etdms: XmlFormat = {
  namespace,
  schema,
  write(work) {
    const { degree, access, type } = work;
    const opens = access.right === "embargoed" ? `Embargoed until ${access.until}` : undefined;
    return element(
      "thesis",
      schemaOf(namespace, schema),
      inLanguages("title", [work.title]),
      inLanguages("alternativeTitle", work.otherTitles),
      work.creators.map((name) => element("creator", { resource: agentUrl(name) }, name.text)),
      inLanguages("subject", work.subjects),
      inLanguages("description", work.abstracts),
      each("description", work.notes, { role: "note" }),
      optional("publisher", work.publisher),
      work.contributors.map((name) => element("contributor", { role: name.role, resource: agentUrl(name) }, name.text)),
      work.funding.map(({ funder, ror }) => optional("contributor", funder, { role: "funder", resource: rorUrl(ror) })),
      optional("date", work.date),
      each("type", ["Electronic Thesis or Dissertation", type.code]),
      each("format", present(...mediaTypesOf(work), work.extent)),
      each("identifier", [work.url, ...work.identifiers.map(resolvable), ...filesOfWhole(work).map(({ url }) => url)]),
      each("language", [...work.languageTags, ...work.otherLanguages]),
      each("coverage", work.coverage),
      each("rights", present(...work.rights, work.licence?.url, ACCESS_RIGHTS[access.right].euRepo, opens)),
      wrapped("degree", [
        optional("name", degree?.name),
        optional("level", LEVELS[type.code]),
        optional("discipline", degree?.department),
        optional("grantor", degree?.institution, { resource: rorUrl(degree?.ror) }),
      ]),
    );
  },
};
