import type { Region } from "../values/model.ts";
import { wideGaps } from "./byline.ts";
import { toRegion } from "./geometry.ts";
import type { Page } from "./model.ts";
import { linesOf } from "./text.ts";

export interface PlacedWord {
  text: string;
  box: Region;
  /** The place of its line in reading order. */
  line: number;
  /** A wide gap or a raised mark stands before it. In a byline, that begins another name. */
  apart: boolean;
}

export function placedWords(page: Page): PlacedWord[] {
  return linesOf(page).flatMap((printed, line) => {
    const { words } = printed;
    const parted = wideGaps(printed);
    return words.flatMap(({ text, box, raised }, at) =>
      raised ? [] : { text, box: toRegion(box, page), line, apart: Boolean(parted[at] || words[at - 1]?.raised) },
    );
  });
}
