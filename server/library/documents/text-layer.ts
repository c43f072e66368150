import { type PageWords, turnedBack } from "../../../extraction/layout/page-words.ts";
import type { PlacedWord } from "../../../extraction/layout/placed-words.ts";
import type { Caller } from "../core/caller.ts";
import { documentWithPage } from "./documents.ts";
import { knownWords, wordsOfPage } from "./page-words.ts";

/** A page's words, where they stand on its picture. */
export interface TextLayer {
  words: PlacedWord[];
  /** Degrees clockwise by which the picture would have to be turned for them to stand upright. */
  turn: number;
}

const onPicture = (words: PlacedWord[], { turn }: PageWords): PlacedWord[] =>
  words.map((word) => ({ ...word, box: turnedBack(word.box, turn) }));

/** The words of a page with their places, for pointing at values. */
export async function getPageWords(caller: Caller, id: string, page: number): Promise<PlacedWord[]> {
  const found = await wordsOfPage(caller.library, await documentWithPage(caller, id, page), page);
  return onPicture(found.blocks.flat(), found);
}

/** With `onlyRecognised` nothing is read, and there is an answer only for a page that OCR has read already. */
export async function getTextLayer(
  caller: Caller,
  id: string,
  page: number,
  onlyRecognised: boolean,
): Promise<TextLayer | null> {
  const document = await documentWithPage(caller, id, page);
  const found = await (onlyRecognised ? knownWords : wordsOfPage)(caller.library, document, page);
  if (!found || (onlyRecognised && !found.isRecognised)) return null;
  return { words: onPicture([...found.blocks, ...found.stamps].flat(), found), turn: found.turn };
}
