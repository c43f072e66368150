import { type PageWords, turnedBack } from "../../../extraction/layout/page-words.ts";
import type { PlacedWord } from "../../../extraction/layout/placed-words.ts";
import { groupBy } from "../../../extraction/lists.ts";
import type { Region } from "../../../extraction/values/model.ts";
import { UNSPACED_SCRIPT } from "../../../extraction/values/text.ts";
import { joinLines } from "../../../extraction/words/english.ts";
import { comparable } from "./terms.ts";

/** One place where a term stands. */
export interface Mark {
  /** One for each line that it runs over. */
  boxes: Region[];
}

/** Where the pattern of some terms matches on a page, in reading order. */
export function marksOn({ blocks, stamps, turn }: PageWords, pattern: RegExp): Mark[] {
  const { text, owners } = runningText([...blocks, ...stamps]);
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => {
    const words = new Set(owners.slice(index, index + found.length));
    const lines = [...groupBy(words, ({ line }) => line).values()];
    return { boxes: lines.map((line) => turnedBack(regionAround(line), turn)) };
  });
}

/** The page's comparable text, and for each character of it the word that it came from. */
function runningText(blocks: PlacedWord[][]): { text: string; owners: PlacedWord[] } {
  let text = "";
  const owners: PlacedWord[] = [];
  for (const block of blocks) {
    const words = block.flatMap(inCharacters);
    /** The parts of a broken word that stood on the lines before. */
    let begun: string[] = [];
    for (const [at, word] of words.entries()) {
      const letters = comparable(word.text);
      if (!letters) continue;
      const next = words[at + 1];
      const parts = [...begun, word.text];
      const isBroken = next !== undefined && next.line !== word.line && goesOn(parts, next.text);
      begun = isBroken ? parts : [];
      const piece = isBroken ? letters : `${letters} `;
      text += piece;
      owners.push(...Array<PlacedWord>(piece.length).fill(word));
    }
  }
  return { text, owners };
}

/** It asks what made the stored text, so that the marks are those that were counted there. */
function goesOn(parts: string[], next: string): boolean {
  const rest = comparable(next);
  return rest !== "" && comparable(joinLines([...parts, next])) === comparable(joinLines(parts)) + rest;
}

/** Without spaces a whole line is one word. Its characters are about equally wide. */
function inCharacters(word: PlacedWord): PlacedWord[] {
  if (!UNSPACED_SCRIPT.test(word.text)) return [word];
  const pieces = word.text.split(new RegExp(`(${UNSPACED_SCRIPT.source})`, "u")).filter(Boolean);
  const widthOfOne = word.box.width / word.text.length;
  let { x } = word.box;
  return pieces.map((text) => {
    const box = { ...word.box, x, width: text.length * widthOfOne };
    x += box.width;
    return { ...word, text, box };
  });
}

function regionAround(words: PlacedWord[]): Region {
  const x = Math.min(...words.map(({ box }) => box.x));
  const y = Math.min(...words.map(({ box }) => box.y));
  const right = Math.max(...words.map(({ box }) => box.x + box.width));
  const bottom = Math.max(...words.map(({ box }) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
