import type { Glyph } from "../../layout/content.ts";
import type { Box } from "../../layout/model.ts";

/** How a glyph was painted, where that may hide it. */
export type Faintness = "white" | "invisible";

export const isWhite = (colour: string): boolean => /^#(?:f[a-f]){3}$/i.test(colour);

/**
 * The glyphs that a reader sees. White ones need something under them. Invisible ones count only over a picture, where
 * they are its OCR. A page with nothing else is left as it is, since its ground may be of a kind that was not followed.
 */
export function withoutUnseen(glyphs: Glyph[], faint: Map<Glyph, Faintness>, grounds: Box[], images: Box[]): Glyph[] {
  if (faint.size === 0) return glyphs;
  const under = { white: [...grounds, ...images], invisible: images };
  const seen = glyphs.filter((glyph) => {
    const faintness = faint.get(glyph);
    return !faintness || under[faintness].some((box) => isBehind(box, glyph));
  });
  return seen.length > glyphs.length / 4 ? seen : glyphs;
}

function isBehind(box: Box, { x, y, style: { size } }: Glyph): boolean {
  return x > box.left - size && x < box.right + size && y > box.top - size / 4 && y < box.bottom + size / 2;
}
