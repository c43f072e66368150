import { escapeUTF8 } from "entities";
import { SaxesParser } from "saxes";
import { lastOf, type NonEmpty } from "../../../common/non-empty.ts";
import { localName } from "../../catalogues/xml/tree.ts";

export interface XmlElement {
  /** With its prefix, as it was written. */
  tag: string;
  /** Without it, since a file may choose its prefixes. */
  name: string;
  attributes: Record<string, string>;
  children: XmlContent[];
}

export type XmlContent = XmlElement | string;

/** The root element. A document type is passed over, so no entity of one is ever expanded or fetched. */
export function parseXml(text: string, fileName: string): XmlElement {
  const open: NonEmpty<XmlElement> = [{ tag: "", name: "", attributes: {}, children: [] }];
  function add(node: XmlContent): void {
    lastOf(open).children.push(node);
  }
  const parser = new SaxesParser({ fileName, xmlns: false });
  parser.on("opentag", ({ name: tag, attributes }) => {
    const element = { tag, name: localName(tag), attributes, children: [] };
    add(element);
    open.push(element);
  });
  parser.on("closetag", () => {
    open.pop();
  });
  parser.on("text", add);
  parser.on("cdata", add);
  parser.write(text.trimStart()).close();
  return elementsOf(open[0])[0]!;
}

export function writeXml(node: XmlContent): string {
  if (typeof node === "string") return escapeUTF8(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeUTF8(value)}"`);
  return `<${node.tag}${attributes.join("")}>${node.children.map(writeXml).join("")}</${node.tag}>`;
}

export const elementsOf = (parent: XmlElement | undefined): XmlElement[] =>
  parent?.children.filter((node) => typeof node !== "string") ?? [];

/** The first element down a path of names. */
export const childOf = (parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined =>
  path.reduce((element, name) => elementsOf(element).find((child) => child.name === name), parent);

/** The elements of some names at any depth, in order, but not those within one another. */
export function findAll(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return elementsOf(parent).flatMap((child) => (names.includes(child.name) ? [child] : findAll(child, ...names)));
}

/** As `findAll`, without Office's fallbacks, which repeat a text box for older programs. */
export const shownIn = (parent: XmlElement | undefined, ...names: string[]): XmlElement[] =>
  findAll(parent, "Fallback", ...names).filter(({ name }) => name !== "Fallback");

export function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  for (const key in element?.attributes) if (localName(key) === name) return element.attributes[key];
  return undefined;
}

export const textIn = (node: XmlContent | undefined): string =>
  typeof node === "string" ? node : (node?.children.map(textIn).join("") ?? "");

/** Puts what `replace` gives in the place of each element below `parent`, the innermost first. */
export function rewrite(parent: XmlElement, replace: (element: XmlElement) => XmlContent | XmlContent[]): void {
  parent.children = parent.children.flatMap((node) => {
    if (typeof node === "string") return node;
    rewrite(node, replace);
    return replace(node);
  });
}
