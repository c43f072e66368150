import { InputError } from "../../input-error.ts";
import { buildEntry, type EntryBuilder } from "../entry.ts";
import type { CatalogueReader, CatalogueRequest } from "../model.ts";
import type { StatedName } from "../names.ts";
import { tableOf } from "../table-of.ts";
import { linesOf, LONGEST_ENTRY, tooLong } from "../text.ts";
import { type Part, Reference } from "./reference.ts";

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

const PARTS = tableOf<Part>({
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
const ABBREVIATIONS = ["JO", "JA", "J1", "J2"];

interface RisEntry {
  line: number;
  tags: [tag: string, text: string][];
}

/** A mail program or a word processor may have changed the spaces and the hyphen. */
const TAGGED = /^([A-Z][A-Z\d])(?:\s{2}[-–]|\s[-–](?=\s|$))\s?(.*)$/s;

async function* risEntries(request: CatalogueRequest): AsyncIterable<RisEntry> {
  let entry: RisEntry | undefined;
  let [line, length] = [0, 0];
  for await (const lines of linesOf(request)) {
    for (const whole of lines) {
      line++;
      const [, tag, text = ""] = TAGGED.exec(whole.trimStart()) ?? [];
      const last = entry?.tags.at(-1);
      // An entry whose ER is missing ends where the next begins.
      if (entry && (tag === "ER" || (tag === "TY" && entry.tags.some(([one]) => one === "TY")))) {
        yield entry;
        [entry, length] = [undefined, 0];
      }
      if (tag && tag !== "ER") (entry ??= { line, tags: [] }).tags.push([tag, text]);
      else if (!tag && last && LISTS.has(last[0])) entry!.tags.push([last[0], whole]);
      else if (!tag && last) last[1] += `\n${whole}`;
      length += entry ? whole.length : 0;
    }
    if (entry && length > LONGEST_ENTRY) throw tooLong(entry.line);
  }
  if (entry) yield entry;
}

/** EndNote ends the name of a body with a comma, and doubles any comma inside it. */
function nameOf(text: string): StatedName {
  if (/^[^,]*,$|,,/.test(text)) return { text: text.replace(/,$/, "").replaceAll(",,", ","), kind: "body" };
  return { text: text.replace(/,(?=\S)/g, ", ").replace(/[ ,]+$/, "") };
}

function roleOf(tag: string, { family, isOwn }: Reference): string | undefined {
  if (tag === "AU" || tag === "A1") return "author";
  if (tag === "ED") return "editor";
  if (tag === "A4") return family === "paper" && !isOwn ? "contributor" : "translator";
  if (tag === "A3") return family === "thesis" ? "advisor" : family === "book" ? "editor" : undefined;
  // In a report, A2 is the editor of its series. So it is in a book, but for one that has no other names.
  return tag === "A2" && family !== "report" && family !== "book" ? "editor" : undefined;
}

/** "1996/05/12/spring", in which any part may be empty. EndNote has the year in PY, and "May 12" in DA. */
function dateOf(text: string, year: string): string {
  const [, figures] = /^(\d{4}(?:\/\d{0,2}){2})(?:\/.*)?$/.exec(text) ?? [];
  if (figures) return figures.replace(/\/\/.*|\/$/, "").replaceAll("/", "-");
  return /\d{4}/.test(text) || !/^\p{L}/u.test(text) ? text.replace(/\/+$/, "") : `${text} ${year}`;
}

/** The meanings that depend on the kind of work, and on the other tags. */
function partsIn(reference: Reference, first: (...tags: string[]) => string): Partial<Record<string, Part>> {
  const { family, isHosted, isOwn } = reference;
  const isWhole = family === "book" || family === "report";
  const within: Part = family === "thesis" ? "department" : isWhole && !first("T3") ? "series" : "source";
  const abbreviation = first("T2", "JF") ? undefined : ABBREVIATIONS.find((tag) => first(tag));
  return {
    T2: within,
    BT: first("TI", "T1") ? "source" : "title",
    M1: family === "article" ? "issue" : isWhole || isOwn ? "seriesNumber" : undefined,
    // In EndNote's articles it is the day of publication online.
    ET: family === "article" && !isOwn ? undefined : "edition",
    C3: family === "paper" ? "source" : undefined,
    AD: isOwn ? "affiliation" : undefined,
    ...(abbreviation && isHosted && { [abbreviation]: "source" }),
  };
}

function describe(entry: EntryBuilder, given: RisEntry["tags"]): void {
  const tags = given.map(([tag, text]) => [tag, text.trim()] as const).filter(([, text]) => text !== "");
  const all = (...wanted: string[]): string[] => tags.filter(([tag]) => wanted.includes(tag)).map(([, text]) => text);
  const first = (...wanted: string[]): string => all(...wanted)[0] ?? "";
  if (!given.some(([tag]) => tag === "TY"))
    throw new InputError("BAD_ENTRY", 'It has no line "TY  - " to give its type.');
  if (tags.every(([tag]) => tag === "TY")) return;
  const type = first("TY").toUpperCase();
  // Some databases put the DOI where the kind of work belongs.
  const hasDoiAsGenre = /\b10\.\d{4,9}\//.test(first("M3"));
  const genre = hasDoiAsGenre ? undefined : first("M3");
  const reference = new Reference(entry, { type: TYPES.get(type), genre, from: "M3", addresses: all("UR") });
  if (!TYPES.has(type) && type !== "GEN") entry.leave("TY", type);
  entry.localId = first("ID", "AN") ? `ris:${first("ID", "AN")}` : undefined;

  const year = /\d{4}/.exec(first("PY", "Y1"))?.[0] ?? "";
  for (const tag of DATES) {
    for (const date of all(tag).map((text) => dateOf(text, year))) {
      // Some databases have the day of the export in DA.
      reference.add(date.includes(year) ? "date" : undefined, date, tag);
    }
  }
  const isCount = !first("EP") && /^\d+$/.test(first("SP")) && ["book", "thesis"].includes(reference.family);
  const pages = [...new Set([first("SP"), first("EP")])].filter(Boolean).join("-");
  reference.add(isCount && !reference.isOwn ? "page count" : "pages", pages, "SP");

  const parts = { ...partsIn(reference, first), ...(hasDoiAsGenre && { M3: "doi" as const }) } as Partial<
    Record<string, Part>
  >;
  const hasOnlyEditors = reference.family === "book" && !first("AU", "A1", "A3", "ED");
  for (const [tag, text] of tags) {
    const isRead =
      ["TY", "ID", "SP", "EP", ...DATES].includes(tag) ||
      (tag === "M3" && text === genre) ||
      (tag === "SN" && text === first("M1"));
    const role =
      (tag === "A2" && hasOnlyEditors) || (tag === "AU" && type === "EDBOOK") ? "editor" : roleOf(tag, reference);
    if (role) entry.addName(role === "author" ? "creator" : "contributor", { ...nameOf(text), role }, tag);
    else if (tag === "L1" || (/^L[24]$/.test(tag) && !/^https?:/i.test(text))) entry.files.push({ location: text });
    else if (tag === "KW" && !reference.isOwn) for (const one of text.split(";")) reference.add("subject", one, tag);
    else if (tag === "UR") for (const one of text.split(/;\s*(?=https?:)/)) reference.add("url", one, tag);
    else if (!isRead) reference.add(tag in parts ? parts[tag] : PARTS.get(tag), text, tag);
  }
}

export const readRis: CatalogueReader = async function* (request) {
  let number = 0;
  for await (const { line, tags } of risEntries(request)) {
    yield buildEntry({ number: ++number, line }, (entry) => describe(entry, tags));
  }
};
