import { zip } from "es-toolkit";
import { termsIn } from "../classes/terms.ts";
import { centreX, widthOf } from "../layout/geometry.ts";
import type { Block, Layout, Line, Page } from "../layout/model.ts";
import { linesInBlocks, linesOf } from "../layout/text.ts";
import { median } from "../numbers.ts";
import { findDates } from "../values/dates/dates.ts";
import { findIdentifiers } from "../values/identifiers/identifiers.ts";
import { isOrganisation } from "../values/names/organisations.ts";
import { PLAUSIBLE, plausibility } from "../values/plausibility.ts";
import { isCapitals, wordCount } from "../values/text.ts";

const MOST_WORDS = 8;

/** What the baseline knows of each line of a layout, in reading order: its type, place, wording and neighbours. */
export function lineFeatures(layout: Layout): string[][] {
  return layout.pages.flatMap((page) => {
    const sizes = linesOf(page).map((line) => line.size);
    const largest = Math.max(...sizes);
    const usual = median(sizes);
    const own = linesOf(page).map((line) => [
      `size ${band(line.size / largest, 5)}`,
      `size against usual ${band(Math.min(line.size / usual, 2), 4)}`,
      ...kindsOf(line),
      `opens with ${termsIn(line.text)[0]}`,
    ]);
    const where = page.number === layout.titlePage ? "title page" : `page ${Math.min(page.number, 6)}`;
    return zip(linesInBlocks(page), own).map(([{ block, line }, features], at) => [
      ...new Set([
        "line",
        where,
        `line ${Math.min(at, 12)}`,
        ...features,
        ...features.map((feature) => `${where}: ${feature}`),
        ...(own[at - 1] ?? []).map((feature) => `before: ${feature}`),
        ...(own[at + 1] ?? []).map((feature) => `after: ${feature}`),
        ...placeOf(line, block, page),
        ...termsIn(line.text)
          .slice(0, MOST_WORDS)
          .map((term) => `word ${term}`),
      ]),
    ]);
  });
}

function kindsOf({ text, bold, italic }: Line): string[] {
  const kinds = {
    bold,
    italic,
    capitals: isCapitals(text),
    digits: /\d/.test(text),
    address: /@|:\/\//.test(text),
    names: plausibility("creator", text) >= PLAUSIBLE,
    date: findDates(text).length > 0,
    identifier: findIdentifiers(text).length > 0,
    organisation: isOrganisation(text),
    [`words ${Math.ceil(Math.log2(wordCount(text) + 1))}`]: true,
  };
  return Object.keys(kinds).filter((kind) => kinds[kind]);
}

function placeOf(line: Line, block: Block, page: Page): string[] {
  return [
    `top ${band(line.box.top / page.height, 10)}`,
    `centre ${band(centreX(line.box) / page.width, 8)}`,
    `width ${band(widthOf(line.box) / page.width, 5)}`,
    block.alignment,
    `block of ${Math.min(block.lines.length, 5)}`,
    `block opens with ${termsIn(block.lines[0].text)[0]}`,
  ];
}

function band(share: number, bands: number): number {
  return Math.round(share * bands);
}
