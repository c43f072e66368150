import { type Page, textOf } from "../../listings/page/page.ts";
import type { PagePiece } from "../../listings/sites/boundaries.ts";
import { firstFrom, lengthOf, spanAt } from "../../spans.ts";
import { countOf } from "../../values/text.ts";
import { addressTraitsOf, classesOf, withoutFigures } from "./markup.ts";

/** How a value is printed. Where the examples agree in one of these, the other records' values should too. */
export interface ValueLook {
  markup: string;
  label: string;
  /** The word after a number. */
  unit: string;
  before: string;
  after: string;
  /** Whether the phrase that follows has figures. */
  next: string;
  characters: string;
  lines: string;
  length: number;
}

/** What it costs a value, out of 1, to differ from all the examples. */
const COST = {
  markup: 0.6,
  label: 1.2,
  unit: 0.5,
  before: 0.35,
  after: 0.35,
  next: 0.25,
  characters: 0.6,
  lines: 0.8,
  length: 0.5,
};
const TRAITS = ["markup", "label", "unit", "before", "after", "next", "characters", "lines"] as const;
const LENGTH_RATIO = 4;

const classOf = (character = "\n"): string => (/[\p{L}\p{N}]/u.test(character) ? "a" : character.replace("\t", "\n"));

export function lookOf(page: Page, piece: PagePiece, isLink: boolean): ValueLook {
  const text = piece.text ?? textOf(page, piece);
  const phrase = spanAt(page.phrases, piece.start);
  const node = piece.node ?? phrase?.node;
  const inner = isLink ? node : (phrase?.node ?? node);
  const markup = [inner, inner?.parent].map((one) => one && `${one.tag}${classesOf(one)[0] ?? ""}`).join();
  if (isLink) {
    // Links to other sites have any address, but a file is seldom where the examples have a page.
    const [next = "", ending = ""] = addressTraitsOf(node?.href ?? "");
    const characters = /\.(?:pdf|ps|gz|zip|docx?|jpe?g|png|gif)\?/i.exec(ending)?.[0] ?? "page";
    return { markup, label: "", unit: "", before: "", after: "", next, characters, lines: "", length: 1 };
  }
  const lead = page.text.slice(Math.max(0, piece.start - 30), piece.start);
  const next = page.phrases[firstFrom(page.phrases, piece.end)];
  const figures = countOf(text, /\d/g) / text.length;
  return {
    markup,
    label: withoutFigures(/(\S+:)\s*\S?$/.exec(lead)?.[1] ?? "").replace(/s:$/, ":"),
    unit: figures > 0.5 ? (/^ ?\p{L}*/u.exec(page.text.slice(piece.end, piece.end + 4))?.[0].toLowerCase() ?? "") : "",
    before: piece.start === phrase?.start ? "edge" : classOf(lead.trimEnd().at(-1)),
    after:
      piece.end >= (spanAt(page.phrases, piece.end - 1)?.end ?? 0)
        ? "edge"
        : classOf(page.text.slice(piece.end, piece.end + 2).trim()[0]),
    next: String(next && /\d/.test(page.text.slice(next.start, Math.min(next.end, next.start + 4)))),
    characters: figures > 0.35 ? "figures" : /\p{L}/u.test(text) ? "words" : "marks",
    lines: /[\n\t]/.test(text) ? "several" : "one",
    length: piece.text?.length ?? lengthOf(piece),
  };
}

/** From 1 down: how much a value is printed as the examples are. Below 0 it is more likely something else. */
export function resemblance(look: ValueLook, examples: ValueLook[]): number {
  let cost = 0;
  for (const trait of TRAITS) {
    if (examples.some((example) => example[trait] === look[trait])) continue;
    const areAgreed = new Set(examples.map((example) => example[trait])).size <= 1;
    cost += COST[trait] * (areAgreed ? 1 : 0.3);
  }
  const isShort = examples.every(({ length }) => look.length * LENGTH_RATIO < length);
  const isLong = examples.every(({ length }) => look.length > LENGTH_RATIO * length);
  return Math.max(-1, 1 - cost - (isShort || isLong ? COST.length : 0));
}
