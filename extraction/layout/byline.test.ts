import { expect, test } from "vitest";
import { bylineText } from "./byline.ts";

/** A line of words ten points wide, each after a gap in tenths of the type size. */
function spaced(...parts) {
  let right = 0;
  const words = parts.map(([gap, text]) => ({ text, box: { left: right + gap, right: (right += gap + 10) } }));
  return { text: words.map(({ text }) => text).join(" "), words, size: 10 };
}

test("twice the usual space parts two names, but not an initial from its name", () => {
  const line = spaced([0, "Ada"], [3.5, "Quill"], [8, "Tam"], [3.5, "Ivo"], [3.5, "O."], [8, "Brindle"]);
  expect(bylineText(line)).toBe("Ada Quill ; Tam Ivo O. Brindle");
});
