import { memoised } from "../../../remembered.ts";
import {
  alignmentOf,
  DEEPEST_STYLE,
  type Look,
  type Manuscript,
  merged,
  type Paragraph,
  rowOf,
  type TextRun,
  type Styles,
  textOfParagraph,
} from "../model.ts";
import { attributeOf, childOf, elementsOf, findAll, textIn, type XmlElement, type XmlContent } from "../xml.ts";
import { type SlideShape, slideOf } from "./slides.ts";

const POINTS: Record<string, number> = { pt: 1, pc: 12, in: 72, cm: 72 / 2.54, mm: 72 / 25.4 };
const SIGNS: Record<string, string> = { s: " ", tab: "\t", "line-break": "\n" };
/** Within a paragraph, only these and fields hold its own words. */
const APART = /^(?:note|frame|custom-shape|rect|ellipse|g|hidden-text|ruby-text)$/;
/** A file may use this style and leave it to the program to define. */
const BUILT_IN_TITLE: Look = { size: 28, bold: true, alignment: "centre", spaceAfter: 6 };

/** The text of a document or a presentation, from its `content.xml` and `styles.xml`. */
export function readOpenDocument(content: XmlElement, shared: XmlElement | undefined): Omit<Manuscript, "properties"> {
  const styles = stylesIn([childOf(content, "automatic-styles"), childOf(shared, "styles")]);
  const masters = findAll(shared, "master-page");
  const linesIn = (elements: XmlElement[]): string[] =>
    elements.flatMap((element) => paragraphsIn(element, () => ({}))).map(textOfParagraph);
  const presentation = childOf(content, "body", "presentation");
  if (!presentation) return { paragraphs: paragraphsIn(childOf(content, "body"), styles), margins: linesIn(masters) };

  const slides = findAll(presentation, "page").filter((slide) => !styleOf(slide, styles).hidden);
  const used = new Set(slides.map((slide) => attributeOf(slide, "master-page-name")));
  const onMasters = masters
    .filter((master) => used.has(attributeOf(master, "name")))
    .flatMap(shapesOn)
    .filter((shape) => ["footer", "header", undefined].includes(attributeOf(shape, "class")));
  const shapeOf = (shape: XmlElement): SlideShape => {
    const part = attributeOf(shape, "class");
    return { part: part === "title" || part === "subtitle" ? part : "other", paragraphs: paragraphsIn(shape, styles) };
  };
  return {
    paragraphs: slides.flatMap((slide) => slideOf(shapesOn(slide).map(shapeOf))),
    margins: [...findAll(presentation, "footer-decl", "header-decl").map(textIn), ...linesIn(onMasters)],
    isOfSlides: true,
  };
}

const shapesOn = (page: XmlElement): XmlElement[] => elementsOf(page).filter(({ name }) => name !== "notes");

const styleOf = (element: XmlElement, styles: Styles): Look => styles(attributeOf(element, "style-name") ?? "");

function stylesIn(lists: (XmlElement | undefined)[]): Styles {
  const styles = lists.flatMap((list) => findAll(list, "style"));
  const named = (name: string | undefined): XmlElement | undefined =>
    styles.find((style) => name !== undefined && attributeOf(style, "name") === name);
  return memoised((name) => {
    if (name === "Title" && !named(name)) return BUILT_IN_TITLE;
    const chain: XmlElement[] = [];
    for (let one = named(name); one && chain.length < DEEPEST_STYLE; one = named(attributeOf(one, "parent-style-name")))
      chain.unshift(one);
    return chain.reduce<Look>((above, style) => merged(above, lookOf(style, above)), {});
  });
}

function lookOf(style: XmlElement, above: Look): Look {
  const said = (name: string): string | undefined =>
    elementsOf(style)
      .map((properties) => attributeOf(properties, name))
      .find(Boolean);
  const matches = (name: string, pattern: RegExp): boolean | undefined => {
    const value = said(name);
    return value === undefined ? undefined : pattern.test(value);
  };
  const measure = (name: string): number => {
    const [, amount, unit = ""] = /^([\d.]+)(.+)$/.exec(said(name) ?? "") ?? [];
    return Number(amount) * (unit === "%" && name === "font-size" ? (above.size ?? 12) / 100 : (POINTS[unit] ?? NaN));
  };
  return {
    size: measure("font-size"),
    bold: matches("font-weight", /^(?:bold|[6-9]00)$/),
    italic: matches("font-style", /italic|oblique/),
    raised: matches("text-position", /^(?:super|[1-9])/),
    hidden: matches("display", /none/) ?? matches("visibility", /hidden/),
    alignment: alignmentOf(said("text-align")),
    spaceBefore: measure("margin-top"),
    spaceAfter: measure("margin-bottom"),
    newPage: attributeOf(style, "master-page-name") ? true : matches("break-before", /page/),
  };
}

function paragraphsIn(parent: XmlElement | undefined, styles: Styles): Paragraph[] {
  return elementsOf(parent).flatMap((element) => {
    if (attributeOf(element, "display") === "none") return [];
    if (element.name === "table-row") return rowOf(elementsOf(element).map((cell) => paragraphsIn(cell, styles)));
    // Those within a paragraph are in its notes and text boxes.
    const within = paragraphsIn(element, styles);
    if (element.name !== "p" && element.name !== "h") return within;
    const look = styleOf(element, styles);
    const runs = element.children.flatMap((node) => runsIn(node, {}, styles));
    return [{ look, runs: runs.filter((run) => !(run.look.hidden ?? look.hidden)) }, ...within];
  });
}

function runsIn(node: XmlContent, look: Look, styles: Styles): TextRun[] {
  if (typeof node === "string") return [{ text: node.replace(/[\n\t ]+/g, " "), look }];
  const sign = Object.hasOwn(SIGNS, node.name) && SIGNS[node.name];
  if (sign) return [{ text: sign, look }];
  if (APART.test(node.name) || node.name === "p") return [];
  return node.children.flatMap((child) => runsIn(child, merged(look, styleOf(node, styles)), styles));
}
