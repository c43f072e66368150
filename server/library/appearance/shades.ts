import { clampChroma, formatHex, modeLrgb, modeOklch, modeRgb, useMode, wcagContrast } from "culori/fn";

/** What the pages make of an accent colour in one scheme, each as "#rrggbb". */
export interface Shades {
  /** For links and buttons. */
  accent: string;
  /** For the text of a button. */
  onAccent: string;
  /** A tint behind ordinary text. */
  wash: string;
}

export type Palette = Record<keyof typeof SCHEMES, Shades>;

useMode(modeRgb);
useMode(modeLrgb);
const toOklch = useMode(modeOklch);

/** WCAG's level AA for text. */
const LEAST_CONTRAST = 4.5;
const STEP = 0.005;

/** `ground` is at least as close to the accent as any background of the pages. A test holds that. */
const SCHEMES = {
  light: { ground: "#e9e9e9", onAccent: "#ffffff", wash: { l: 0.95, c: 0.02 }, towards: -1 },
  dark: { ground: "#333333", onAccent: "#141210", wash: { l: 0.28, c: 0.035 }, towards: 1 },
};

function shadesIn(scheme: (typeof SCHEMES)["light"], colour: string): Shades {
  const { l, c, h } = toOklch(colour)!;
  const shade = (lightness: number, chroma: number): string =>
    formatHex(clampChroma({ mode: "oklch", l: lightness, c: chroma, h }, "oklch"));
  let accent = colour;
  // It ends at black or white at the latest.
  for (let lightness = l; wcagContrast(accent, scheme.ground) < LEAST_CONTRAST; lightness += scheme.towards * STEP)
    accent = shade(lightness, c);
  return { accent, onAccent: scheme.onAccent, wash: shade(scheme.wash.l, Math.min(c, scheme.wash.c)) };
}

/** A colour stays as it is where it can be read. Elsewhere it keeps its hue, and is made just dark or light enough. */
export function paletteOf(colour: string): Palette {
  return { light: shadesIn(SCHEMES.light, colour), dark: shadesIn(SCHEMES.dark, colour) };
}
