import { type Look, type Paragraph, paragraphOf } from "../model.ts";

/** The type of a slide's parts, where the slide itself says nothing of it. */
const SLIDE_LOOKS = {
  title: { size: 32, alignment: "centre", spaceAfter: 18 },
  subtitle: { size: 20, alignment: "centre", spaceAfter: 6 },
  other: { size: 16, spaceAfter: 4 },
} satisfies Record<string, Look>;

export interface SlideShape {
  part: keyof typeof SLIDE_LOOKS;
  paragraphs: Paragraph[];
}

/** A page of its own, with the title first wherever that was drawn. */
export function slideOf(shapes: SlideShape[]): Paragraph[] {
  const ordered = shapes.toSorted((a, b) => Number(b.part === "title") - Number(a.part === "title"));
  const paragraphs = ordered.flatMap(({ part, paragraphs: own }) =>
    own.map(({ runs, look }) => ({ runs, look: { ...SLIDE_LOOKS[part], ...look } })),
  );
  return [paragraphOf("", { newPage: true }), ...paragraphs];
}
