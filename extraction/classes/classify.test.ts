import { expect, test, vi } from "vitest";
import { block, layout, page } from "../layout/testing/pages.ts";
import { classify } from "./classify.ts";
import * as likenesses from "./likeness.ts";
import { MemoryIndex } from "./memory-index.ts";
import { signatureOf } from "./signature.ts";

// Pages stand on a line, and are barely alike when no more than ten apart.
vi.spyOn(likenesses, "likeness").mockImplementation((a, b) => (Math.abs(a.place - b.place) <= 10 ? 0.55 : 0));

async function countClasses(places) {
  const signature = signatureOf(layout([page([block("Harbour Research Laboratory", { top: 100 })])]));
  const index = new MemoryIndex();
  for (const place of places) await classify(index, String(place), { ...signature, place });
  return new Set(places.map((place) => index.classOf(String(place)))).size;
}

test("a page unites two classes when it is like two members of each, but not when it is like only one", async () => {
  expect(await countClasses([0, 1, 18, 19, 9])).toBe(1);
  expect(await countClasses([0, 1, 19, 25, 9])).toBe(2);
});
