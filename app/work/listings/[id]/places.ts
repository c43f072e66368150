import type { PlaceFragment } from "@/_lib/generated/graphql";

// The library names a place by an element's path and, for a part of one, by its words. Spaces count for nothing here,
// since the library has tidied them.

export type PlaceInPage = Pick<PlaceFragment, "at"> & Partial<PlaceFragment>;

const UNSEEN = /[\s\u00ad\u200b-\u200f\u2060\ufeff]/;
export const bare = (text: string): string => text.split(UNSEEN).join("");

/** An element's characters, each with the text and the offset at which it stands. */
interface Letters {
  text: string;
  points: [Text, number][];
}

const LETTERS = new WeakMap<Element, Letters>();
const ELEMENTS = new WeakMap<Document, Map<string | undefined, HTMLElement>>();

function lettersOf(element: Element): Letters {
  const known = LETTERS.get(element);
  if (known) return known;
  const letters: Letters = { text: "", points: [] };
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (node.parentElement?.localName === "style") continue;
    for (let offset = 0; offset < node.length; offset++) {
      if (UNSEEN.test(node.data.charAt(offset))) continue;
      letters.text += node.data.charAt(offset);
      letters.points.push([node, offset]);
    }
  }
  LETTERS.set(element, letters);
  return letters;
}

export function elementAt(page: Document, path: string): HTMLElement | undefined {
  const known = ELEMENTS.get(page);
  if (known) return known.get(path);
  const all = [...page.querySelectorAll<HTMLElement>("[data-at]")];
  const byPath = new Map(all.toReversed().map((element) => [element.dataset.at, element]));
  ELEMENTS.set(page, byPath);
  return byPath.get(path);
}

function rangeIn({ points }: Letters, start: number, length: number): Range {
  const [first, from] = points[start]!;
  const [last, to] = points[start + length - 1]!;
  const range = first.ownerDocument.createRange();
  range.setStart(first, from);
  range.setEnd(last, to + 1);
  return range;
}

function* startsOf(text: string, sought: string): Iterable<number> {
  for (let at = text.indexOf(sought); at >= 0 && sought; at = text.indexOf(sought, at + sought.length)) yield at;
}

/** A text that is not in the element, such as a link's address, stands for all of it. */
export function rangeOf(page: Document, { at, text, before }: PlaceInPage): Range | undefined {
  const element = elementAt(page, at);
  if (!element) return undefined;
  const sought = bare(text ?? "");
  const starts = sought ? [...startsOf(lettersOf(element).text, sought)] : [];
  const start = starts[before ?? 0] ?? starts[0];
  if (start !== undefined) return rangeIn(lettersOf(element), start, sought.length);
  const range = page.createRange();
  range.selectNodeContents(element);
  return range;
}

export function holderOf({ commonAncestorContainer: node }: Range): HTMLElement | null {
  return (node.nodeType === Node.ELEMENT_NODE ? (node as Element) : node.parentElement)?.closest("[data-at]") ?? null;
}

/** Blocks and line breaks part words, though no space stands between them in the markup. */
export function wordsIn(range: Range): string {
  const copy = range.cloneContents();
  for (const style of copy.querySelectorAll("style")) style.remove();
  for (const part of copy.querySelectorAll("br, p, div, li, td, th, dd, dt, h1, h2, h3, h4, h5, h6")) part.before(" ");
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
}

export function placeOf(range: Range): (PlaceInPage & { text: string }) | undefined {
  const holder = holderOf(range);
  const text = wordsIn(range);
  if (holder?.dataset.at === undefined || !bare(text)) return undefined;
  const letters = lettersOf(holder);
  const earlier = [...startsOf(letters.text, bare(text))].filter(
    (at) => range.comparePoint(...letters.points[at]!) < 0,
  );
  return { at: holder.dataset.at, text, before: earlier.length };
}

/** A click means an element whole. In one that holds more than a value, it means the loose text or the line under it. */
export function phraseAt(node: Text, offset: number): Range {
  const range = node.ownerDocument.createRange();
  const element = node.parentElement!;
  const hasOnlyEmphasis = [...element.querySelectorAll("*")].every((child) =>
    child.matches("i, em, sub, sup, mark, wbr"),
  );
  if (element.closest("pre")) {
    const end = node.data.indexOf("\n", offset);
    range.setStart(node, node.data.slice(0, offset).lastIndexOf("\n") + 1);
    range.setEnd(node, end < 0 ? node.length : end);
  } else range.selectNodeContents(hasOnlyEmphasis || element.matches("a, h1, h2, h3, h4, h5, h6") ? element : node);
  return range;
}

/** Where some words stand on the page, whatever their case. */
export function findWords(page: Document, words: string, most: number): Range[] {
  const letters = lettersOf(page.body);
  // Letter by letter, since lowering may change a text's length.
  const lowered = (text: string): string => text.replace(/\p{Lu}/gu, (one) => one.toLowerCase().slice(0, one.length));
  const sought = lowered(bare(words));
  const found: Range[] = [];
  for (const start of startsOf(lowered(letters.text), sought)) {
    const range = rangeIn(letters, start, sought.length);
    if (range.getClientRects().length > 0) found.push(range);
    if (found.length === most) break;
  }
  return found;
}

export function overlap(one: Range, other: Range): boolean {
  return (
    one.compareBoundaryPoints(Range.END_TO_START, other) < 0 && one.compareBoundaryPoints(Range.START_TO_END, other) > 0
  );
}
