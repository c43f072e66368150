import type { Element } from "xast";
import { toXml } from "xast-util-to-xml";

type Child = Element | string | undefined | false | Child[];

/** XML 1.0 cannot hold these at all, and OCR produces them. */
const ILLEGAL = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export const legalXml = (text: string): string => text.replace(ILLEGAL, "");

export function element(
  name: string,
  attributes: Record<string, string | undefined> = {},
  ...content: Child[]
): Element {
  const children: Element["children"] = [];
  const add = (child: Child): void => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) children.push(typeof child === "string" ? { type: "text", value: legalXml(child) } : child);
  };
  add(content);
  for (const key in attributes) attributes[key] &&= legalXml(attributes[key]);
  return { type: "element", name, attributes, children };
}

/** One element for each text. */
export const each = (name: string, texts: string[] | undefined, attributes: Record<string, string> = {}): Element[] =>
  texts?.map((text) => element(name, attributes, text)) ?? [];

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

export const printXml = (tree: Element): string => toXml(tree, { closeEmptyElements: true });

/** The attributes that name an element's namespace and schema. */
export function schemaOf(namespace: string, schema: string, prefix?: string): Record<string, string> {
  return {
    [prefix ? `xmlns:${prefix}` : "xmlns"]: namespace,
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:schemaLocation": `${namespace} ${schema}`,
  };
}
