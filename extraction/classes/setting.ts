import { uniqBy } from "es-toolkit";
import type { TextSetting, Signature } from "./signature.ts";
import { warpedLikeness } from "./warp.ts";

/** How far two pages' settings may differ before they count as half alike. A scanner is less exact than a printer. */
interface Tolerance {
  /** In thousandths of the page's width. */
  across: number;
  /** As a share of the type size. */
  size: number;
}
const PRINTED: Tolerance = { across: 12, size: 0.04 };
const SCANNED: Tolerance = { across: 50, size: 0.2 };
/** Down the page, a longer title moves everything. */
const DOWN = 250;

/** 1 for no difference, a half at the tolerance, and falling quickly after. */
const closeness = (difference: number, tolerance: number): number => 1 / (1 + (difference / tolerance) ** 2);

/** From 0 to 1: whether two pieces of text are in type of one size and hang from the same edge or centre. */
export type SettingLikeness = (a: TextSetting, b: TextSetting) => number;

/** `shift` is how far to the right the first page was scanned, compared with the other. */
export function settingLikeness(one: Signature, other: Signature, shift: number): SettingLikeness {
  const tolerance = one.scanned || other.scanned ? SCANNED : PRINTED;
  return (a, b) => {
    const left = a.left - b.left - shift;
    const right = a.right - b.right - shift;
    const across = Math.min(Math.abs(left), Math.abs(right), Math.abs(left + right) / 2);
    const size = (a.size - b.size) / Math.max(a.size, b.size, 1);
    return closeness(across, tolerance.across) * closeness(size, tolerance.size) * closeness(a.top - b.top, DOWN);
  };
}

/** From 0 to 1: whether the blocks, from top to bottom, agree in alignment, size, weight and length. */
export function blockLikeness(one: Signature, other: Signature, likeness: SettingLikeness): number {
  const otherWeight = one.scanned || other.scanned ? 0.9 : 0.7;
  return warpedLikeness(
    one.blocks,
    other.blocks,
    (a, b) => likeness(a, b) * (a.prose === b.prose ? 1 : 0.6) * (a.bold === b.bold ? 1 : otherWeight),
  );
}

/** Each kind of type on a born-digital page, the largest first. */
export function typesOf({ lines, fonts }: Signature): { size: string; typeface: string }[] {
  const types = lines
    .toSorted((a, b) => b.size - a.size)
    .flatMap(({ font, size, bold }) => {
      const typeface = font === undefined ? undefined : fonts[font];
      return typeface === undefined ? [] : { size: `${Math.round(size)}${bold ? " bold" : ""}`, typeface };
    });
  return uniqBy(types, ({ size }) => size);
}

/** A series keeps its sizes for longer than its typefaces, which change with the author's software. */
const OTHER_TYPEFACE = 0.7;

/** The share of kinds of type that two pages have in common. Nothing if either has no fonts, as on a scan. */
export function fontLikeness(one: Signature, other: Signature): number | undefined {
  const a = typesOf(one);
  const b = typesOf(other);
  if (a.length === 0 || b.length === 0) return undefined;
  let shared = 0;
  for (const { size, typeface } of a) {
    const twin = b.find((type) => type.size === size);
    if (twin) shared += twin.typeface === typeface ? 1 : OTHER_TYPEFACE;
  }
  return (2 * shared) / (a.length + b.length);
}
