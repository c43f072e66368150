import type { Glyph } from "../../layout/content.ts";
import { groupBy } from "../../lists.ts";
import { median } from "../../numbers.ts";

/** In ems, for a typeface of usual proportions. */
const SMALL_LETTER = 0.5;
const CAPITAL = 0.7;

/** A bitmap font may state any size, since its matrix makes up for it. Where that shows, the widths tell the real one. */
export function withMeasuredSizes(glyphs: Glyph[]): Glyph[] {
  const isOff = ({ width, style }: Glyph): boolean => style.size < 2 && width > 4 * style.size;
  if (!glyphs.some(isOff)) return glyphs;
  const faceOf = ({ style }: Glyph): string => `${style.font} ${style.size}`;
  const estimate = ({ text, width }: Glyph): number => width / (/\p{Lu}/u.test(text) ? CAPITAL : SMALL_LETTER);
  const byFace = groupBy(glyphs.filter(isOff), faceOf);
  const sizes = new Map([...byFace].map(([face, own]) => [face, median(own.map(estimate))]));
  return glyphs.map((glyph) => ({
    ...glyph,
    style: { ...glyph.style, size: sizes.get(faceOf(glyph)) ?? glyph.style.size },
  }));
}
