import { createRequire } from "node:module";
import { type IdentifierKind, identifierOf, type Item, nameOf, recordUrl } from "./item.ts";

interface CitationJs {
  plugins: { output: { format(name: string, data: object[], options?: object): string } };
}

let loaded: CitationJs | undefined;

/** Loaded on first use, since it takes a good part of a second. */
function citationJs(): CitationJs {
  if (loaded) return loaded;
  const require = createRequire(import.meta.url);
  for (const plugin of ["bibtex", "ris", "csl"]) require(`@citation-js/plugin-${plugin}`);
  return (loaded = require("@citation-js/core") as CitationJs);
}

const TYPES: Record<string, string> = {
  thesis: "thesis",
  // CSL has "article" for these, but that becomes a journal article without a journal in BibTeX and RIS.
  article: "document",
  preprint: "document",
  "journal article": "article-journal",
  "conference paper": "paper-conference",
  book: "book",
};

/** CSL-JSON, from which the other citation formats are written. */
export function cslOf({ id, values }: Item, origin: string): object {
  const identifiers = (values.identifier ?? []).map(identifierOf);
  const first = (kind: IdentifierKind): string | undefined => identifiers.find((one) => one.kind === kind)?.value;
  const one = (field: string): string | undefined => values[field]?.[0]?.replace(/\s+/g, " ");
  const item = {
    id,
    type: TYPES[one("type")?.toLowerCase() ?? ""] ?? (values.source ? "article-journal" : "report"),
    title: one("title"),
    author: values.creator?.map(nameOf),
    issued: one("date") && { "date-parts": [one("date")!.split("-").map(Number)] },
    publisher: one("publisher"),
    "container-title": one("source"),
    number: first("local"),
    DOI: first("doi"),
    ISBN: first("isbn"),
    ISSN: first("issn"),
    abstract: one("abstract"),
    keyword: values.subject?.join(", "),
    language: one("language"),
    URL: recordUrl(origin, id),
  };
  return JSON.parse(JSON.stringify(item));
}

const format = (name: string, items: Item[], origin: string, options?: object): string =>
  citationJs().plugins.output.format(
    name,
    items.map((item) => cslOf(item, origin)),
    options,
  );

export const bibtexOf = (items: Item[], origin: string): string =>
  citationJs().plugins.output.format(
    "bibtex",
    items.map((item) => ({ ...cslOf(item, origin), "citation-key": item.id })),
  );
export const risOf = (items: Item[], origin: string): string => format("ris", items, origin);
export const apaOf = (item: Item, origin: string): string =>
  format("bibliography", [item], origin, { template: "apa", format: "text" }).trim();
