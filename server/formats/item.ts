import { isOrganisation } from "../../extraction/values/organisations.ts";
import type { Entry } from "../library/records/publication.ts";
import type { Element } from "./xml.ts";

/** A record as every format sees it. */
export interface Item extends Entry {
  id: string;
}

export interface XmlFormat {
  namespace: string;
  schema: string;
  write(item: Item, origin: string): Element;
}

export const recordUrl = (origin: string, id: string): string => `${origin}/records/${id}`;
export const fileUrl = (origin: string, id: string): string => `${origin}/files/${id}`;

export type IdentifierKind = "doi" | "isbn" | "issn" | "uri" | "local";

/** An identifier in house form, parted into its kind and its bare value. */
export function identifierOf(text: string): { kind: IdentifierKind; value: string } {
  const [, label, value] = /^(ISBN|ISSN) (.*)/.exec(text) ?? [];
  if (label && value) return { kind: label.toLowerCase() as IdentifierKind, value };
  return {
    kind: /^10\.\d{4,9}\//.test(text) ? "doi" : /^(?:https?|urn):\S+$/.test(text) ? "uri" : "local",
    value: text,
  };
}

/** A person is "Family, Given"; a body's name stands as it is. */
export function nameOf(
  text: string,
): { family: string; given: string; suffix?: string | undefined } | { literal: string } {
  const [family = "", given, suffix] = text.split(", ");
  return given === undefined || (isOrganisation(text) && !/\b\p{Lu}\./u.test(given))
    ? { literal: text }
    : { family, given, suffix };
}
