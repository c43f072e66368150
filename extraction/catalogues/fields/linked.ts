// What MARC, MODS and EPrints have in common: identifiers and links, which may be files or old addresses, and rights.

import { identifierOf } from "../../values/identifiers/schemes.ts";
import type { IdentifierScheme } from "../../values/qualifiers.ts";
import { licenceOf } from "../../values/vocabularies/licences.ts";
import { keysOfHandle } from "../dspace/handles.ts";
import type { EntryBuilder } from "../entry.ts";
import { itemPathOf } from "../old-paths.ts";
import { keyOfOwnRecord } from "../own-export.ts";
import { tableOf } from "../table-of.ts";
import { isCitation, statedIdentifier } from "./identifiers.ts";

const FILE_NAME = /\.(?:pdf|docx?|pptx?|xlsx?|od[tps]|rtf|epub|txt|csv|zip|tiff?)$/i;

export const isWebAddress = (text: string): boolean => /^https?:\/\/\S+$/i.test(text);

export const looksLikeFile = (address: string): boolean => FILE_NAME.test(address.replace(/[?#].*/, ""));

/** Recto's own exports have values in house form, and a few habits that are read back. */
export const isRectoId = (id: string | undefined): boolean => /^[0-7][\dA-HJKMNP-TV-Z]{25}$/.test(id ?? "");
export const isRectoPage = (address: string | undefined): boolean => keyOfOwnRecord(address) !== undefined;

/** The names that MARC and MODS have for schemes. */
const SCHEMES = tableOf<IdentifierScheme>(
  {
    doi: "doi",
    handle: "hdl,handle",
    isbn: "isbn",
    issn: "issn,eissn,issn-l",
    urn: "urn",
    arxiv: "arxiv",
    report: "strn,report number",
  },
  ",",
);

export const schemeNamed = (name = ""): IdentifierScheme | undefined => SCHEMES.get(name.toLowerCase());

/** The old address that an identifier stands for. Any site may number its pages, so a bare number is not taken for one. */
export function oldAddressIn(text: string): string | undefined {
  const { scheme, bare } = identifierOf({ text });
  if (scheme === "handle") return `/handle/${bare}`;
  const path = scheme === "url" ? URL.parse(text)?.pathname : undefined;
  return path && itemPathOf(path) && !/^(?:\/archive)?\/\d/.test(path) ? text : undefined;
}

/** An identifier, which may also be an old address, or a whole reference to the work. */
export function addIdentifier(entry: EntryBuilder, given: string, from: string, scheme?: IdentifierScheme): void {
  if (!scheme && isCitation(given, entry.first("title"))) return entry.add("note", given, from);
  // "0-553-21018-1 (pbk.)"
  const number = scheme === "isbn" || scheme === "issn" ? /\d[\d -]{6,15}[\dX]/i.exec(given)?.[0] : undefined;
  const text = number ?? given;
  entry.add("identifier", text, from, { scheme });
  if (number && /\p{L}{2}/u.test(given.replace(/^\D*/, ""))) entry.leave(from, given);
  const address = oldAddressIn((scheme && statedIdentifier(text, scheme)) || text);
  if (address) entry.addresses.push(address);
}

/** A statement of rights, with the address of its terms. */
export function addRights(entry: EntryBuilder, text: string | undefined, url: string | undefined, from: string): void {
  entry.add("licence", url, from);
  if (!text || !url || !licenceOf(url) || licenceOf(text) !== licenceOf(url)) entry.add("licence", text, from);
}

/** The key of a record that has no number of its own, but one handle, as DSpace's have. */
export function handleKeys(entry: EntryBuilder): string[] {
  const paths = new Set(entry.addresses.map((address) => itemPathOf(URL.parse(address)?.pathname ?? address)));
  const [, handle] = paths.size === 1 ? (/^\/handle\/(.+)/.exec([...paths][0] ?? "") ?? []) : [];
  return handle ? keysOfHandle(handle, entry, []) : [];
}
