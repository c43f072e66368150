import {
  addressesLast,
  alternativeIdentifier,
  harvestedIdentifier,
  identifiersInCitation,
  isCitation,
  standardNumber,
  withoutResolver,
} from "../../../extraction/catalogues/fields/identifiers.ts";
import { namesInHouseForm } from "../../../extraction/catalogues/fields/names.ts";
import type { ForeignRecord } from "../../../extraction/exchange/oai-page.ts";
import { houseForm } from "../../../extraction/values/house-form.ts";
import { type Extraction, SINGLE_FIELDS, statedValue, type Value } from "../../../extraction/values/model.ts";
import { type Qualifiers, qualifiersOf } from "../../../extraction/values/qualifiers.ts";
import { tidy, tidyProse } from "../../../extraction/values/text.ts";
import { languageTag } from "../../../extraction/values/vocabularies/languages.ts";
import { licenceOf } from "../../../extraction/values/vocabularies/licences.ts";
import { workTypeOf } from "../../../extraction/values/vocabularies/types.ts";
import { EMBARGO_END, isAccessTerm } from "../access-rights.ts";
import type { Text } from "../work.ts";

/** A value, and the field that it goes to. */
type Said = [field: string, text: string | undefined, qualifiers?: Qualifiers];

interface Elements {
  all(element: string): Text[];
  texts(element: string): string[];
  /** Another Recto wrote it, so its values are in house form and in order already. */
  isInHouseForm: boolean;
}

function elementsOf({ identifier, elements, languages }: ForeignRecord): Elements {
  // Its first identifier is the address of its record, which ends as its OAI identifier does.
  const id = /^oai:[^:]+:([\dA-Z]{26})$/.exec(identifier)?.[1];
  const isInHouseForm = id !== undefined && (elements.identifier?.[0]?.endsWith(`/records/${id}`) ?? false);
  const prose = isInHouseForm ? (text: string): string => text : tidyProse;
  const all = (element: string): Text[] =>
    (elements[element] ?? [])
      .map((text, at) => ({
        text: element === "description" ? prose(text) : tidy(text),
        language: languageTag(languages?.[element]?.[at] ?? ""),
      }))
      .filter(({ text }) => text !== "");
  return { all, texts: (element) => all(element).map(({ text }) => text), isInHouseForm };
}

function titlesOf({ all }: Elements): Said[] {
  const [title, ...others] = all("title");
  if (!title) return [];
  return [
    ["title", title.text, { language: title.language }],
    ...others
      .filter(({ text }) => text !== title.text)
      .map(({ text, language }): Said => ["alternative", text, { language }]),
  ];
}

const REMARKS = { Degree: "degree", Edition: "edition", Note: "note" };
/** DSpace's log of a deposit, with the address of whoever made it. */
const PROVENANCE = /No\. of bitstreams: \d/;

function descriptionsOf({ all, isInHouseForm }: Elements): Said[] {
  const remarks: Said[] = [];
  const rest: Text[] = [];
  for (const description of all("description")) {
    const [, label, text] = /^(Degree|Edition|Note): (.+)$/.exec(description.text) ?? [];
    if (label) remarks.push([REMARKS[label as keyof typeof REMARKS], text]);
    else if (!PROVENANCE.test(description.text)) rest.push(description);
  }
  const abstract = isInHouseForm ? rest[0] : mainAbstractOf(rest, all("title")[0]?.language);
  if (!abstract) return remarks;
  const others = rest
    .filter(({ text }) => text !== abstract.text)
    .map(({ text, language }): Said =>
      isInHouseForm || (language && language !== abstract.language)
        ? ["otherAbstract", text, { language }]
        : ["note", tidy(text)],
    );
  return [["abstract", abstract.text, { language: abstract.language }], ...others, ...remarks];
}

/** The longest, of those in the title's language if there are any. */
function mainAbstractOf(descriptions: Text[], titleLanguage: string | undefined): Text | undefined {
  const longestFirst = descriptions.toSorted((a, b) => b.text.length - a.text.length);
  return longestFirst.find(({ language }) => language && language === titleLanguage) ?? longestFirst[0];
}

