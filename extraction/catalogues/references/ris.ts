import { InputError } from "../../input-error.ts";
import { groupBy } from "../../lists.ts";
import { fold } from "../../values/text.ts";
import { buildEntry, type EntryBuilder } from "../entry.ts";
import type { StatedName } from "../fields/names.ts";
import type { CatalogueReader, CatalogueRequest } from "../model.ts";
import { tableOf } from "../table-of.ts";
import { linesOf, LONGEST_ENTRY, tooLong } from "../text.ts";
import { type ReferencePart, Reference } from "./reference.ts";
import type { Tagged, TaggedEntry } from "./tagged.ts";

// What a tag means depends on the type. These are the meanings that EndNote, Zotero and the databases share.

const TYPES = tableOf<string>({
  "journal article": "JOUR EJOUR ABST INPR",
  "magazine article": "MGZN",
  "newspaper article": "NEWS",
  journal: "JFULL",
  book: "BOOK EBOOK EDBOOK CLSWK SER",
  "book part": "CHAP ECHAP ENCYC DICT",
  "conference paper": "CONF CPAPER",
  thesis: "THES",
  report: "RPRT GOVDOC",
  standard: "STAND",
  manuscript: "UNPB UNPD MANSCPT",
  dataset: "DATA DBASE AGGR",
  software: "COMP",
  patent: "PAT",
  map: "MAP",
  video: "VIDEO MPCT ADVS",
  sound: "SOUND",
  "musical notation": "MUSIC",
  image: "ART FIGURE CHART",
  lecture: "SLIDE",
  letter: "PCOMM",
  website: "ELEC WEB BLOG",
});

const PARTS = tableOf<ReferencePart>({
  title: "TI T1 CT",
  alternative: "TT",
  abstract: "AB N2",
  source: "JF",
  series: "T3",
  seriesNumber: "SV",
  issuer: "PB",
  edition: "ET",
  volume: "VL",
  issue: "IS CP",
  "standard numbers": "SN",
  doi: "DO DI",
  url: "UR",
  language: "LA",
  subject: "KW",
  licence: "CR",
  annotation: "N1",
});

/** EndNote writes the further values of these on lines without a tag. Those of any other tag go on with its text. */
const LISTS = new Set("KW UR L1 L2 L4 SN AD AU A1 A2 A3 A4 ED".split(" "));
/** The most exact first. */
const DATES = ["DA", "Y1", "PY"];
/** Some databases put it in M3, where the kind of work belongs. */
const HAS_DOI = /\b10\.\d{4,9}\//;
const READ_FIRST = new Set(["TY", "ID", "M3", "SP", "EP", ...DATES]);
const ABBREVIATIONS = ["JO", "JA", "J1", "J2"];

/** A mail program or a word processor may have changed the spaces and the hyphen. */
const TAGGED = /^([A-Z][A-Z\d])\s{2}[-–]\s?(.*)$/s;
/** In a file that keeps to two spaces, a line such as "UK - based" is part of a text. */
const NARROWLY_TAGGED = /^([A-Z][A-Z\d])\s{1,2}[-–](?:\s(.*))?$/s;

async function* risEntries(request: CatalogueRequest): AsyncIterable<TaggedEntry> {
  let entry: TaggedEntry | undefined;
  let line = 0;
  let length = 0;
  let isNarrow = false;
  for await (const lines of linesOf(request)) {
    for (const whole of lines) {
      line++;
      const start = whole.trimStart();
      isNarrow ||= /^TY\s[-–]/.test(start);
      const mayBeNarrow = isNarrow || start.startsWith("ER");
      const [, tag, text = ""] = TAGGED.exec(start) ?? (mayBeNarrow ? NARROWLY_TAGGED.exec(start) : null) ?? [];
      const last = entry?.tags.at(-1);
      // An entry whose ER is missing ends where the next begins.
      if (entry && (tag === "ER" || (tag === "TY" && entry.tags.some(([one]) => one === "TY")))) {
        yield entry;
        entry = undefined;
        length = 0;
      }
      if (tag && tag !== "ER") {
        entry ??= { line, tags: [] };
        entry.tags.push([tag, text]);
      } else if (!tag && entry && last && LISTS.has(last[0])) entry.tags.push([last[0], whole]);
      else if (!tag && last) last[1] += `\n${whole}`;
      length += entry ? whole.length : 0;
    }
    if (entry && length > LONGEST_ENTRY) throw tooLong(entry.line);
  }
  if (entry) yield entry;
}

