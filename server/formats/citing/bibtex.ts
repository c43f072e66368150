import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import { pageRange } from "../phrases.ts";
import type { Name, Work } from "../work.ts";
import { latexLabelOf, latexNameOf, latexOf, latexTitleOf, verbatimOf } from "./latex.ts";
import {
  authorsOf,
  bareOf,
  familyOf,
  genreOf,
  issuerOf,
  namesIn,
  pageCountOf,
  pairsOf,
  reportNumberOf,
} from "./reference.ts";

/** BibTeX's own types, which biblatex knows too, with the field in which each has its publisher and its host. */
const ENTRIES: Record<Family, { type: string; issuer: string; host: string }> = {
  report: { type: "techreport", issuer: "institution", host: "howpublished" },
  thesis: { type: "phdthesis", issuer: "school", host: "howpublished" },
  article: { type: "article", issuer: "publisher", host: "journal" },
  paper: { type: "inproceedings", issuer: "publisher", host: "booktitle" },
  chapter: { type: "incollection", issuer: "publisher", host: "booktitle" },
  book: { type: "book", issuer: "publisher", host: "howpublished" },
  preprint: { type: "misc", issuer: "publisher", host: "howpublished" },
  other: { type: "misc", issuer: "publisher", host: "howpublished" },
};

/** A style prints a thesis's `type` field in the place of its own words, so two types serve every degree. */
const TYPES: Record<string, string> = {
  "master thesis": "mastersthesis",
  "bachelor thesis": "mastersthesis",
  "conference proceedings": "proceedings",
};

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** What would part one name from the next or a name into pieces, or be taken for "et al.". */
const PARTING = /[,=]|(?:^|\s)(?:and|others)(?:\s|$)/i;

function nameOf({ text, family, given, suffix }: Name): string {
  if (!family || !given) return `{${latexOf(text)}}`;
  return [family, suffix, given]
    .flatMap((part) => (part ? (PARTING.test(part) ? `{${latexOf(part)}}` : latexNameOf(part)) : []))
    .join(", ");
}

/** Readers part keywords at commas and semicolons, but not within braces. */
const keywordOf = (text: string): string => (/[,;]/.test(text) ? `{${latexOf(text)}}` : latexOf(text));

/** An entry has one `number`: a journal's issue, a report's own, or else that in the series. */
function numberOf(work: Work, family: Family): string | undefined {
  if (family === "article") return work.host?.issue;
  if (family === "report") return reportNumberOf(work);
  return work.series?.number ?? work.host?.issue ?? bareOf(work, "report")[0];
}

/** A series keeps its number beside its title, if `number` is taken. */
function seriesOf({ series }: Work, number: string | undefined): string {
  return [series?.title, series?.number === number ? undefined : series?.number].filter(Boolean).join(" ");
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** A style prints "edition" after it, so "2" and "2nd ed." are both "2nd". */
function editionOf(edition: string): string {
  if (/^\d+$/.test(edition)) return edition + (ENDINGS[ORDINALS.select(Number(edition))] ?? "th");
  return edition.replace(/ (?:edition|edn?\.?)$/i, "");
}

export function bibtexOf(work: Work, key: string): string {
  const family = familyOf(work);
  const entry = ENTRIES[family];
  const [year, month, day] = work.date?.split("-") ?? [];
  const { first, last } = pageRange(work.host?.pages);
  const number = numberOf(work, family);
  const [arxiv] = bareOf(work, "arxiv");
  const [handle] = bareOf(work, "handle");
  const names = (list: Name[]): string => list.map(nameOf).join(" and ");
  const text = (value = ""): string => latexOf(value);
  const title = (value = ""): string => latexTitleOf(value);
  const fields = pairsOf({
    author: names(authorsOf(work)),
    editor: names(namesIn(work, "editor")),
    translator: names(namesIn(work, "translator")),
    title: title(work.title?.text),
    [entry.host]: (entry.host === "booktitle" ? title : text)(work.host?.title),
    type: latexLabelOf(genreOf(work) ?? ""),
    [entry.issuer]: text(issuerOf(work)),
    department: text(work.degree?.department),
    edition: text(work.edition && editionOf(work.edition)),
    series: title(seriesOf(work, number)),
    volume: text(work.host?.volume),
    number: text(number),
    pages: last ? `${text(first)}--${text(last)}` : text(first),
    pagetotal: pageCountOf(work),
    year: text(year),
    month: MONTHS[Number(month) - 1],
    // BibTeX has no day. This is biblatex's field, which the others pass over.
    date: day && text(work.date),
    isbn: text(bareOf(work, "isbn").join(", ")),
    issn: text(bareOf(work, "issn").join(", ")),
    doi: verbatimOf(bareOf(work, "doi")[0] ?? ""),
    eprint: verbatimOf(arxiv ?? handle ?? ""),
    eprinttype: !arxiv && handle && "hdl",
    archiveprefix: arxiv && "arXiv",
    url: verbatimOf(work.url),
    language: text(work.languages.map(({ label }) => label).join(" and ")),
    keywords: work.subjects.map((subject) => keywordOf(subject.text)).join(", "),
    abstract: text(work.abstracts[0]?.text),
    // Styles print `note`, and a catalogue's notes are no part of a reference.
    annote: text(work.notes.join(" ")),
    copyright: text(work.licence?.label ?? work.rights.join(" ")),
  });
  // A month is a macro, which each style words in its own way.
  const lines = fields.map(([name, value]) => `  ${name} = ${name === "month" ? value : `{${value}}`},\n`);
  return `@${TYPES[work.type.code] ?? entry.type}{${key},\n${lines.join("")}}\n\n`;
}
