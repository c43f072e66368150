import { findIdentifiers, identifierInHouseForm } from "../../values/identifiers/identifiers.ts";
import { identifierOf, inScheme } from "../../values/identifiers/schemes.ts";
import type { IdentifierScheme } from "../../values/qualifiers.ts";
import { fold, wordCount } from "../../values/text.ts";

/** No report's number is longer, with the name of its series. */
const MOST_WORDS = 10;
const PAGES = /\bpp?\. ?\d|[,:;] ?\d+ ?\p{Pd} ?\d+\.?$/u;
const VOLUME_AND_ISSUE = /\d ?\(\d+\)[,:;.]/;
const AUTHOR_AND_YEAR = /\p{L}, \p{Lu}.*\b(?:19|20)\d\d\b.*\p{L}{3}|\((?:19|20)\d\d\)[.:,]? \p{L}/u;

/** Repositories put a whole reference to the work among its identifiers. */
export function isCitation(text: string, title: string | undefined): boolean {
  const words = wordCount(text);
  if (words < 3) return false;
  const holdsTitle = title !== undefined && wordCount(title) > 2 && fold(text).includes(fold(title));
  return words > MOST_WORDS || holdsTitle || [PAGES, VOLUME_AND_ISSUE, AUTHOR_AND_YEAR].some((sign) => sign.test(text));
}

/** Those that cannot be mistaken for a part of the reference. */
export const identifiersInCitation = (citation: string): string[] =>
  findIdentifiers(citation).flatMap(({ kind, text }) => (kind === "series" || kind === "code" ? [] : text));

/** An ISSN or an ISBN that came without its label. "2004-0012" may pass the check and be a report's number. */
export function standardNumber(text: string, isSurelyNoReport: boolean): string | undefined {
  const issn = isSurelyNoReport || !/^(?:19|20)/.test(text) ? inScheme(text, "issn") : undefined;
  return issn ?? (/^97[89]/.test(text) ? inScheme(text, "isbn") : undefined);
}

/** The address of a DOI or a handle has some characters escaped. */
function unescaped(text: string): string {
  return /^https?:\/\/(?:(?:dx\.)?doi\.org|hdl\.handle\.net)\//i.test(text)
    ? text.replace(/%(?:2[235F]|3[CEF])/gi, decodeURIComponent)
    : text;
}

/** A DOI or a handle without its resolver's address. */
export function withoutResolver(text: string): string | undefined {
  const plain = unescaped(text);
  const { scheme } = identifierOf({ text: plain });
  return scheme === "doi" || scheme === "handle" ? inScheme(plain, scheme) : undefined;
}

export function harvestedIdentifier(text: string, isSurelyNoReport: boolean): string {
  const doi = withoutResolver(text);
  return doi?.startsWith("10.") ? doi : (standardNumber(text, isSurelyNoReport) ?? identifierInHouseForm(text));
}

/** `info:eu-repo/semantics/altIdentifier/doi/10.5555/1`, which stands among the relations. */
export function alternativeIdentifier(text: string): string | undefined {
  const [, label, bare] = /^info:eu-repo\/semantics\/altIdentifier\/(\w+)\/(.+)/i.exec(text) ?? [];
  const scheme = (["doi", "isbn", "issn", "arxiv", "urn"] as const).find((one) => label?.toLowerCase().endsWith(one));
  return scheme && bare && inScheme(bare, scheme);
}

/** The first identifier is a record's main one, and the address of a page is the least fit to be that. */
export function addressesLast(texts: string[]): string[] {
  const isAddress = (text: string): number => Number(/^https?:/i.test(text));
  return texts.toSorted((a, b) => isAddress(a) - isAddress(b));
}

/** The house form of an identifier that is said to be of a scheme. Nothing if its shape or check digit denies that. */
export function statedIdentifier(text: string, scheme: IdentifierScheme): string | undefined {
  if (scheme === "issn") return inScheme(text.replace(/^(\d{4})(\d{3}[\dX])$/i, "$1-$2").toUpperCase(), scheme);
  return inScheme(scheme === "doi" || scheme === "handle" ? unescaped(text) : text, scheme);
}