/** The tags of an entry that have a text. */
interface Tags {
  list: Tagged;
  all(tag: string): string[];
  /** The text of the first of these that it has, or else an empty one. */
  first(...tags: string[]): string;
}

function tagsOf(given: Tagged): Tags {
  const list = given
    .map(([tag, text]): [string, string] => [tag === "M3" && HAS_DOI.test(text) ? "DO" : tag, text.trim()])
    .filter(([, text]) => text !== "");
  const byTag = groupBy(list, ([tag]) => tag);
  const all = (tag: string): string[] => byTag.get(tag)?.map(([, text]) => text) ?? [];
  return { list, all, first: (...tags) => tags.map((tag) => byTag.get(tag)?.[0]?.[1]).find(Boolean) ?? "" };
}

/** EndNote ends the name of a body with a comma, and doubles any comma inside it. */
function nameOf(text: string): StatedName {
  if (/^[^,]*,$|,,/.test(text)) return { text: text.replace(/,$/, "").replaceAll(",,", ","), kind: "body" };
  return { text: text.replace(/,(?=\S)/g, ", ").replace(/[ ,]+$/, "") };
}

function roleOf(tag: string, { family, isOwn }: Reference, { first }: Tags): string | undefined {
  if (tag === "AU" || tag === "A1") return first("TY") === "EDBOOK" ? "editor" : "author";
  if (tag === "ED") return "editor";
  if (tag === "A4") return family === "paper" && !isOwn ? "contributor" : "translator";
  if (tag === "A3") return family === "thesis" ? "advisor" : family === "book" ? "editor" : undefined;
  // In a report, A2 is the editor of its series. So it is in a book, but for one that has no other names.
  if (tag !== "A2" || family === "report") return undefined;
  return family === "book" && first("AU", "A1", "A3", "ED") ? undefined : "editor";
}

/** "1996/05/12/spring", in which any part may be empty. EndNote has the year in PY, and "May 12" in DA. */
function dateOf(text: string, year: string): string {
  const [, figures] = /^(\d{4}(?:\/\d{0,2}){2})(?:\/.*)?$/.exec(text) ?? [];
  if (figures) return figures.replace(/\/\/.*|\/$/, "").replaceAll("/", "-");
  return /\d{4}/.test(text) || !/^\p{L}/u.test(text) ? text.replace(/\/+$/, "") : `${text} ${year}`;
}

/** Its letters stand in the other, in that order: "J. Coast. Res." and "JCR" for "Journal of Coastal Research". */
function abbreviates(short: string, full: string): boolean {
  const letters = fold(full);
  let at = 0;
  for (const letter of fold(short)) {
    const found = letters.indexOf(letter, at);
    if (found < 0) return false;
    at = found + 1;
  }
  return true;
}

/** The meanings that depend on the kind of work, and on the other tags. */
function partsIn(reference: Reference, { first }: Tags): Partial<Record<string, ReferencePart>> {
  const { family, isHosted, isOwn } = reference;
  const isWhole = family === "book" || family === "report";
  const within: ReferencePart = family === "thesis" ? "department" : isWhole && !first("T3") ? "series" : "source";
  const abbreviation = first("T2", "JF") ? undefined : ABBREVIATIONS.find((tag) => first(tag));
  // Some publishers have the journal in JO, and the title of a special issue in T2.
  const isJournalInJo =
    family === "article" && !first("JF", "J2") && first("JO") && !abbreviates(first("JO"), first("T2"));
  return {
    T2: isJournalInJo ? undefined : within,
    JO: isJournalInJo ? "source" : undefined,
    BT: first("TI", "T1") ? "source" : "title",
    M1: family === "article" ? "issue" : isWhole || isOwn ? "seriesNumber" : undefined,
    // In EndNote's articles it is the day of publication online.
    ET: family === "article" && !isOwn ? undefined : "edition",
    C3: family === "paper" ? "source" : undefined,
    AD: isOwn ? "affiliation" : undefined,
    ...(abbreviation && isHosted && { [abbreviation]: "source" }),
  };
}