function datesOf({ texts }: Elements): Said[] {
  const embargoEnds = [...texts("date"), ...texts("rights")]
    .filter((text) => text.startsWith(EMBARGO_END))
    .map((text) => text.slice(EMBARGO_END.length));
  // DSpace lists the times of deposit among the dates, and the date of issue without a time.
  const doubt = (text: string): number => (/T\d/.test(text) ? 1 : embargoEnds.includes(text) ? 2 : 0);
  return texts("date")
    .filter((text) => !/^info:eu-repo\/|embargo/i.test(text))
    .toSorted((a, b) => doubt(a) - doubt(b))
    .map((text) => ["date", houseForm("date", text)]);
}

/** Terms for a version or for peer review, which stand among the types. */
const NO_TYPE = /^info:eu-repo\/|purl\.org\/coar\/|^(?:non[ -]?)?peer[ -]?reviewed$|^\w+Version$/i;
const BROAD_TYPES = ["thesis", "report", "conference object"];

/** Of several words for its type, the one that says most. */
function typeOf({ texts }: Elements): string | undefined {
  const worth = (text: string): number => {
    const code = workTypeOf(text)?.code;
    if (code === undefined) return 1;
    return code === "text" || code === "other" ? 0 : BROAD_TYPES.includes(code) ? 2 : 3;
  };
  const [best] = texts("type")
    .filter((text) => workTypeOf(text) ?? !NO_TYPE.test(text))
    .toSorted((a, b) => worth(b) - worth(a));
  return best && houseForm("type", best);
}

function identifiersOf(item: Elements): Said[] {
  const { texts, isInHouseForm } = item;
  const given = texts("identifier");
  const citations = isInHouseForm ? [] : given.filter((text) => isCitation(text, texts("title")[0]));
  const isArticle = workTypeOf(typeOf(item) ?? "")?.family === "article";
  const identifiers = [
    ...given
      .filter((text) => !citations.includes(text))
      .map((text) => (isInHouseForm ? (withoutResolver(text) ?? text) : harvestedIdentifier(text, isArticle))),
    ...citations.flatMap(identifiersInCitation),
    ...texts("relation").flatMap((text) => alternativeIdentifier(text) ?? []),
    ...texts("source").flatMap((text) => standardNumber(text, true) ?? []),
  ];
  return [
    ...addressesLast(identifiers).map((text): Said => ["identifier", text]),
    ...citations.map((text): Said => ["note", text]),
  ];
}

const PART = String.raw`((?:(?!, (?:no|pp?)\. ).)+)`;
/** "Title, vol. 3, no. 2, pp. 10-20", of which any part may be missing. A comma is put before it to match. */
const HOST = new RegExp(String.raw`^(?:, (.+?))??(?:, vol\. ${PART})?(?:, no\. ${PART})?(?:, pp?\. (.+))?$`);
/** That of Open Journal Systems: "Title; Vol. 3 No. 2 (2020); 10-20". */
const JOURNAL_HOST = /^([^;]+); Vol\.? (\w+),?(?: No\.? ([\w-]+))? \(\d{4}\)[^;]*(?:; ([\w–-]+))?$/;
/** A longer text is no journal's title, and the patterns above would take long over it. */
const LONGEST_HOST = 1000;

function hostsOf({ texts, isInHouseForm }: Elements): Said[] {
  const [first, ...others] = texts("source").filter((text) => !standardNumber(text, true));
  if (first === undefined) return [];
  const parts = first.length > LONGEST_HOST ? undefined : (JOURNAL_HOST.exec(first) ?? HOST.exec(`, ${first}`));
  // In another catalogue's wording, "pp. 1-9, 2004" has more than pages after its label. Then the text stays whole.
  const isParted = parts && (isInHouseForm || parts.slice(2).every((part) => !/[ ,;]|\.$/.test(part ?? "")));
  const [, title, volume, issue, pages] = isParted ? parts : [first, first];
  return [
    ["source", title],
    ["volume", volume],
    ["issue", issue],
    ["pages", pages],
    ...others.map((text): Said => ["source", text]),
  ];
}

