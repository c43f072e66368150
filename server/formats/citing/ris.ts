import { resolvedAddress } from "../../../extraction/values/identifiers/addresses.ts";
import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import { pageRange } from "../phrases.ts";
import type { Name, Work } from "../work.ts";
import {
  authorsOf,
  bareOf,
  familyOf,
  genreOf,
  isHosted,
  issuerOf,
  languageCodeOf,
  namesIn,
  oneLine,
  pairsOf,
  reportNumberOf,
} from "./reference.ts";

// What a tag means depends on the type. These are the meanings that EndNote and Zotero share.

const FAMILIES: Record<Family, string> = {
  report: "RPRT",
  thesis: "THES",
  article: "JOUR",
  paper: "CONF",
  chapter: "CHAP",
  book: "BOOK",
  preprint: "UNPB",
  other: "GEN",
};

const TYPES: Record<string, string> = {
  dataset: "DATA",
  software: "COMP",
  patent: "PAT",
  map: "MAP",
  video: "VIDEO",
  sound: "SOUND",
  website: "ELEC",
};

/** A name that ends with its only comma is taken whole. Any other comma would make a person of a body. */
function nameOf({ text, given }: Name): string {
  return given ? text : `${text.replaceAll(",", " ")},`.replace(/ +,$/, ",");
}

/** "1996/05/12/", and "1996/05//" without a day. */
function dateOf(date: string): string {
  const [year, month = "", day = ""] = date.split("-");
  return `${year}/${month}/${day}/`;
}

/** Each value is one line, however long: readers differ in how they join lines. */
export function risOf(work: Work): string {
  const family = familyOf(work);
  const { host, series } = work;
  const { first, last } = pageRange(work.host?.pages);
  // T2 is what the work is in. Only where nothing else has a claim to it is that the series.
  const within = family === "thesis" ? work.degree?.department : host?.title;
  const isSeriesThird = within !== undefined || isHosted(family) || family === "thesis";
  const standardNumbers = [...bareOf(work, "isbn"), ...bareOf(work, "issn")];
  const reportNumber = family === "report" ? reportNumberOf(work) : undefined;
  const addresses = work.identifiers
    .filter(({ bare }) => bare !== bareOf(work, "doi")[0])
    .map((identifier) => (identifier.scheme === "url" ? identifier.text : resolvedAddress(identifier)));
  const fields = pairsOf({
    TY: TYPES[work.type.code] ?? FAMILIES[family],
    ID: work.id,
    AU: authorsOf(work).map(nameOf),
    // In a book or a report, A2 is the editor of its series.
    [isHosted(family) ? "A2" : "ED"]: namesIn(work, "editor").map(nameOf),
    A3: family === "thesis" && namesIn(work, "advisor").map(nameOf),
    A4: namesIn(work, "translator").map(nameOf),
    TI: work.title?.text,
    TT: work.otherTitles.filter(({ isTranslation }) => isTranslation).map(({ text }) => text),
    T2: isSeriesThird ? within : series?.title,
    T3: isSeriesThird && series?.title,
    [family === "chapter" ? "SV" : "M1"]: family !== "article" && series?.number,
    M3: genreOf(work),
    PB: issuerOf(work),
    ET: work.edition,
    VL: host?.volume,
    IS: host?.issue,
    SP: first,
    EP: last,
    PY: work.date?.slice(0, 4),
    DA: work.date?.includes("-") && dateOf(work.date),
    SN: [reportNumber, ...standardNumbers],
    DO: bareOf(work, "doi")[0],
    // Readers that take one address take the first.
    UR: [work.url, ...addresses],
    LA: [languageCodeOf(work), ...work.languageTags.slice(1)].filter(Boolean).join("; "),
    AD: work.affiliations,
    KW: work.subjects.map(({ text }) => text),
    AB: work.abstracts[0]?.text,
    N1: [...bareOf(work, "report").filter((number) => number !== reportNumber), ...work.notes],
  });
  return `${fields.map(([tag, text]) => `${tag}  - ${oneLine(text)}\r\n`).join("")}ER  - \r\n\r\n`;
}
