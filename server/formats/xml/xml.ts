import { escapeUTF8 } from "entities";

/** Markup. Only `element` makes it, so that a plain string is always text. */
export interface Element {
  readonly xml: string;
}

type Child = Element | string | undefined | false | Child[];

/** XML 1.0 cannot hold these at all, and OCR produces them. */
const ILLEGAL = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
/** Most text has none, and so needs no more than this test. */
const SPECIAL = /[^ !#-%(-;=?-\uD7FF]/;

export const legalXml = (text: string): string => text.replace(ILLEGAL, "");

const escaped = (text: string): string => (SPECIAL.test(text) ? escapeUTF8(legalXml(text)) : text);

function markupOf(child: Child): string {
  if (!child) return "";
  if (typeof child === "string") return escaped(child);
  if (!Array.isArray(child)) return child.xml;
  let xml = "";
  for (const one of child) xml += markupOf(one);
  return xml;
}

/** The names of an element and of its attributes are ours, never a user's. */
export function element(
  name: string,
  attributes: Record<string, string | undefined> = {},
  ...content: Child[]
): Element {
  let opening = `<${name}`;
  for (const key in attributes) if (attributes[key] !== undefined) opening += ` ${key}="${escaped(attributes[key])}"`;
  const inner = markupOf(content);
  return { xml: inner ? `${opening}>${inner}</${name}>` : `${opening}/>` };
}

/** One element for each text. */
export const each = (name: string, texts: string[] | undefined, attributes: Record<string, string> = {}): Element[] =>
  texts?.map((text) => element(name, attributes, text)) ?? [];

export const documentOf = (root: Element): string => DECLARATION + root.xml;

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** The attributes that name an element's namespace and schema. */
export function schemaOf(namespace: string, schema: string, prefix?: string): Record<string, string> {
  return {
    [prefix ? `xmlns:${prefix}` : "xmlns"]: namespace,
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:schemaLocation": `${namespace} ${schema}`,
  };
}
