import { readFileSync } from "node:fs";
import { oklch } from "culori";
import fc from "fast-check";
import { expect, test } from "vitest";
import { paletteOf } from "./shades.ts";

const styles = readFileSync("app/_styles/base.css", "utf8");
const BACKGROUNDS = ["paper", "card", "wash", "doubt-wash", "good-wash", "danger-wash"];

function inPages(name: string, scheme: string): string {
  const [, light, dark] = new RegExp(`--${name}: light-dark\\((#\\w+), (#\\w+)\\)`).exec(styles)!;
  return scheme === "light" ? light! : dark!;
}

/** As WCAG 2 defines it, without the library that the code uses. */
function contrast(...colours: string[]): number {
  const [one, other] = colours.map((colour) => {
    const [red, green, blue] = [...Buffer.from(colour.slice(1), "hex")].map((byte) =>
      byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(one / other, other / one);
}

const anyColour = fc
  .uint8Array({ minLength: 3, maxLength: 3 })
  .map((bytes) => `#${Buffer.from(bytes).toString("hex")}`);
const CORNERS = ["#000000", "#ffffff", "#ff0000", "#00ff00", "#0000ff", "#ffff00", "#00ffff", "#ff00ff", "#777777"];

test("any colour can be read on every background of the pages, light and dark", () => {
  fc.assert(
    fc.property(anyColour, (colour) => {
      for (const [scheme, { accent, onAccent, wash }] of Object.entries(paletteOf(colour))) {
        const grounds = [...BACKGROUNDS.map((name) => inPages(name, scheme)), wash, onAccent];
        const contrasts = [
          ...grounds.map((ground) => contrast(accent, ground)),
          ...["ink", "quiet"].map((name) => contrast(inPages(name, scheme), wash)),
        ];
        expect(Math.min(...contrasts)).toBeGreaterThanOrEqual(4.5);
      }
    }),
    { seed: 1, numRuns: 500, examples: CORNERS.map((colour) => [colour]) },
  );
});

test("a colour stays as it is where it can be read, and keeps its hue elsewhere", () => {
  const { light, dark } = paletteOf("#1a5fb4");
  expect(light.accent).toBe("#1a5fb4");
  expect(Math.abs(oklch(dark.accent)!.h! - oklch("#1a5fb4")!.h!)).toBeLessThan(3);
  expect(paletteOf("#ffd700").dark.accent).toBe("#ffd700");
});
