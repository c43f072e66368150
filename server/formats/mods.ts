import { fileUrl, identifierOf, nameOf, recordUrl, type XmlFormat } from "./item.ts";
import { type Element, each, element, schemaOf } from "./xml.ts";

const [namespace, schema] = ["http://www.loc.gov/mods/v3", "https://www.loc.gov/standards/mods/v3/mods-3-8.xsd"];

function name(text: string, role: string): Element {
  const type = "literal" in nameOf(text) ? "corporate" : "personal";
  return element(
    "name",
    { type },
    each("namePart", [text]),
    element("role", {}, each("roleTerm", [role], { type: "text", authority: "marcrelator" })),
  );
}

export const mods: XmlFormat = {
  namespace,
  schema,
  write({ id, values, files }, origin) {
    const all = (field: string, make: (text: string) => Element): Element[] => values[field]?.map(make) ?? [];
    const titled = (text: string, attributes = {}): Element => element("titleInfo", attributes, each("title", [text]));
    return element(
      "mods",
      { ...schemaOf(namespace, schema), version: "3.8" },
      all("title", (text) => titled(text)),
      all("alternative", (text) => titled(text, { type: "alternative" })),
      all("creator", (text) => name(text, "author")),
      all("contributor", (text) => name(text, "contributor")),
      each("genre", values.type),
      (values.publisher || values.date) &&
        element(
          "originInfo",
          {},
          each("publisher", values.publisher),
          each("dateIssued", values.date, { encoding: "w3cdtf" }),
        ),
      all("language", (text) =>
        element(
          "language",
          {},
          each(
            "languageTerm",
            [text],
            /^[a-z]{2,3}$/.test(text) ? { type: "code", authority: "rfc5646" } : { type: "text" },
          ),
        ),
      ),
      each("abstract", values.abstract),
      each("note", values.affiliation, { type: "affiliation" }),
      all("subject", (text) => element("subject", {}, each("topic", [text]))),
      all("coverage", (text) => element("subject", {}, each("geographic", [text]))),
      all("source", (text) => element("relatedItem", { type: "host" }, titled(text))),
      all("relation", (text) => element("relatedItem", {}, each("identifier", [text]))),
      all("identifier", (text) => element("identifier", { type: identifierOf(text).kind }, identifierOf(text).value)),
      element(
        "location",
        {},
        each("url", [recordUrl(origin, id)], { access: "object in context" }),
        each(
          "url",
          files.map((file) => fileUrl(origin, file.id)),
          { access: "raw object" },
        ),
      ),
      each("accessCondition", values.rights),
      element("recordInfo", {}, each("recordIdentifier", [id])),
    );
  },
};
