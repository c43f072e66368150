import { fileUrl, identifierOf, nameOf, recordUrl, type XmlFormat } from "./item.ts";
import { type Element, element, schemaOf } from "./xml.ts";

const [namespace, schema] = [
  "http://www.loc.gov/MARC21/slim",
  "http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd",
];

/** A new record of a text that is a monograph, in Unicode, at less than full level. */
const LEADER = "00000nam a22000003  4500";

type Field = Element & { tag: string };

function field(tag: string, indicators: string, subfields: Record<string, string | undefined>): Field[] {
  const given = Object.entries(subfields)
    .filter(([, text]) => text)
    .sort(([a], [b]) => Number(/\d/.test(a)) - Number(/\d/.test(b)));
  if (given.length === 0) return [];
  const content = given.map(([code, text]) => element("subfield", { code }, text));
  return [{ tag, xml: element("datafield", { tag, ind1: indicators[0], ind2: indicators[1] }, content).xml }];
}

/** `series` is 1 for the main entry, and 7 for an added one. */
function name(series: 1 | 7, text: string, role: string): Field[] {
  return "literal" in nameOf(text)
    ? field(`${series}10`, "2 ", { a: text, e: role })
    : field(`${series}00`, "1 ", { a: text, e: role });
}

function identifier(text: string): Field[] {
  const { kind, value } = identifierOf(text);
  if (kind === "doi" || kind === "uri") return field("024", "7 ", { a: value, 2: kind });
  return field({ isbn: "020", issn: "022", local: "088" }[kind], "  ", { a: value });
}

export const marc: XmlFormat = {
  namespace,
  schema,
  write({ id, values, files }, origin) {
    const all = (from: string, tag: string, indicators = "  ", code = "a"): Field[] =>
      values[from]?.flatMap((text) => field(tag, indicators, { [code]: text })) ?? [];
    const [first, ...others] = values.creator ?? [];
    const fields = [
      values.identifier?.flatMap(identifier) ?? [],
      first ? name(1, first, "author") : [],
      all("title", "245", first ? "10" : "00"),
      all("alternative", "246", "33"),
      field("264", " 1", { b: values.publisher?.[0], c: values.date?.[0] }),
      all("affiliation", "500"),
      all("abstract", "520", "3 "),
      all("coverage", "522"),
      all("rights", "540"),
      all("language", "546"),
      all("subject", "653"),
      all("type", "655", " 4"),
      others.flatMap((text) => name(7, text, "author")),
      values.contributor?.flatMap((text) => name(7, text, "contributor")) ?? [],
      all("source", "773", "0 ", "t"),
      all("relation", "787", "0 ", "n"),
      field("856", "42", { u: recordUrl(origin, id) }),
      files.flatMap((file) => field("856", "40", { q: file.mediaType ?? undefined, u: fileUrl(origin, file.id) })),
    ].flat();
    const inOrder = fields.sort((a, b) => Number(a.tag) - Number(b.tag));
    return element(
      "record",
      schemaOf(namespace, schema),
      element("leader", {}, LEADER),
      element("controlfield", { tag: "001" }, id),
      inOrder,
    );
  },
};
