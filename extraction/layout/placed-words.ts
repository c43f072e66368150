import type { Region } from "../values/model.ts";
import { toRegion } from "./geometry.ts";
import type { Page } from "./model.ts";
import { linesOf } from "./text.ts";

export interface PlacedWord {
  text: string;
  box: Region;
  /** The place of its line in reading order. */
  line: number;
}

export function placedWords(page: Page): PlacedWord[] {
  return linesOf(page).flatMap(({ words }, line) =>
    words.filter(({ raised }) => !raised).map(({ text, box }) => ({ text, box: toRegion(box, page), line })),
  );
}