/** "Quill AB", as medical databases write a name. Two capitals may as well end that of a company. */
const BARE_INITIALS = /^[^,]*\p{Ll} \p{Lu}{1,2}$/u;

function addNames(reference: Reference, tags: Tags): void {
  const named = tags.list.flatMap(([tag, text]) => (roleOf(tag, reference, tags) ? [{ tag, text }] : []));
  const isMedical = named.filter(({ text }) => BARE_INITIALS.test(text)).length > 1;
  for (const { tag, text } of named) {
    const role = roleOf(tag, reference, tags);
    const isPerson = BARE_INITIALS.test(text) && (isMedical || / .$/.test(text));
    const name: StatedName = isPerson ? { text, kind: "person" } : nameOf(text);
    reference.entry.addName(role === "author" ? "creator" : "contributor", { ...name, role }, tag);
  }
}

function addDates(reference: Reference, tags: Tags): void {
  const year = /\d{4}/.exec(tags.first("PY", "Y1"))?.[0] ?? "";
  for (const tag of DATES) {
    for (const date of tags.all(tag).map((text) => dateOf(text, year))) {
      // Some databases have the day of the export in DA.
      reference.add(date.includes(year) ? "date" : undefined, date, tag);
    }
  }
}

function addPages(reference: Reference, tags: Tags): void {
  const first = tags.first("SP");
  const last = tags.first("EP");
  reference.add("pages", [...new Set([first, last])].filter(Boolean).join("-"), "SP");
}

function addOthers(reference: Reference, tags: Tags): void {
  const parts = partsIn(reference, tags);
  for (const [tag, text] of tags.list) {
    if (READ_FIRST.has(tag) || roleOf(tag, reference, tags)) continue;
    // A report that has no number of its own is cited by that in its series.
    if (tag === "SN" && text === tags.first("M1")) continue;
    if (tag === "L1" || (/^L[24]$/.test(tag) && !/^https?:/i.test(text))) {
      // EndNote counts from a folder of its library.
      reference.entry.files.push({ location: text.replace(/^internal-pdf:\/\//, "") });
    } else if (PARTS.get(tag) === "abstract" && !reference.isOwn) {
      reference.add("abstract", text.replace(/^Abstract\n/i, ""), tag);
    } else {
      const texts = tag === "KW" && !reference.isOwn ? text.split(";") : [text];
      for (const one of texts) reference.add(tag in parts ? parts[tag] : PARTS.get(tag), one, tag);
    }
  }
}

/** The formats that are RIS under other tags are read by this too. */
export function describeRis(entry: EntryBuilder, given: Tagged): void {
  if (!given.some(([tag]) => tag === "TY"))
    throw new InputError("BAD_ENTRY", 'It has no line "TY  - " to give its type.');
  const tags = tagsOf(given);
  if (tags.list.every(([tag]) => tag === "TY")) return;
  const type = tags.first("TY").toUpperCase();
  const [genre, ...otherGenres] = tags.all("M3");
  const reference = new Reference(entry, {
    type: TYPES.get(type),
    genre,
    from: "M3",
    addresses: tags.all("UR"),
    journal: tags.first("JF", "T2", "JO"),
  });
  if (!TYPES.has(type) && type !== "GEN") entry.leave("TY", type);
  for (const other of otherGenres) entry.leave("M3", other);
  const idTag = tags.first("ID") ? "ID" : "AN";
  reference.identify("ris", tags.first(idTag), idTag);
  for (const add of [addNames, addDates, addPages, addOthers]) add(reference, tags);
}

export const readRis: CatalogueReader = async function* (request) {
  let number = 0;
  for await (const { line, tags } of risEntries(request)) {
    yield buildEntry({ number: ++number, line }, (entry) => describeRis(entry, tags));
  }
};
