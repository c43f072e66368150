import { groupBy } from "../lists.ts";
import type { Region } from "../values/model.ts";
import { toRegion, turnBox } from "./geometry.ts";
import type { Page } from "./model.ts";
import { type PlacedWord, placedWords } from "./placed-words.ts";
import { linesInBlocks } from "./text.ts";

/** The words of a page's text, with their places. */
export interface PageWords {
  blocks: PlacedWord[][];
  stamps: PlacedWord[][];
  /** Degrees clockwise by which the page has to be turned to stand as the words' boxes have it. */
  turn: Page["turn"];
  /** They were read by Recto's OCR, so the file itself does not have them. */
  isRecognised: boolean;
}

export function pageWordsOf(page: Page): PageWords {
  const lines = linesInBlocks(page);
  const stamps = page.stamps.map(({ words }, at) =>
    words.map(({ text, box }) => ({ text, box: toRegion(box, page), line: lines.length + at, apart: false })),
  );
  return {
    blocks: [...groupBy(placedWords(page), ({ line }) => lines[line]?.block).values()],
    stamps,
    turn: page.turn,
    isRecognised: page.readFrom === "ocr",
  };
}

const OPPOSITE = { 0: 0, 90: 270, 180: 180, 270: 90 } as const;
const WHOLE_PAGE = { width: 1, height: 1 };

/** Where a region of the upright page lies on the page as it was before `turn`. */
export function turnedBack(region: Region, turn: Page["turn"]): Region {
  if (turn === 0) return region;
  const upright = { left: region.x, top: region.y, right: region.x + region.width, bottom: region.y + region.height };
  const { left, top, right, bottom } = turnBox(upright, OPPOSITE[turn], WHOLE_PAGE);
  return { x: left, y: top, width: right - left, height: bottom - top };
}
