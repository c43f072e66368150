import { isPlainObject } from "es-toolkit";
import { InputError, messageOf } from "../../input-error.ts";
import { buildEntry, type EntryBuilder } from "../entry.ts";
import type { StatedName } from "../fields/names.ts";
import type { CatalogueReader } from "../model.ts";
import { tableOf } from "../table-of.ts";
import { jsonItems } from "./json-items.ts";
import { isOfSeries, keywordsIn, type ReferencePart, Reference } from "./reference.ts";

/** Any other type is its own word. Crossref writes its own types among them. */
const TYPES = tableOf<string>({
  "journal article": "article-journal journal-article",
  "magazine article": "article-magazine",
  "newspaper article": "article-newspaper",
  preprint: "article posted-content",
  "conference paper": "paper-conference proceedings-article",
  "book part": "chapter entry entry-dictionary entry-encyclopedia",
  book: "monograph edited-book",
  "book review": "review-book",
  lecture: "speech",
  video: "motion_picture broadcast",
  sound: "song",
  image: "graphic figure",
  "musical notation": "musical_score",
  letter: "personal_communication",
  website: "webpage post post-weblog",
});

const PARTS = tableOf<ReferencePart>({
  title: "title",
  alternative: "original-title",
  abstract: "abstract",
  source: "container-title",
  issuer: "publisher",
  department: "division",
  edition: "edition",
  series: "collection-title",
  seriesNumber: "collection-number",
  volume: "volume",
  issue: "issue",
  pages: "page",
  "page count": "number-of-pages",
  report: "number",
  doi: "DOI",
  "standard numbers": "ISBN ISSN",
  url: "URL",
  language: "language",
  licence: "license rights",
  subject: "categories subject",
  extra: "note",
  annotation: "annote",
});

const ROLES = new Set(["author", "editor", "translator", "illustrator", "compiler", "contributor"]);
const READ_FIRST = new Set(["id", "type", "genre", "issued"]);
const ZOTERO_ITEM = /^(?:https?:\/\/zotero\.org\/\S+\/items|\d+)\/([A-Z\d]{8})$/;

type Json = Partial<Record<string, unknown>>;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const plain = (value: unknown): string => (typeof value === "string" || typeof value === "number" ? String(value) : "");

function nameOf(name: unknown): StatedName {
  if (!isPlainObject(name)) return { text: plain(name) };
  const joined = (first: string, second: string): string =>
    `${plain(name[first])} ${plain(name[second])}`.replace(/(?<=^\p{Ll}+['’-]) /u, "");
  const family = joined("non-dropping-particle", "family");
  const given = joined("given", "dropping-particle");
  const affiliations = listOf(name.affiliation).map((one) => plain(isPlainObject(one) ? one.name : one));
  const whole = plain(name.literal ?? name.name);
  if (whole || name.isInstitution) return { text: whole || family, kind: "body" };
  // With one part alone, it is as likely a body's name.
  if (!given.trim() || !family.trim()) return { text: family + given, isInHouseForm: true };
  return { family, given, suffix: plain(name.suffix), orcid: plain(name.ORCID), affiliations };
}

function dateOf(date: unknown): string {
  if (!isPlainObject(date)) return plain(date);
  // CSL numbers the seasons as months past the twelfth.
  const iso = (parts: unknown): string => {
    const [year = "", month = "", day = ""] = listOf(parts).map(plain);
    const rest = Number(month) > 12 ? [] : [month, day].filter(Boolean).map((part) => part.padStart(2, "0"));
    return year && [year.padStart(4, "0"), ...rest].join("-");
  };
  const parts = listOf(date["date-parts"]);
  return (Array.isArray(parts[0]) ? parts : [parts]).map(iso).join("/") || plain(date.raw ?? date.literal);
}

/** A value of any shape, as a person would read it. */
function wordsOf(value: unknown): string {
  if (!isPlainObject(value)) return typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  if ("date-parts" in value || "raw" in value) return dateOf(value);
  return "family" in value
    ? [value.family, value.given].map(plain).filter(Boolean).join(", ")
    : plain(value.literal) || JSON.stringify(value);
}

function describe(entry: EntryBuilder, item: Json): void {
  const id = plain(item.id ?? item["citation-key"]);
  const type = plain(item.type);
  const zoteroKey = ZOTERO_ITEM.exec(id)?.[1];
  if (zoteroKey) entry.keys.push(`zotero:${zoteroKey}`);
  const reference = new Reference(entry, {
    type: type === "document" || type === "" ? undefined : (TYPES.get(type) ?? type.replaceAll("_", " ")),
    genre: plain(item.genre),
    from: "genre",
    addresses: [plain(item.URL)],
  });
  reference.identify("csl", id, "id");
  entry.add("date", dateOf(item.issued), "issued");
  const isSeriesNumber = item["collection-title"] && !item["collection-number"] && isOfSeries(plain(item.number));
  for (const [name, values] of Object.entries(item).filter(([one]) => !READ_FIRST.has(one))) {
    for (const value of listOf(values)) {
      if (ROLES.has(name))
        entry.addName(name === "author" ? "creator" : "contributor", { ...nameOf(value), role: name }, name);
      else if (name === "number" && isSeriesNumber) entry.add("seriesNumber", plain(value), name);
      else if (name === "keyword") addKeywords(entry, plain(value), listOf(item.categories).map(plain));
      else reference.add(plain(value) ? PARTS.get(name) : undefined, wordsOf(value), name);
    }
  }
}

/** A subject's own commas cannot be told from those between keywords, so a list of the same is preferred. */
function addKeywords(entry: EntryBuilder, keywords: string, categories: string[]): void {
  if (keywords === categories.join(", ")) return;
  for (const keyword of keywordsIn(keywords)) entry.add("subject", keyword, "keyword");
}

function itemIn(text: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError("BAD_ENTRY", `It is not valid JSON: ${messageOf(error)}`);
  }
}

export const readCsl: CatalogueReader = async function* (request) {
  let number = 0;
  for await (const { line, text } of jsonItems(request)) {
    yield buildEntry({ number: ++number, line }, (entry) => describe(entry, itemIn(text)));
  }
};
