import { expect, test } from "vitest";
import { block, layout, page } from "../layout/testing/pages.ts";
import { scoreLines } from "./lines.ts";

test("the baseline learns the title lines of other documents, and Recto's wrong line counts against it", () => {
  const documents = Array.from({ length: 10 }, (_, at) => {
    const title = `Tides of Estuary Number ${at}`;
    const blocks = [
      block("Made-up Institute", { top: 60 }),
      block(title, { top: 200, size: 22, bold: true }),
      block("Ada Quill", { top: 300 }),
    ];
    return {
      layout: layout([page(blocks)]),
      verified: { title: [title] },
      read: { title: [at === 0 ? "Made-up Institute" : title] },
    };
  });
  expect(scoreLines({ documents }).title).toEqual({
    recto: { right: 9, given: 10, wanted: 10 },
    baseline: { right: 10, given: 10, wanted: 10 },
  });
});
