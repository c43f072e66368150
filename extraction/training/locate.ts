import { maxBy } from "es-toolkit";
import { isNonEmpty, lastOf, type NonEmpty } from "../../common/non-empty.ts";
import { shareOf } from "../lists.ts";
import { type BylineToken, tokensOf } from "../metadata/labeller/tokens.ts";
import { inPrintedOrder, linesFrom, type PageLine, type PreparedPage } from "../metadata/prepared-page.ts";
import { isInitials, isParticle } from "../values/names/names.ts";
import { fold, foldedSimilarity, foldWords, lastWord } from "../values/text.ts";
import { partsOfName } from "./judge.ts";

// Labels give values, and the labeller needs their places.

const MOST_LINES = 8;
/** OCR garbles some of a title, and a label may stand before it. */
const FOUND = 0.85;
/** Lines that are this much like the title are a part of it or a copy, and are not held against the labeller. */
const NEARLY_FOUND = 0.6;

export interface LocatedLines {
  lines: PageLine[];
  /** Lines that may or may not belong to it. */
  unsure: PageLine[];
}

export function locateTitle(title: string, page: PreparedPage): LocatedLines {
  const wanted = fold(title);
  const printed = inPrintedOrder(page.lines);
  const runs = printed
    .flatMap((line, at) =>
      line.proseAbove > 10 ? [] : [linesFrom(line, "below", MOST_LINES), printed.slice(at, at + MOST_LINES)],
    )
    .flatMap((column) => column.map((_, end) => column.slice(0, end + 1)))
    .filter(isNonEmpty)
    .flatMap((lines) => {
      const text = lines.map(({ folded }) => folded.replaceAll(" ", "")).join("");
      const isNear = text.length > 0.4 * wanted.length && text.length < 1.6 * wanted.length;
      return isNear ? { lines, likeness: foldedSimilarity(text, wanted) } : [];
    });
  // Of two copies, the larger is the title.
  const merit = ({ lines, likeness }: (typeof runs)[number]): number =>
    likeness + (0.2 * lines[0].size) / page.largestSize;
  const [best] = runs.filter(({ likeness }) => likeness >= FOUND).sort((a, b) => merit(b) - merit(a));
  return {
    lines: best?.lines ?? [],
    unsure: best ? [] : runs.flatMap(({ lines, likeness }) => (likeness > NEARLY_FOUND ? lines : [])),
  };
}

export interface LocatedNames extends LocatedLines {
  /** The tokens of each name. None unless every name was found. */
  names: BylineToken[][];
}

export function locateNames(creators: string[], page: PreparedPage): LocatedNames {
  const tokens = inPrintedOrder(page.lines).flatMap(tokensOf);
  const wanted = creators.map(partsOfName);
  const families = new Set(wanted.map((parts) => lastOf(parts)));
  const occurrences = wanted.map((parts) =>
    tokens.flatMap((token) => (isFamily(token, lastOf(parts)) ? spansAround(tokens, token, parts, families) : [])),
  );
  const named = new Set(occurrences.flat(2));
  const coverage = ({ line }: BylineToken): number => shareOf(tokensOf(line), (token) => named.has(token));
  const merit = ([first]: NonEmpty<BylineToken>): number =>
    Math.min(0.5, coverage(first)) + first.line.size / page.largestSize - first.line.box.top / page.layout.height / 3;
  const taken = new Set<BylineToken>();
  const names = occurrences.flatMap((spans) => {
    const free = spans.filter(isNonEmpty).filter((span) => !span.some((token) => taken.has(token)));
    const best = maxBy(free, merit);
    for (const token of best ?? []) taken.add(token);
    return best ? [best] : [];
  });
  const linesOf = (some: Iterable<BylineToken>): PageLine[] => [...new Set([...some].map(({ line }) => line))];
  const isInProse = linesOf(taken).some(({ proseAbove }) => proseAbove > 10);
  if (names.length < creators.length || isInProse) return { names: [], lines: [], unsure: linesOf(named) };
  return { names, lines: linesOf(taken), unsure: page.isDense ? [] : linesOf(named) };
}

function isFamily({ text }: BylineToken, family: string): boolean {
  const last = lastWord(foldWords(text.replace(/['’]/g, "")));
  const isSlip = family.length > 4 && foldedSimilarity(last, family) >= 0.8;
  return (last === family || fold(text) === family || isSlip) && !text.includes("@");
}

const MOST_GIVEN = 5;

/** The name that ends at a family name, or else the one that starts there. */
function spansAround(
  tokens: BylineToken[],
  family: BylineToken,
  parts: NonEmpty<string>,
  families: Set<string>,
): BylineToken[][] {
  const at = tokens.indexOf(family);
  const isOwn = (token: BylineToken): boolean =>
    parts.includes(token.folded) || isInitials(token.text) || isParticle(token.text);
  const opens = (token: BylineToken): boolean => token.folded[0] === parts[0][0];
  const before: BylineToken[] = [];
  for (let token = previous(tokens, family); token && before.length < MOST_GIVEN; token = previous(tokens, token)) {
    const isOthers = families.has(token.folded) && !parts.includes(token.folded);
    const mayBeGiven = (isOwn(token) || /^\p{Lu}/u.test(token.text)) && !/^and$/i.test(token.text);
    if (/[,;:^*]/.test(token.after) || isOthers || !mayBeGiven) break;
    before.unshift(token);
  }
  const exact = before.findIndex((token) => foldWords(token.text).split(" ")[0] === parts[0]);
  const isContinuing = (index: number): boolean =>
    before.some((token, place) => place === index - 1 && opens(token) && isOwn(token));
  const start = exact >= 0 ? exact : before.findLastIndex((token, index) => opens(token) && !isContinuing(index));
  const suffix = tokens.slice(at + 1, at + 2).filter(({ folded }) => /^(?:jr|sr|ii|iii|iv)$/.test(folded));
  if (start >= 0) return [[...before.slice(start), family, ...suffix]];
  if (parts.length === 1) return [[family]];

  const after: BylineToken[] = [];
  for (const token of tokens.slice(at + 1, at + MOST_GIVEN)) {
    if (token.line !== family.line || !(after.length === 0 ? opens(token) : isOwn(token))) break;
    after.push(token);
    if (token.after) break;
  }
  return after.length > 0
    ? [[...before.filter((token) => token.line === family.line && parts.includes(token.folded)), family, ...after]]
    : [];
}

/** A name may wrap from the line above, whatever stands beside that. */
function previous(tokens: BylineToken[], token: BylineToken): BylineToken | undefined {
  const { line } = token;
  const before = tokens[tokens.indexOf(token) - 1];
  return before?.line === line ? before : line.above && tokensOf(line.above).at(-1);
}
