import { uniq } from "es-toolkit";
import type { Layout, Page } from "../layout/model.ts";
import { textOf } from "../layout/text.ts";
import { groupBy } from "../lists.ts";
import { median } from "../numbers.ts";
import { isFront } from "../reading/front-matter.ts";
import { remembered } from "../remembered.ts";
import { dateOrderIn } from "../values/dates/dates.ts";
import type { ReadingContext } from "../values/house-form.ts";
import { fold } from "../values/text.ts";
import { type PreparedPage, preparePage } from "./prepared-page.ts";

/** A document's front matter, with what its pages tell of each other. */
export interface Front {
  layout: Layout;
  /** The title page, and those after it. */
  pages: PreparedPage[];
  context: ReadingContext;
  /** The size of most of its text. */
  usualSize: number;
  /** The folded words that stand on more than one line. */
  recurring: Set<string>;
  /** The folded words that it writes in small letters somewhere, and so are hardly names. */
  commonWords: Set<string>;
  /** Its e-mail addresses before the @, folded and run together. */
  mailboxes: string;
}

export const frontOf = remembered((layout: Layout): Front => {
  const isRead = (page: Page): boolean => page.number >= layout.titlePage && isFront(page);
  const pages = layout.pages.filter(isRead).map(preparePage);
  const lines = pages.flatMap((page) => page.lines);
  const prose = layout.pages.map(textOf).join("\n");
  const mentions = groupBy(
    lines.flatMap(({ folded }) => uniq(folded.split(" "))),
    (word) => word,
  );
  const mailLines = lines.filter(({ text }) => text.includes("@"));
  return {
    layout,
    pages,
    context: { prose, dateOrder: dateOrderIn(prose) },
    usualSize: median(lines.flatMap((line) => line.words.map(() => line.size))),
    recurring: new Set([...mentions].flatMap(([word, all]) => (all.length > 1 ? word : []))),
    commonWords: new Set(prose.match(/(?<= )[a-z]{3,}(?=[ ,;]|\. )/g)),
    mailboxes: fold(
      mailLines.flatMap(({ text }) => text.match(/(?:[{[(][^@]{0,200}|[^\s@]{1,60}) ?@/g) ?? []).join(""),
    ),
  };
});
