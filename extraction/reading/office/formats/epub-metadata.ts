import { EntryBuilder } from "../../../catalogues/entry.ts";
import { statedDate } from "../../../catalogues/fields/dates.ts";
import { roleOf } from "../../../catalogues/fields/names.ts";
import { isInFuture, parseDate } from "../../../values/dates/dates.ts";
import { findIdentifiers, isValidIsbn } from "../../../values/identifiers/identifiers.ts";
import type { Values } from "../../../values/model.ts";
import { tidy } from "../../../values/text.ts";
import { attributeOf, childOf, findAll, textIn, type XmlElement } from "../xml.ts";

const UNNAMED = /unknown(?: author| title)?|untitled(?: document)?\W*\d*|no title/.source;
const DEFAULT_WORD = /title|author|admin(?:istrator)?|user|owner|und/.source;
const BRACKETED = /\[.*\]/.source;
const FILE_NAME = /microsoft (?:word|powerpoint) - .*|.*\.(?:docx?|odt|rtf|pdf|epub|x?html?|md|txt|indd)/.source;
/** What a program writes where nobody has said anything. */
const PLACEHOLDER = new RegExp(`^(?:${UNNAMED}|${DEFAULT_WORD}|${BRACKETED}|${FILE_NAME})$`, "i");
/** calibre writes the year 101 for a date that it does not know. */
const EARLIEST_YEAR = "1000";

/** The Dublin Core of an EPUB 2 or 3 package, in house form. A description may be in HTML. */
export function valuesOfPackage(description: XmlElement, htmlAsText: (html: string) => string): Values {
  const metadata = childOf(description, "metadata");
  const entry = new EntryBuilder();
  const textOf = (element: XmlElement | undefined): string => tidy(textIn(element));
  const all = (name: string): XmlElement[] =>
    findAll(metadata, name).filter((element) => textOf(element) && !PLACEHOLDER.test(textOf(element)));
  const refinements = findAll(metadata, "meta");
  /** EPUB 2 has an attribute for what EPUB 3 says in an element that refines another. */
  function said(element: XmlElement, property: string): string {
    const id = `#${attributeOf(element, "id")}`;
    const isAbout = (meta: XmlElement): boolean =>
      attributeOf(meta, "refines") === id && attributeOf(meta, "property") === property;
    return attributeOf(element, property) ?? textOf(refinements.find(isAbout));
  }

  const titled = (kind: string): XmlElement | undefined => all("title").find((one) => said(one, "title-type") === kind);
  const title = new Set([titled("main") ?? all("title")[0], titled("subtitle")]);
  entry.add("title", [...title].map(textOf).filter(Boolean).join(": "), "title");
  for (const name of [...all("creator"), ...all("contributor")]) {
    const role = said(name, "role");
    const filedAs = said(name, "file-as");
    // The program that made the file lists itself as a contributor.
    if (role === "bkp" || /https?:/.test(textOf(name))) continue;
    const isCreator = name.name === "creator" && (!role || ["author", "editor"].includes(roleOf(role) ?? ""));
    const text = filedAs.includes(",") && !filedAs.includes("&") ? filedAs : textOf(name);
    entry.addName(isCreator ? "creator" : "contributor", { text, role }, name.name);
  }
  const dates = all("date").filter((date) => ["", "publication"].includes(said(date, "event")));
  entry.add("date", dates.map(textOf).find(isOfAWork), "date");
  for (const identifier of all("identifier")) entry.add("identifier", publicIdentifierIn(textOf(identifier)), "id");
  for (const field of ["publisher", "language", "subject"] as const)
    for (const element of all(field)) entry.add(field, textOf(element), field);
  for (const rights of all("rights")) entry.add("licence", textOf(rights), "rights");
  entry.add("abstract", htmlAsText(textIn(all("description")[0])), "description");
  // An entry has to say something, and a package may not.
  entry.leave("format", "EPUB");
  return entry.finish({ number: 1 }).values;
}

function isOfAWork(text: string): boolean {
  const date = parseDate(statedDate(text)?.text ?? "");
  return date !== undefined && date.text >= EARLIEST_YEAR && !isInFuture(date);
}

/** Most packages are known by a UUID or a shop's number, which mean nothing outside the file. */
function publicIdentifierIn(text: string): string | undefined {
  const bare = text.replace(/^(?:urn:)?isbn:? ?/i, "");
  if (/^[\d -]{9,16}[\dX]$/i.test(bare)) return isValidIsbn(bare) ? `ISBN ${bare}` : undefined;
  return /uuid/i.test(text) ? undefined : findIdentifiers(text).find(({ kind }) => kind === "doi")?.text;
}
