import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import { pageRange } from "../phrases.ts";
import type { Name, Work } from "../work.ts";
import {
  authorsOf,
  bareOf,
  familyOf,
  genreOf,
  issuerOf,
  languageCodeOf,
  namesIn,
  oneLine,
  pageCountOf,
  pairsOf,
  reportNumberOf,
} from "./reference.ts";

const FAMILIES: Record<Family, string> = {
  report: "report",
  thesis: "thesis",
  article: "article-journal",
  paper: "paper-conference",
  chapter: "chapter",
  book: "book",
  preprint: "article",
  other: "document",
};

const TYPES: Record<string, string> = {
  dataset: "dataset",
  software: "software",
  patent: "patent",
  map: "map",
  lecture: "speech",
  video: "motion_picture",
  website: "webpage",
};

export interface CslItem {
  id: string;
  type: string;
  [variable: string]: unknown;
}

function nameOf({ text, family, given, suffix }: Name): object {
  return given ? { family, given, ...(suffix && { suffix }) } : { literal: text };
}

/** An item of CSL-JSON 1.0.2. */
export function cslOf(work: Work): CslItem {
  const family = familyOf(work);
  const { first, last } = pageRange(work.host?.pages);
  const names = Object.entries({
    author: authorsOf(work),
    editor: namesIn(work, "editor"),
    translator: namesIn(work, "translator"),
  }).filter(([, list]) => list.length > 0);
  const number = family === "report" ? reportNumberOf(work) : bareOf(work, "report")[0];
  const texts = pairsOf({
    title: work.title?.text,
    "container-title": work.host?.title,
    genre: genreOf(work),
    publisher: issuerOf(work),
    division: work.degree?.department,
    edition: work.edition,
    "collection-title": work.series?.title,
    // Styles would print one number twice.
    "collection-number": work.series?.number !== number && work.series?.number,
    volume: work.host?.volume,
    issue: work.host?.issue,
    page: last ? `${first}-${last}` : first,
    number,
    DOI: bareOf(work, "doi")[0],
    ISBN: bareOf(work, "isbn")[0],
    ISSN: bareOf(work, "issn")[0],
    URL: work.url,
    // It decides whether a style may capitalise the title.
    language: work.title?.language ?? languageCodeOf(work),
    keyword: work.subjects.map(({ text }) => text).join(", "),
    abstract: work.abstracts[0]?.text,
    annote: work.notes.join(" "),
  });
  return {
    id: work.id,
    type: TYPES[work.type.code] ?? FAMILIES[family],
    ...Object.fromEntries(names.map(([role, list]) => [role, list.map(nameOf)])),
    ...(work.date && { issued: { "date-parts": [work.date.split("-").map(Number)] } }),
    ...Object.fromEntries(texts.map(([variable, text]) => [variable, oneLine(text)])),
    // `keyword` is one text, in which a subject's own commas cannot be told from those between subjects.
    ...(work.subjects.length > 0 && { categories: work.subjects.map(({ text }) => text) }),
  };
}

/** With what CSL has a place for, and a reference on a page is better without. */
export function fullCslOf(work: Work): CslItem {
  const names = ["illustrator", "compiler", "contributor"]
    .map((role) => [role, work.contributors.filter((name) => name.role === role).map(nameOf)] as const)
    .filter(([, list]) => list.length > 0);
  const texts = pairsOf({
    ISBN: bareOf(work, "isbn").join(", "),
    ISSN: bareOf(work, "issn").join(", "),
    "number-of-pages": pageCountOf(work),
  });
  return { ...cslOf(work), ...Object.fromEntries([...names, ...texts]) };
}
