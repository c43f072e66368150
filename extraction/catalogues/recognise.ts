import { basename, extname } from "node:path";
import { parse } from "csv-parse/sync";
import { MOST_TITLE_ROWS } from "../exchange/table.ts";
import { HEAD_BYTES } from "../reading/original.ts";
import type { CatalogueFormat } from "./model.ts";
import { DELIMITERS, formatOfHeadings } from "./sheets/headings.ts";
import { headText } from "./text.ts";

/** Its length, status, type and level, the counts of indicators and subfield codes, and where its data begin. */
const MARC_LEADER = /^\d{5}[a-z ][a-z][a-z ].{2}[2 ]{2}\d{5}.{7}\d{12}/;
const BIBTEX_ENTRY = /^\s*@(?!comment|preamble|string)[a-z]+\s*[{(][^,=\n]*,\s*[\w-]+\s*=/im;
const RIS_ENTRY = /^TY {1,2}- ?[A-Za-z]+ *\n+[A-Z][A-Z\d] {1,2}-/m;

function xmlFormat(text: string, name: string): CatalogueFormat | undefined {
  const root = /<(?:[\w.-]+:)?([\w.-]+)[\s>/]/.exec(text.replace(/<!--[^]*?-->/g, ""))?.[1] ?? "";
  const has = (element: string): boolean => new RegExp(`<(?:[\\w.-]+:)?(?:${element})[\\s>]`).test(text);
  const isAnswer = root === "OAI-PMH" || root === "searchRetrieveResponse";
  if (root === "dublin_core") return name === "dublin_core.xml" ? "dspace-archive" : undefined;
  if (root === "mods" || root === "modsCollection" || (isAnswer && has("mods"))) return "mods";
  if ((root === "eprints" || root === "eprint") && has("eprint")) return "eprints";
  if (root === "xml" && has("records") && has("ref-type")) return "endnote-xml";
  const mayBeMarc = isAnswer || ["collection", "record", "records"].includes(root);
  return mayBeMarc && has("leader|controlfield|datafield") && / tag=["']\d{3}["']/.test(text) ? "marcxml" : undefined;
}

const CSL_OPENING = /^\s*(?:(?:```|\/\/).*\s*)?(?:\[\s*)?\{/;
/** No other JSON writes dates so. */
const CSL_DATE = /"issued"\s*:\s*\{\s*"(?:date-parts|raw|literal|season|circa)"/;
const CSL_NAME = /"(?:author|editor)"\s*:\s*\[\s*\{[^{}]*"(?:family|literal)"/;
const CSL_VARIABLE = /"(?:container-title|collection-title|publisher-place|citation-key)"\s*:/;
const CSL_TYPE = /"type"\s*:\s*"(?:article-(?:journal|magazine|newspaper)|paper-conference|entry-\w+|legal_case)"/;

function isCslJson(text: string): boolean {
  // An answer of some service may hold such items deep inside it.
  const isWrapped = /^\s*\{[^[]*"(?:message|data|results?|response)"\s*:\s*[[{]/.test(text);
  if (!CSL_OPENING.test(text) || isWrapped || !/"(?:type|id)"\s*:/.test(text) || !/"title"\s*:/.test(text))
    return false;
  return [CSL_DATE, CSL_NAME, CSL_VARIABLE, CSL_TYPE].some((sign) => sign.test(text));
}

function sheetFormat(text: string, isChosen: boolean): CatalogueFormat | undefined {
  const lenient = { relax_column_count: true, relax_quotes: true, skip_records_with_error: true };
  return DELIMITERS.flatMap((delimiter): string[][] => parse(text, { delimiter, to: MOST_TITLE_ROWS, ...lenient }))
    .map((row) => formatOfHeadings(row, isChosen))
    .find(Boolean);
}

function referencesFormat(text: string): CatalogueFormat | undefined {
  // Notes and manuals quote entries, so a plain text must open with one.
  const opensWith = (entry: RegExp, preface: RegExp): boolean => {
    const at = text.search(entry);
    return at >= 0 && text.slice(0, at).replace(preface, "").trim() === "";
  };
  if (/^\s*PMID[-–]\s\d+\s*\n[A-Z][A-Z\s]{3}[-–]\s/.test(text)) return "medline";
  if (/^\s*FN\s.*\n\s*VR\s\d.*\n\s*PT\s/.test(text)) return "web-of-science";
  if (/^\s*%0\s[A-Z].*\n\s*%\S\s/.test(text)) return "endnote";
  if (opensWith(RIS_ENTRY, /^(?:Provider|Database|Content|Tagformat|Record #\d+|\d+\.$).*/gim)) return "ris";
  return opensWith(BIBTEX_ENTRY, /^\s*(?:%|@(?:string|comment|preamble)).*/gim) ? "bibtex" : undefined;
}

/**
 * The format of a catalogue, by its name and its first `HEAD_BYTES`. Nothing for any other file, such as a table of
 * measurements. A workbook does not show its headings there: see `recogniseWorkbook`.
 */
export function recogniseCatalogue(path: string, head: Uint8Array, isChosen = false): CatalogueFormat | undefined {
  const name = basename(path).toLowerCase();
  const extension = extname(name);
  if (MARC_LEADER.test(Buffer.from(head.subarray(0, 36)).toString("latin1"))) return "marc";
  if ([".bib", ".bibtex", ".biblatex"].includes(extension)) return "bibtex";
  if (extension === ".ris") return "ris";
  const text = (): string => headText(head.subarray(0, HEAD_BYTES));
  if ([".xml", ".marcxml", ".mrx", ".mods"].includes(extension)) return xmlFormat(text(), name);
  if ([".json", ".jsonl", ".csljson"].includes(extension)) return isCslJson(text()) ? "csl-json" : undefined;
  if (extension === ".csv" || extension === ".tsv") return sheetFormat(text(), isChosen);
  return ["", ".txt", ".nbib", ".enw", ".ciw"].includes(extension) ? referencesFormat(text()) : undefined;
}
