import { type Manuscript, merged, type Paragraph, textOfParagraph } from "../model.ts";
import type { Package } from "../package.ts";
import { attributeOf, childOf, findAll, shownIn, textIn, type XmlElement } from "../xml.ts";
import { relationsOf } from "./relations.ts";
import { type SlideShape, slideOf } from "./slides.ts";

const PARTS: Record<string, SlideShape["part"]> = { title: "title", ctrTitle: "title", subTitle: "subtitle" };

export async function readSlides(parts: Package, main: string): Promise<Omit<Manuscript, "properties">> {
  const relations = await relationsOf(parts, main);
  const paragraphs: Paragraph[] = [];
  const margins: XmlElement[] = [];
  const layouts = new Set<string>();
  for (const listed of findAll(childOf(await parts.xml(main), "sldIdLst"), "sldId")) {
    const name = relations.namedBy(listed);
    const slide = await parts.xml(name);
    if (!name || !slide) throw new Error("it lacks one of its slides.");
    if (/^(?:0|false)$/.test(attributeOf(slide, "show") ?? "")) continue;
    const shapes = shapesIn(slide).filter((shape) => placeOf(shape) !== "sldNum");
    margins.push(...shapes.filter((shape) => placeOf(shape) === "ftr"));
    const partOf = (shape: XmlElement): SlideShape["part"] => PARTS[placeOf(shape) ?? ""] ?? "other";
    paragraphs.push(...slideOf(shapes.map((shape) => ({ part: partOf(shape), paragraphs: paragraphsIn(shape) }))));
    for (const layout of (await relationsOf(parts, name)).ofType("slideLayout")) layouts.add(layout);
  }
  // A slide shows what its layout and its master hold, apart from their placeholders.
  for (const name of layouts) {
    margins.push(...shapesIn(await parts.xml(name)).filter((shape) => placeOf(shape) === undefined));
    for (const master of (await relationsOf(parts, name)).ofType("slideMaster")) layouts.add(master);
  }
  return { paragraphs, margins: margins.flatMap(paragraphsIn).map(textOfParagraph), isOfSlides: true };
}

const shapesIn = (slide: XmlElement | undefined): XmlElement[] => shownIn(slide, "sp", "graphicFrame");

/** The kind of placeholder that a shape fills, if it fills one. */
function placeOf(shape: XmlElement): string | undefined {
  const [placeholder] = findAll(shape, "ph");
  return placeholder && (attributeOf(placeholder, "type") ?? "body");
}

function paragraphsIn(shape: XmlElement): Paragraph[] {
  return findAll(shape, "p").map((paragraph) => ({
    look: attributeOf(childOf(paragraph, "pPr"), "algn") === "ctr" ? { alignment: "centre" } : {},
    runs: findAll(paragraph, "r", "br").map((run) => {
      const number = (name: string): number => Number(attributeOf(childOf(run, "rPr"), name));
      const look = { size: number("sz") / 100, bold: number("b") > 0, raised: number("baseline") > 0 };
      return { text: run.name === "br" ? "\n" : textIn(childOf(run, "t")), look: merged(look) };
    }),
  }));
}
