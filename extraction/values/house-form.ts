import { lastOf, splitAt } from "../../common/non-empty.ts";
import { joinLines } from "../words/english.ts";
import { type DateOrder, parseDate } from "./dates/dates.ts";
import { findIdentifiers, identifierInHouseForm } from "./identifiers/identifiers.ts";
import { findLicences } from "./licence-notices.ts";
import { parseName, parseNames } from "./names/names.ts";
import { isCapitals, tidy } from "./text.ts";
import { recase, titleInHouseForm } from "./titles.ts";
import { languageTag } from "./vocabularies/languages.ts";
import { licenceOf } from "./vocabularies/licences.ts";
import { workTypeOf } from "./vocabularies/types.ts";

/** What the rest of a document tells about how to read one of its values. */
export interface ReadingContext {
  /** Running text, which shows how names and acronyms in a title of capitals are spelt. */
  prose?: string;
  dateOrder?: DateOrder;
}

export interface ParsedValue {
  /** In house form. */
  text: string;
  printed: string;
}

/**
 * The values in a stretch of printed text: three creators from a byline, a date from "Issued 4 May 1998".
 * Lines are separated by "\n". There are none if the text holds nothing of the field's kind.
 */
export function readValues(field: string, printed: string, context: ReadingContext = {}): ParsedValue[] {
  const running = joinLines(printed.split("\n"));
  return read(field, printed, running, context)
    .map((reading) => ({ text: reading.text, printed: reading.printed }))
    .filter((reading) => /[\p{L}\p{N}]/u.test(reading.text));
}

function read(field: string, printed: string, running: string, context: ReadingContext): ParsedValue[] {
  switch (field) {
    case "creator":
    case "contributor":
      return parseNames(mendWrappedNames(printed));
    case "date":
      return [parseDate(running, context.dateOrder) ?? []].flat();
    case "identifier":
      return printed.split(/[\n;]|, /).flatMap((part) => identifiersIn(tidy(part)));
    case "subject":
      return keywordsIn(printed).map((keyword) => ({ text: keyword, printed: keyword }));
    case "licence": {
      const licence = licenceOf(running);
      return licence ? [{ text: licence.code, printed: running }] : findLicences(running);
    }
    default:
      return [{ text: houseForm(field, running, context) ?? "", printed: running }];
  }
}

/** One value in house form, such as a person types or another catalogue gives. Nothing if it cannot be one. */
export function houseForm(field: string, value: string, context: ReadingContext = {}): string | undefined {
  const text = tidy(value);
  if (!text) return undefined;
  switch (field) {
    case "creator":
    case "contributor":
      return parseName(text)?.text;
    case "date":
      return parseDate(text, context.dateOrder)?.text;
    case "identifier":
      return identifierInHouseForm(text);
    case "title":
    case "alternative":
      return titleInHouseForm(text, context.prose) || undefined;
    case "publisher":
    case "affiliation":
    case "department":
    case "institution":
    case "degree":
    case "series":
      return (isCapitals(text) && text.includes(" ") ? recase(text, context.prose) : text).replace(/\s*[,;:]$/, "");
    case "pages":
      return text.replace(/^pp?\.\s*/i, "").replace(/(?<=\d)\s*[\p{Pd}−]+\s*(?=\p{L}?\d)/gu, "-");
    case "language":
      return languageTag(text) ?? text;
    case "type":
      return workTypeOf(text)?.code ?? text;
    case "licence":
      return licenceOf(text)?.code;
    default:
      return text;
  }
}

const AFTER_FIRST_PART_OF_NAME = String.raw`(?<=(?:[,;]| and| &) (?!Jr|Sr|II|Ed\.)\p{Lu}[\p{L}.-]*(?: \p{Lu}\.)*)`;
const BEFORE_REST_OF_NAME = String.raw`(?=\p{Lu}[^\s,]*(?:,| ;| and |$)|(?:\p{Lu}\. )+\S+(?:,| ;| and ))`;
const BREAK_INSIDE_NAME = new RegExp(String.raw`${AFTER_FIRST_PART_OF_NAME}\n${BEFORE_REST_OF_NAME}`, "gu");

/** A line's end separates two names, unless a list with commas wraps in the middle of one. */
function mendWrappedNames(printed: string): string {
  return printed
    .replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, "")
    .replace(/(?<=\p{L}-)\n/gu, "")
    .replace(/(?<=\p{Lu}\S* \p{Lu}\p{L}+[ ,;]+(?:and|&) \p{Lu}\p{Ll}+)\n(?=\p{Lu})/gu, " ")
    .replace(BREAK_INSIDE_NAME, (end, at: number) =>
      /^[^\s,]+, [^,]+$/.test(lastOf(splitAt(printed.slice(0, at), "\n"))) ? end : " ",
    );
}

function identifiersIn(printed: string): ParsedValue[] {
  const found = findIdentifiers(printed);
  if (found.length > 1 || found.some(({ kind }) => kind !== "code" && kind !== "series")) return found;
  return /\d/.test(printed) ? [{ text: identifierInHouseForm(printed), printed }] : [];
}

function keywordsIn(printed: string): string[] {
  const separator = [/[;；]/, /[·•|]| [–—-] /, /[,，、]/].find((mark) => mark.test(printed));
  const keywords = separator ? joinLines(printed.split("\n")).split(separator) : printed.split("\n");
  return keywords.map((keyword) => tidy(keyword).replace(/^and |\.$/g, ""));
}
