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
  TWIPS_IN_A_POINT,
} from "../model.ts";
import type { Package } from "../package.ts";
import { attributeOf, childOf, elementsOf, findAll, shownIn, textIn, type XmlElement } from "../xml.ts";
import { relationsOf } from "./relations.ts";

const SIGNS: Record<string, string> = { tab: "\t", ptab: "\t", cr: "\n", br: "\n", noBreakHyphen: "-" };

export async function readWord(parts: Package, main: string): Promise<Pick<Manuscript, "paragraphs" | "margins">> {
  const relations = await relationsOf(parts, main);
  const styles = stylesIn(await parts.xml(relations.ofType("styles")[0]));
  const partsOf = (...types: string[]): Promise<(XmlElement | undefined)[]> =>
    Promise.all(relations.ofType(...types).map(parts.xml));
  const body = [await parts.xml(main), ...(await partsOf("footnotes", "endnotes"))];
  const margins = await partsOf("header", "footer");
  // A watermark's words are drawn as shapes, which no page has as text.
  const watermarks = [...body, ...margins].flatMap((root) => findAll(root, "textpath"));
  return {
    paragraphs: body.flatMap((root) => paragraphsIn(root, styles)),
    margins: [
      ...margins.flatMap((root) => paragraphsIn(root, styles)).map(textOfParagraph),
      ...watermarks.flatMap((path) => attributeOf(path, "string") ?? []),
    ],
  };
}

const valueOf = (parent: XmlElement | undefined, ...path: string[]): string | undefined =>
  attributeOf(childOf(parent, ...path), "val");

/** Of a style, a paragraph or a run. */
function lookOf(paragraph: XmlElement | undefined, letters: XmlElement | undefined): Look {
  const isOn = (element: XmlElement | undefined): boolean | undefined =>
    element && !/^(?:0|false|off)$/.test(attributeOf(element, "val") ?? "");
  const space = (side: string): number => Number(attributeOf(childOf(paragraph, "spacing"), side)) / TWIPS_IN_A_POINT;
  const position = valueOf(letters, "vertAlign");
  return merged({
    size: Number(valueOf(letters, "sz")) / 2,
    bold: isOn(childOf(letters, "b")),
    italic: isOn(childOf(letters, "i")),
    hidden: isOn(childOf(letters, "vanish")),
    raised: position === undefined ? undefined : position === "superscript",
    alignment: alignmentOf(valueOf(paragraph, "jc")),
    spaceBefore: space("before"),
    spaceAfter: space("after"),
    newPage: isOn(childOf(paragraph, "pageBreakBefore")),
  });
}

/** The empty id gives the look of a paragraph that names no style. */
function stylesIn(root: XmlElement | undefined): Styles {
  const styles = findAll(root, "style");
  const defaults = childOf(root, "docDefaults");
  const plain = lookOf(childOf(defaults, "pPrDefault", "pPr"), childOf(defaults, "rPrDefault", "rPr"));
  const isOfParagraph = (style: XmlElement): boolean => attributeOf(style, "type") === "paragraph";
  const named = (id: string | undefined): XmlElement | undefined =>
    styles.find((style) => id !== undefined && attributeOf(style, "styleId") === id);
  return memoised((id) => {
    const own = id ? named(id) : styles.find((style) => isOfParagraph(style) && attributeOf(style, "default"));
    const chain: Look[] = [];
    for (let style = own; style && chain.length < DEEPEST_STYLE; style = named(valueOf(style, "basedOn")))
      chain.unshift(lookOf(childOf(style, "pPr"), childOf(style, "rPr")));
    return merged(own && !isOfParagraph(own) ? {} : plain, ...chain);
  });
}

function paragraphsIn(root: XmlElement | undefined, styles: Styles): Paragraph[] {
  return shownIn(root, "p", "tr").flatMap((paragraph) => {
    if (paragraph.name === "tr") return rowOf(findAll(paragraph, "tc").map((cell) => paragraphsIn(cell, styles)));
    const settings = childOf(paragraph, "pPr");
    const look = merged(styles(valueOf(settings, "pStyle") ?? ""), lookOf(settings, undefined));
    const runs = shownIn(paragraph, "r").map((run) => runOf(run, styles));
    const section = childOf(settings, "sectPr");
    if (section && valueOf(section, "type") !== "continuous") runs.push({ text: "\f", look: {} });
    // Those within it are in text boxes.
    return [
      ...paragraphsIn(paragraph, styles),
      { look, runs: runs.filter((run) => !(run.look.hidden ?? look.hidden)) },
    ];
  });
}

function runOf(run: XmlElement, styles: Styles): TextRun {
  const letters = childOf(run, "rPr");
  const style = valueOf(run, "rPr", "rStyle");
  const texts = elementsOf(run).map((child) => {
    if (child.name === "t") return textIn(child).replaceAll("\n", " ");
    return child.name === "br" && attributeOf(child, "type") === "page" ? "\f" : (SIGNS[child.name] ?? "");
  });
  return { text: texts.join(""), look: merged(style ? styles(style) : {}, lookOf(undefined, letters)) };
}
