import type { Glyph } from "../layout/content.ts";
import { median } from "../layout/geometry.ts";

/** In ems, for a typeface of usual proportions. */
const SMALL_LETTER = 0.5;
const CAPITAL = 0.7;

/** A bitmap font may state any size, since its matrix makes up for it. Where that shows, the widths tell the real one. */
export function withMeasuredSizes(glyphs: Glyph[]): Glyph[] {
  const isOff = ({ width, style }: Glyph): boolean => style.size < 2 && width > 4 * style.size;
  if (!glyphs.some(isOff)) return glyphs;
  const faceOf = ({ style }: Glyph): string => `${style.font} ${style.size}`;
  const estimates = new Map<string, number[]>();
  for (const glyph of glyphs.filter(isOff)) {
    const estimate = glyph.width / (/\p{Lu}/u.test(glyph.text) ? CAPITAL : SMALL_LETTER);
    if (!estimates.get(faceOf(glyph))?.push(estimate)) estimates.set(faceOf(glyph), [estimate]);
  }
  const sizes = new Map([...estimates].map(([face, all]) => [face, median(all)]));
  return glyphs.map((glyph) => ({
    ...glyph,
    style: { ...glyph.style, size: sizes.get(faceOf(glyph)) ?? glyph.style.size },
  }));
}
