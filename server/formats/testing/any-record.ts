// Records of every kind, with text that each format must escape. All of these works and people are made up.

import fc from "fast-check";
import type { Qualifiers } from "../../../extraction/values/qualifiers.ts";

export type Said = { text: string } & Qualifiers;
export type Values = Record<string, Said[]>;
type Fields = Record<string, fc.Arbitrary<Said[]>>;

const SPECIAL = [
  ..."#$%&_{}\\~^<>|@=,;:()[]/+*!?\"'`",
  "--",
  "---",
  "''",
  "||",
  "\\emph{x}",
  "$x^2$",
  "&amp;",
  "ER - ",
];
const SCRIPTS = ["Приливы", "Ωμέγα", "潮汐の研究", "المد", "ज्वार", "Łódź", "Straße", "Élan", "𠮷野", "m²", "“so”"];
const PIECES = [...SPECIAL, ...SCRIPTS, "tides", "NATO", "pH", " and ", "1996", " ", " ", " "];

const text = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 8 })
  .map((pieces) => `Of ${pieces.join("")} mud`.replace(/ +/g, " "));
const prose = fc.array(text, { minLength: 1, maxLength: 2 }).map((paragraphs) => paragraphs.join("\n\n"));

const one = (texts: fc.Arbitrary<string>, qualifiers: Qualifiers = {}): fc.Arbitrary<Said[]> =>
  texts.map((chosen) => [{ text: chosen, ...qualifiers }]);
const oneOf = (...texts: string[]): fc.Arbitrary<Said[]> => one(fc.constantFrom(...texts));
const some = (values: fc.Arbitrary<Said>): fc.Arbitrary<Said[]> =>
  fc.uniqueArray(values, { minLength: 1, maxLength: 3, selector: (value) => value.text });
const texts = some(text.map((chosen) => ({ text: chosen })));
const someOf = (...choices: string[]): fc.Arbitrary<Said[]> =>
  some(fc.constantFrom(...choices.map((chosen) => ({ text: chosen }))));

const PEOPLE: Said[] = [
  ...[
    "Ångwall, Zoë",
    "King, Martin L., Jr.",
    "van der Meer, J. P.",
    "Иванов, Пётр",
    "Press, Frank",
    "O'Neill-Šťastný, Émile",
  ].map((name): Said => ({ text: name, agent: { kind: "person" } })),
  { text: "Quill, Ada", agent: { kind: "person", orcid: "0000-0002-1825-0097", affiliations: ["Eastmere College"] } },
];
const person = fc.constantFrom(...PEOPLE);
const body = fc
  .oneof(text, fc.constantFrom("Rose Hill", "Fish, Inc."))
  .map((name): Said => ({ text: name, agent: { kind: "body" } }));
const inRoles = (...roles: NonNullable<Qualifiers["role"]>[]): fc.Arbitrary<Said[]> =>
  some(fc.tuple(person, fc.constantFrom(...roles)).map(([name, role]) => ({ ...name, role })));

const LASTING = ["10.1234/a_b(7)<2>;c", "hdl:1721.1/42", "https://papers.example/a_b?c=1&d=%20#e"];
const ISBNS = ["ISBN 978-0-306-40615-7", "ISBN 0-306-40615-2"];

const COMMON: Fields = {
  creator: some(fc.oneof(person, person, body)),
  contributor: inRoles("editor", "translator", "illustrator"),
  alternative: one(text, { language: "de" }).map(([value]) => [{ ...value!, text: `Über ${value!.text}` }]),
  date: oneOf("1996", "2004-03", "1887-12-01", "1490"),
  subject: some(
    fc.tuple(text, fc.constantFrom(undefined, "fr")).map(([chosen, language]) => ({ text: chosen, language })),
  ),
  language: someOf("en", "fr", "cy"),
  identifier: someOf(...LASTING),
  affiliation: oneOf("Marsh Laboratory, Eastmere"),
  funder: oneOf("Fen Research Council"),
  licence: oneOf("CC-BY-4.0", "CC0-1.0", "CC-BY-NC-ND-3.0", "InC"),
  rights: one(text),
  coverage: texts,
  relation: texts,
  note: texts,
};

const PUBLISHED: Fields = { publisher: one(text), edition: oneOf("2nd", "Revised") };
const PLACE: Fields = { volume: oneOf("12", "IV"), pages: oneOf("101-118", "e1004", "3-5, 9", "xi-xx") };
const EXTENT: Fields = { extent: oneOf("212 pages") };
const ABSTRACTS = fc.record(
  {
    abstract: one(prose),
    otherAbstract: one(
      prose.map((chosen) => `Autre ${chosen}`),
      { language: "fr" },
    ),
  },
  { requiredKeys: ["abstract"] },
);
const SERIES = fc.record({ series: one(text), seriesNumber: oneOf("7", "112") }, { requiredKeys: ["series"] });

/** Each has a title, a type, any of its fields, and any of its groups of fields. */
function kind(required: Fields, optional: Fields, ...groups: fc.Arbitrary<Partial<Values>>[]): fc.Arbitrary<Values> {
  const always = { title: one(text), ...required };
  const fields = fc.record({ ...COMMON, ...optional, ...always }, { requiredKeys: Object.keys(always) as never[] });
  const chosen = [ABSTRACTS, ...groups].map((group) => fc.option(group, { freq: 2 }));
  return fc.tuple(fields, ...chosen).map((parts) => Object.assign({}, ...parts));
}

const thesis = (type: string, degree: string): fc.Arbitrary<Values> =>
  kind(
    { type: oneOf(type) },
    {
      ...EXTENT,
      degree: oneOf(degree),
      department: one(text),
      institution: one(text),
      contributor: inRoles("advisor"),
    },
  );

export const anyRecord: fc.Arbitrary<Values> = fc.oneof(
  kind(
    { type: oneOf("journal article"), source: one(text, { scheme: "journal" }) },
    { ...PLACE, issue: oneOf("3", "Suppl. 1"), identifier: someOf(...LASTING, "ISSN 0317-8471", "ISSN 1932-8494") },
  ),
  kind(
    { type: oneOf("book part", "conference paper"), source: one(text) },
    { ...PUBLISHED, ...PLACE, identifier: someOf(...LASTING, ...ISBNS) },
    SERIES,
  ),
  kind({ type: oneOf("book") }, { ...PUBLISHED, ...EXTENT, identifier: someOf(...LASTING, ...ISBNS) }, SERIES),
  kind(
    { type: oneOf("report", "technical report", "working paper", "memorandum") },
    { ...PUBLISHED, ...EXTENT, identifier: someOf(...LASTING, "ACS 2006/101", "ISSN 0317-8471") },
    SERIES,
  ),
  kind(
    { type: oneOf("dataset", "preprint", "lecture", "map", "software", "image", "Pamphlet") },
    { publisher: one(text) },
  ),
  fc.oneof(
    thesis("doctoral thesis", "Doctor of Philosophy"),
    thesis("master thesis", "Master of Science"),
    thesis("bachelor thesis", "BSc"),
    thesis("thesis", "Diplom"),
  ),
);
