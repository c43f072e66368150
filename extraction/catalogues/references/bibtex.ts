import { groupBy } from "../../lists.ts";
import { monthNumber } from "../../values/dates/dates.ts";
import { buildEntry, type EntryBuilder, failedEntry } from "../entry.ts";
import type { CatalogueReader, CatalogueRequest } from "../model.ts";
import { tableOf } from "../table-of.ts";
import { linesOf } from "../text.ts";
import { bibtexFiles } from "./bibtex-files.ts";
import { bibtexNames } from "./bibtex-names.ts";
import { bibtexEntries, type BibtexEntry } from "./bibtex-syntax.ts";
import { splitOutsideBraces, textOfLatex } from "./latex.ts";
import { isOfSeries, type ReferencePart, Reference } from "./reference.ts";

const TYPES = tableOf<string>({
  "journal article": "article",
  book: "book mvbook collection mvcollection reference mvreference booklet",
  "book part": "inbook incollection inreference bookinbook suppbook suppcollection",
  "conference paper": "inproceedings conference",
  "conference proceedings": "proceedings mvproceedings",
  "doctoral thesis": "phdthesis",
  "master thesis": "mastersthesis masterthesis",
  thesis: "thesis",
  // Reference managers write every kind of report as a `techreport`.
  report: "techreport report",
  "technical documentation": "manual",
  manuscript: "unpublished",
  website: "online electronic www webpage",
  sound: "audio music",
  video: "video movie",
  image: "image artwork",
});

/** Biblatex's keys for the `type` field. */
const GENRES = tableOf<string>({
  "doctoral thesis": "phdthesis",
  "master thesis": "mathesis mastersthesis",
  "bachelor thesis": "bathesis",
  "technical report": "techreport",
  "research report": "resreport",
});

const PARTS = tableOf<ReferencePart>({
  abstract: "abstract",
  alternative: "origtitle",
  source: "journal journaltitle eventtitle",
  publisher: "publisher",
  institution: "school",
  department: "department",
  edition: "edition",
  series: "series",
  volume: "volume",
  issue: "issue",
  pages: "pages",
  "page count": "pagetotal numpages",
  language: "language",
  licence: "copyright rights license licence",
  "standard numbers": "isbn issn eissn",
  report: "isrn reportnumber",
  doi: "doi",
  url: "url",
  extra: "note",
  note: "addendum",
  annotation: "annote annotation",
});

const ROLES = tableOf<string>({
  author: "author",
  editor: "editor",
  translator: "translator",
  advisor: "advisor supervisor",
});
const EPRINTS = tableOf<ReferencePart>({ arxiv: "arxiv", handle: "hdl" });
const MACRO = /^\s*\\([a-z]+)\s*$/;
/** Astronomers and physicists name a journal by a command of their style file. Any other such command is left over. */
const JOURNALS = tableOf<string>({
  "Annual Review of Astronomy and Astrophysics": "araa",
  "Astronomy and Astrophysics": "aap",
  "Geophysical Research Letters": "grl",
  Icarus: "icarus",
  "Journal of Cosmology and Astroparticle Physics": "jcap",
  "Journal of Geophysical Research": "jgr",
  "Monthly Notices of the Royal Astronomical Society": "mnras",
  Nature: "nat",
  "Physical Review A": "pra",
  "Physical Review B": "prb",
  "Physical Review C": "prc",
  "Physical Review D": "prd",
  "Physical Review E": "pre",
  "Physical Review Letters": "prl",
  "Publications of the Astronomical Society of Japan": "pasj",
  "Publications of the Astronomical Society of the Pacific": "pasp",
  "Solar Physics": "solphys",
  "Space Science Reviews": "ssr",
  "The Astronomical Journal": "aj",
  "The Astrophysical Journal": "apj",
  "The Astrophysical Journal Letters": "apjl",
  "The Astrophysical Journal Supplement Series": "apjs",
});
const ONE_MONTH = /^(?:\p{L}+\.?|\d\d?)$/u;
const VERBATIM = new Set(["doi", "url", "eprint"]);
/** They are read before the others, or together with one. */
const READ_FIRST = new Set("type title subtitle booktitle booksubtitle date year month day crossref xdata".split(" "));

