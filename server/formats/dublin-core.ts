import { houseForm } from "../../extraction/values/house-form.ts";
import { type Extraction, SINGLE_FIELDS, statedValue, type Values } from "../../extraction/values/model.ts";
import { tidy } from "../../extraction/values/text.ts";
import { fileUrl, identifierOf, recordUrl, type XmlFormat } from "./item.ts";
import { each, element, schemaOf } from "./xml.ts";

/** The fields that each of the fifteen elements holds. */
const ELEMENTS: Record<string, string[]> = {
  title: ["title", "alternative"],
  creator: ["creator"],
  subject: ["subject"],
  description: ["abstract"],
  publisher: ["publisher"],
  contributor: ["contributor", "affiliation"],
  date: ["date"],
  type: ["type"],
  source: ["source"],
  language: ["language"],
  relation: ["relation"],
  coverage: ["coverage"],
  rights: ["rights"],
};

const [namespace, schema] = [
  "http://www.openarchives.org/OAI/2.0/oai_dc/",
  "http://www.openarchives.org/OAI/2.0/oai_dc.xsd",
];

export const dublinCore: XmlFormat = {
  namespace,
  schema,
  write({ id, values, files }, origin) {
    const identifiers = (values.identifier ?? []).map((text) =>
      identifierOf(text).kind === "doi" ? `https://doi.org/${text}` : text,
    );
    return element(
      "oai_dc:dc",
      { ...schemaOf(namespace, schema, "oai_dc"), "xmlns:dc": "http://purl.org/dc/elements/1.1/" },
      Object.entries(ELEMENTS).map(([name, fields]) => fields.map((field) => each(`dc:${name}`, values[field]))),
      each("dc:identifier", [recordUrl(origin, id), ...identifiers, ...files.map((file) => fileUrl(origin, file.id))]),
      each("dc:format", [...new Set(files.flatMap(({ mediaType }) => mediaType ?? []))]),
    );
  },
};

/** Another catalogue's record, by element. Its wording is kept; only dates and identifiers get house form. */
export function readDublinCore(elements: Record<string, string[]>): Extraction {
  const texts: Record<string, string[]> = {};
  for (const [name, [field]] of Object.entries({ ...ELEMENTS, identifier: ["identifier"] })) {
    const all = [...new Set((elements[name] ?? []).map(tidy).filter(Boolean))];
    // DSpace lists the times of deposit among the dates, and the date of issue without a time.
    const ordered =
      field === "date"
        ? all.toSorted((a, b) => Number(/T\d/.test(a)) - Number(/T\d/.test(b)))
        : field === "abstract"
          ? all.toSorted((a, b) => b.length - a.length)
          : all;
    const formed =
      field === "date" || field === "identifier" ? ordered.flatMap((text) => houseForm(field, text) ?? []) : ordered;
    texts[field!] = SINGLE_FIELDS.has(field!) ? formed.slice(0, 1) : formed;
    if (field === "title") texts.alternative = formed.slice(1);
  }
  const values: Values = Object.fromEntries(
    Object.entries(texts)
      .filter(([, all]) => all.length > 0)
      .map(([field, all]) => [field, all.map((text) => statedValue(text, "harvested"))]),
  );
  return {
    values,
    alternatives: {},
    confidence: values.title ? 1 : 0,
    doubts: values.title ? [] : [{ code: "harvest-untitled" }],
  };
}