function relationOf(text: string): Said[] {
  const [, label, first, second] = /^(Series|Number in the series|Grant): (.+?)(?: ; (.+))?$/.exec(text) ?? [];
  const [, funder, grant] = /^info:eu-repo\/grantAgreement\/([^/]+)\/[^/]*\/([^/]+)/.exec(text) ?? [];
  const funded = (number: string | undefined, giver: string | undefined): Said[] => [
    ["grant", number, { funder: giver }],
    ["funder", giver],
  ];
  if (grant) return funded(grant.replace(/%2F/gi, "/"), funder);
  if (label === "Grant") return funded(first, second);
  if (label === "Series")
    return [
      ["series", first],
      ["seriesNumber", second],
    ];
  if (label) return [["seriesNumber", first]];
  return alternativeIdentifier(text) ? [] : [["relation", text]];
}

const ACCESS_IN_WORDS = /^(?:open|closed|restricted|embargoed|metadata only) ?access$/i;

/** Who may have the other repository's copy is left out: it is not true of this library, nor of the work. */
function rightsOf({ texts, isInHouseForm }: Elements): Said[] {
  const statements = texts("rights").filter(
    (text) => !isAccessTerm(text) && (isInHouseForm || !ACCESS_IN_WORDS.test(text)),
  );
  const named = statements.filter((text) => licenceOf(text));
  const licence = licenceOf(named.findLast((text) => /^https?:/.test(text)) ?? (isInHouseForm ? "" : (named[0] ?? "")));
  const isLicence = (text: string): boolean =>
    licence !== undefined && (isInHouseForm ? text === licence.url : licenceOf(text) === licence);
  return [
    ["licence", licence?.code],
    ...statements.filter((text) => !isLicence(text)).map((text): Said => ["rights", text]),
  ];
}

function extentOf({ texts, isInHouseForm }: Elements): string | undefined {
  const isExtent = (text: string): boolean =>
    isInHouseForm ? !/^[a-z]+\/[\w.+-]+$/.test(text) : /\d ?(?:pp?|pages?|leaves)\b/i.test(text);
  return texts("format").find(isExtent);
}

function saidBy(item: Elements): Said[] {
  const { all, texts, isInHouseForm } = item;
  const relations = texts("relation").flatMap(relationOf);
  const funders = relations.filter(([field]) => field === "funder").map(([, text]) => text);
  const creators = texts("creator");
  const contributors = texts("contributor").filter((text) => !funders.includes(text));
  const names = (field: string, given: string[]): Said[] =>
    (isInHouseForm ? given : namesInHouseForm(given, [...creators, ...contributors])).map((text) => [field, text]);
  return [
    ...titlesOf(item),
    ...names("creator", creators),
    ...names("contributor", contributors),
    ...all("subject").map(({ text, language }): Said => ["subject", text, { language }]),
    ["publisher", texts("publisher")[0]],
    ...datesOf(item),
    ["type", typeOf(item)],
    ...descriptionsOf(item),
    ...identifiersOf(item),
    ...hostsOf(item),
    ...texts("language").map((text): Said => ["language", languageTag(text) ?? text]),
    ...relations,
    ...texts("coverage").map((text): Said => ["coverage", text]),
    ...rightsOf(item),
    ["extent", extentOf(item)],
  ];
}

/** Another catalogue's record. Its wording is kept; names, dates, identifiers and choices get house form. */
export function readDublinCore(record: ForeignRecord): Extraction {
  const values: Record<string, Value[]> = {};
  const seen = new Set<string>();
  for (const [field, text, qualifiers = {}] of saidBy(elementsOf(record))) {
    // Two funders may have one number for a grant.
    const key = SINGLE_FIELDS.has(field) ? field : `${field} ${text} ${qualifiers.funder}`;
    if (!text || seen.has(key)) continue;
    seen.add(key);
    values[field] ??= [];
    values[field].push({ ...statedValue(text, "harvested"), ...qualifiersOf(qualifiers) });
  }
  return {
    values,
    alternatives: {},
    confidence: values.title ? 1 : 0,
    doubts: values.title ? [] : [{ code: "harvest-untitled" }],
  };
}