/** Some programs escape what LaTeX would take as it stands. */
const verbatim = (latex: string): string => latex.replace(/^\s*\\url\b|[{}]|\\(?=[_%&#~$])/g, "").trim();

function dateIn(text: (name: string) => string): string {
  const year = text("year");
  const month = text("month");
  const number = /^\d\d?$/.test(month) ? Number(month) : monthNumber(/\p{L}+/u.exec(month)?.[0] ?? "");
  if (!/^\d{4}$/.test(year) || !number || number > 12) return year;
  return [year, number, text("day")].filter(Boolean).join("-");
}

/** An entry has one `number`: a journal's issue, a report's own, or else that in the series. */
function partOfNumber({ family, isHosted }: Reference, has: (name: string) => string): ReferencePart {
  if (family === "article" || has("journal") || has("journaltitle")) return "issue";
  if (has("series") && (family !== "report" || isOfSeries(has("number")))) return "seriesNumber";
  return isHosted ? "issue" : "report";
}

function describe(entry: EntryBuilder, { type, key, fields }: BibtexEntry): void {
  const latexOf = (name: string): string => fields.find(([one]) => one === name)?.[1] ?? "";
  const text = (name: string): string => textOfLatex(latexOf(name)).trim();
  const joined = (...names: string[]): string => names.map(text).filter(Boolean).join(": ");
  if (fields.length === 0) return;
  const reference = new Reference(entry, {
    type: type === "misc" ? undefined : (TYPES.get(type) ?? type),
    genre: GENRES.get(text("type")) ?? text("type"),
    from: "type",
    addresses: [latexOf("url")],
    journal: text("journal"),
  });
  reference.identify("bibtex", key, "citation key");
  reference.add("title", joined("title", "subtitle"), "title");
  // Proceedings repeat their title as `booktitle`, for their papers to inherit.
  if (reference.isHosted || text("booktitle") !== text("title"))
    reference.add("source", joined("booktitle", "booksubtitle"), "booktitle");
  entry.add("date", text("date"), "date");
  entry.add("date", dateIn(text), "year");
  if (!entry.first("date")?.includes("-") || !ONE_MONTH.test(text("month"))) entry.leave("month", text("month"));

  const archive = (text("eprinttype") || text("archiveprefix")).toLowerCase();
  const issuer = reference.family === "thesis" || !text("publisher") ? "issuer" : undefined;
  const particular: Partial<Record<string, ReferencePart>> = {
    institution: issuer,
    organization: issuer,
    number: partOfNumber(reference, latexOf),
    eprint: EPRINTS.get(archive),
    howpublished: /^https?:\S+$/.test(text("howpublished")) ? "url" : reference.isOwn ? "source" : "note",
  };
  const seen = new Set<string>();
  for (const [name, latex] of fields) {
    const isFirst = !seen.has(name);
    seen.add(name);
    if (isFirst && (READ_FIRST.has(name) || (particular.eprint && /^(?:eprinttype|archiveprefix)$/.test(name))))
      continue;
    if (ROLES.has(name)) addNames(entry, name, latex);
    else if (name === "file" || name === "pdf") entry.files.push(...bibtexFiles(latex));
    else if (/^(?:author_)?keywords?$/.test(name)) addKeywords(reference, name, latex);
    else if (name === "journal" && MACRO.test(latex)) addJournalMacro(reference, latex);
    else if (name === "pages") reference.add(name, textOfLatex(latex.replace(/-{2,}/g, "-")), name);
    else {
      const part = Object.hasOwn(particular, name) ? particular[name] : PARTS.get(name);
      reference.add(part, VERBATIM.has(name) ? verbatim(latex) : textOfLatex(latex), name);
    }
  }
}

function addNames(entry: EntryBuilder, from: string, latex: string): void {
  const role = ROLES.get(from);
  const { names, hasOthers } = bibtexNames(latex);
  for (const name of names) entry.addName(role === "author" ? "creator" : "contributor", { ...name, role }, from);
  if (hasOthers) entry.leave(from, "and others");
}

function addJournalMacro(reference: Reference, latex: string): void {
  const journal = JOURNALS.get(latex.trim().slice(1));
  reference.add(journal ? "source" : undefined, journal ?? latex, "journal");
}

function addKeywords(reference: Reference, from: string, field: string): void {
  // Some databases put a second pair of braces around every field.
  const latex = reference.isOwn ? field : field.replace(/^\{([^{}]*;[^{}]*)\}$/, "$1");
  const bySemicolons = splitOutsideBraces(latex, /;/);
  const keywords = bySemicolons.length > 1 ? bySemicolons : splitOutsideBraces(latex, /,/);
  for (const keyword of keywords) reference.add("subject", textOfLatex(keyword), from);
}

/** What is true of a part because it is true of the whole. Its abstract, DOI and files are the whole's own. */
const INHERITED = new Set(
  `booktitle booksubtitle editor publisher organization institution address location series volume number edition
  isbn issn journal journaltitle eventtitle language date year month`.split(/\s+/),
);
const DATE_FIELDS = ["date", "year", "month"];

function withInherited(child: BibtexEntry, parents: Map<string, BibtexEntry[]>): BibtexEntry {
  const fields = [...child.fields];
  const has = (name: string): boolean => fields.some(([one, latex]) => one === name && latex.trim() !== "");
  for (const [link, keys] of child.fields.filter(([name]) => name === "crossref" || name === "xdata")) {
    for (const key of keys.split(",").map((one) => one.trim())) {
      // Of two entries with one key, BibTeX would find the next.
      const found = parents.get(key.toLowerCase()) ?? [];
      const parent = found.find(({ line }) => line > child.line) ?? found.at(-1);
      if (!parent) fields.push([`${link} not found`, key]);
      const isDated = has("date") || has("year");
      const host = child.type === "article" ? "journal" : "book";
      const hasBookTitle = has("booktitle") || parent?.fields.some(([name]) => name === "booktitle");
      for (const [own, latex] of parent?.fields ?? []) {
        const name = link === "crossref" && !hasBookTitle && /^(?:sub)?title$/.test(own) ? host + own : own;
        const passes = link === "xdata" || INHERITED.has(name) || (name === "author" && child.type === "inbook");
        if (passes && !has(name) && !(isDated && DATE_FIELDS.includes(name))) fields.unshift([name, latex]);
      }
    }
  }
  return { ...child, fields };
}

/** The entries that others inherit from, by their keys. They mostly come after those, so they are looked for first. */
async function parentsIn(request: CatalogueRequest): Promise<Map<string, BibtexEntry[]>> {
  const wanted = new Set<string>();
  for await (const lines of linesOf(request)) {
    for (const [, keys] of lines.join("\n").matchAll(/\b(?:crossref|xdata)\s*=\s*[{"]([^}"]+)/gi)) {
      for (const key of keys!.split(",")) wanted.add(key.trim().toLowerCase());
    }
  }
  const parents: BibtexEntry[] = [];
  for await (const entry of wanted.size > 0 ? bibtexEntries(request) : []) {
    // A copy, since a piece of a text keeps all of that text in memory.
    if ("key" in entry && wanted.has(entry.key.toLowerCase())) parents.push(structuredClone(entry));
  }
  return groupBy(parents, ({ key }) => key.toLowerCase());
}

export const readBibtex: CatalogueReader = async function* (request) {
  const parents = await parentsIn(request);
  let number = 0;
  for await (const found of bibtexEntries(request)) {
    if ("type" in found && (found.type === "xdata" || found.type === "set")) continue;
    const place = { number: ++number, line: found.line };
    if ("message" in found) yield failedEntry(place, "BAD_ENTRY", found.message);
    else yield buildEntry(place, (entry) => describe(entry, withInherited(found, parents)));
  }
};
