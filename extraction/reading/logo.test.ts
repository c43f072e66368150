import sharp from "sharp";
import { expect, test } from "vitest";
import { drawLogo } from "./logo.ts";

const draw = (file: string | Buffer) => drawLogo({ base64: Buffer.from(file).toString("base64") });
const svg = (inside: string, size = 'viewBox="0 0 20 10"'): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${inside}</svg>`;
const dot = (fill: string): string => `<circle cx="5" cy="5" r="4" fill="${fill}"/>`;

test("an SVG becomes sharp pixels, and nothing else", async () => {
  const { png, ...facts } = await draw(svg(`<script>alert(1)</script>${dot("#112233")}`));
  const bytes = Buffer.from(png, "base64");
  expect(facts).toEqual({ width: 320, height: 160, faintOn: "dark" });
  expect([(await sharp(bytes).metadata()).format, bytes.includes("alert")]).toEqual(["png", false]);
  // The dot's edge is at 16 pixels, and would be blurred if a small drawing had been enlarged.
  const row = await sharp(bytes).extract({ left: 13, top: 80, width: 6, height: 1 }).extractChannel(3).raw().toBuffer();
  expect([row[0], row[5]]).toEqual([0, 255]);
});

test.each([
  "\uFEFF",
  `<?xml version="1.0" encoding="iso-8859-1"?>\r\n<!-- ${"Made up. ".repeat(300)}-->\r\n`,
  '<!DOCTYPE svg [<!ENTITY ink "#112233">]>',
])("an SVG is read whatever its editor put before it: %#", async (start) => {
  expect((await draw(start + svg(dot("red")))).width).toBe(320);
});

test("only a picture that the page shows through can be faint", async () => {
  const grey = sharp({ create: { width: 3000, height: 100, channels: 3, background: "white" } }).toColourspace("b-w");
  expect(await draw(await grey.jpeg().toBuffer())).toMatchObject({ width: 960, height: 32, faintOn: null });
  expect((await draw(svg(dot("white")))).faintOn).toBe("light");
  expect((await draw(svg(dot("#44aadd")))).faintOn).toBeNull();
});

test.each([
  ["<html><body>No picture", /cannot be read/],
  [svg(dot("red")).slice(0, -9), /cannot be read/],
  [svg('<image href="beside-it.png" width="20" height="10"/>'), /blank/],
  [svg(dot("red"), 'width="20000" height="20000"'), /50 million pixels/],
])("%s is refused", (file, cause) => expect(draw(file)).rejects.toThrow(cause));
