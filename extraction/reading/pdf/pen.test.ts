import { expect, test } from "vitest";
import { IDENTITY, newPen, write } from "./pen.ts";

const written = (font, text) =>
  write(
    { ...newPen(IDENTITY), font, fontSize: 10 },
    [...text].map((unicode) => ({ unicode, width: 500, isSpace: false })),
  )
    .map((glyph) => glyph.text)
    .join("");

test("the ligatures of TeX's bitmap fonts are spelt out, and any other font's control codes are unknown", () => {
  expect(written({ isType3Font: true }, "\x1cxed o\x1ece \rood")).toBe("fixed office flood");
  expect(written({}, "\x1cxed")).toBe("\ufffdxed");
});

test("a plain letter that such a font gives a control code stays that letter", () => {
  const pen = { ...newPen(IDENTITY), font: { isType3Font: true }, fontSize: 10 };
  const [glyph] = write(pen, [{ unicode: "\r", originalCharCode: 99, width: 440, isSpace: false }]);
  expect(glyph.text).toBe("c");
});
