import { isTag } from "domhandler";
import { lastOf, splitAt } from "../../../common/non-empty.ts";
import { datesIn } from "../../listings/fields/dates.ts";
import { recognise } from "../../listings/fields/recognisers.ts";
import {
  houseName,
  parseNumber,
  RAISED_CENTS,
  type ValueLimits,
  typedValue,
} from "../../listings/fields/typed-values.ts";
import { type Node, type Page, resolveLink, textOf } from "../../listings/page/page.ts";
import type { ElementPath } from "../../listings/page/places.ts";
import { type PagePiece, pieceOf } from "../../listings/sites/boundaries.ts";
import { ancestorsOf } from "../../listings/sites/steps.ts";
import { remembered } from "../../remembered.ts";
import { byStart, contains, linesOf, overlaps, type Span, spansOf } from "../../spans.ts";
import type { DateOrder } from "../../values/dates/dates.ts";
import { fold, foldedSimilarity } from "../../values/text.ts";
import type { ValueType } from "../model.ts";

/** A value that is printed more often than this tells nothing more by the others. */
const MOST_OCCURRENCES = 2000;
/** A long value that was typed with a slip is still this like what is printed. */
const NEARLY = 0.92;
const ATTRIBUTES = ["title", "datetime", "content", "aria-label"];
const NUMBERS = /\d+(?:[,.]\d+)*(?: ?(?:k|m|million)\b)?/gi;
const SPACED_NUMBERS = /\d{1,3}(?: \d{3})+(?:[,.]\d+)?/g;

const DATE: ValueLimits = { type: "date", maxLength: Infinity, except: [] };

/** Where an example's value is printed. */
export interface Occurrence extends PagePiece {
  /** The attribute that holds it, where it is not in the text. */
  attribute?: string;
}

/** A page's letters and digits alone, with the character of its text that each comes from. */
const foldedOf = remembered(({ text }: Page): { letters: string; places: Span[] } => {
  const parts: string[] = [];
  const places: Span[] = [];
  for (const { index, 0: character } of text.matchAll(/[\p{L}\p{N}]/gu)) {
    const folded = character < "\x80" ? character.toLowerCase() : fold(character);
    parts.push(folded);
    for (let count = folded.length; count > 0; count--) places.push({ start: index, end: index + character.length });
  }
  return { letters: parts.join(""), places };
});

const splitsWord = (text: string, offset: number): boolean =>
  offset > 0 && /^(?:[\p{Lu}\p{Ll}]\p{Ll}|\p{Lu}{2}|\d\d)$/u.test(text.slice(offset - 1, offset + 1));

/** Takes in the brackets and marks that the example has at its ends too. */
function widened(text: string, { start, end }: Span, example: string): Span {
  const marks = splitAt(example, /[\p{L}\p{N}]/u);
  const [opening] = marks;
  const closing = lastOf(marks);
  return {
    start: text.endsWith(opening, start) ? start - opening.length : start,
    end: text.startsWith(closing, end) ? end + closing.length : end,
  };
}

export function printingsOf(page: Page, text: string): Span[] {
  const { letters, places } = foldedOf(page);
  const wanted = fold(text);
  const spans: Span[] = [];
  for (let at = wanted ? letters.indexOf(wanted) : -1; at >= 0; at = letters.indexOf(wanted, at + 1)) {
    const span = { start: places[at]!.start, end: places[at + wanted.length - 1]!.end };
    if (!splitsWord(page.text, span.start) && !splitsWord(page.text, span.end))
      spans.push(widened(page.text, span, text));
  }
  return spans;
}

/** Whether an address is the one that an example gives, in full or as the markup has it. */
export function isSameLink(address: string, example: string, { base }: Page): boolean {
  return address === resolveLink(example, base) || (example.length > 3 && address.endsWith(`/${example}`));
}

export function linksTo(page: Page, example: string): Node[] {
  const tail = example.replace(/#.*/, "").slice(-4);
  return page.links.filter(({ href }) => {
    const address = (href.includes(tail) || /[^\w.]/.test(tail)) && resolveLink(href, page.base);
    return address && isSameLink(address, example, page);
  });
}

const numbersOf = remembered(({ text }: Page) =>
  [NUMBERS, SPACED_NUMBERS, RAISED_CENTS]
    .flatMap((pattern) => spansOf(pattern, text))
    .map((span) => ({ ...span, number: parseNumber(text.slice(span.start, span.end)) })),
);

const datesOf = remembered((page: Page): Span[] =>
  linesOf(page.text, page.nodes[0]).flatMap((line) => datesIn(page.text, line)),
);

/** The form in which two spellings of one value are equal. */
export function plainForm(type: ValueType, text: string, dateOrder: DateOrder | undefined): string | undefined {
  if (type === "text") return fold(text);
  if (type === "name") return fold(houseName(text));
  return typedValue({ ...DATE, type }, text, { dateOrder });
}

function inText(page: Page, type: ValueType, text: string, dateOrder: DateOrder | undefined): Span[] {
  if (type === "number" || type === "money") {
    const wanted = parseNumber(text);
    return numbersOf(page).filter(({ number }) => number === wanted);
  }
  const printed = printingsOf(page, text);
  const wanted = plainForm(type, text, dateOrder);
  if (type === "date") {
    const dates = datesOf(page).filter((date) => typedValue(DATE, textOf(page, date), { dateOrder }) === wanted);
    return [...dates, ...printed.filter((span) => !dates.some((date) => overlaps(date, span)))];
  }
  if (type === "text" || printed.length > 0) return printed;
  const turned = type === "name" ? printingsOf(page, text.replace(/^([^,]+), ([^,]+)/, "$2 $1")) : [];
  if (turned.length > 0) return turned;
  return recognise(page, type === "name" ? "authors" : "phone").filter(
    (span) => plainForm(type, textOf(page, span), dateOrder) === wanted,
  );
}

function inAttributes(page: Page, isWanted: (text: string) => boolean): Occurrence[] {
  return page.nodes.flatMap((node) => {
    const attribute = ATTRIBUTES.find((name) => node.element?.attribs[name] && isWanted(node.element.attribs[name]));
    return attribute ? { ...pieceOf(node), attribute } : [];
  });
}

export const isNearly = (folded: string, wanted: string): boolean =>
  Math.abs(folded.length - wanted.length) < wanted.length / 10 && foldedSimilarity(folded, wanted) >= NEARLY;

const nodesByElement = remembered(
  ({ nodes, links }: Page) => new Map([...nodes, ...links].map((node) => [node.element, node])),
);

/** The element at a path, or the nearest around it that has text. */
export function nodeAt(page: Page, path: ElementPath): Node | undefined {
  let node: Node | undefined = page.nodes[0].children[0];
  let element = node?.element;
  for (const step of path.split("/").filter(Boolean)) {
    element = element?.children.filter(isTag)[Number(step)];
    if (!element) return undefined;
    node = nodesByElement(page).get(element) ?? node;
  }
  return node;
}

/** Every place where a value stands. Where it was pointed at, only those in that element. */
export function occurrencesOf(
  page: Page,
  type: ValueType,
  text: string,
  at?: Node,
  dateOrder?: DateOrder,
): Occurrence[] {
  const isPointedAt = (span: PagePiece): boolean =>
    !at || span.node === at || overlaps(at, span) || (span.node !== undefined && ancestorsOf(span.node).includes(at));
  const searches: (() => Occurrence[])[] =
    type === "link"
      ? [
          () => linksTo(page, text).map(pieceOf),
          () =>
            (at ? page.links.filter((link) => contains(link, at) || contains(at, link)).slice(0, 1) : []).map(pieceOf),
        ]
      : [
          () => inText(page, type, text, dateOrder),
          () => {
            const wanted = plainForm(type, text, dateOrder);
            return wanted ? inAttributes(page, (other) => plainForm(type, other, dateOrder) === wanted) : [];
          },
          () => (type === "text" ? page.phrases.filter((span) => isNearly(fold(textOf(page, span)), fold(text))) : []),
        ];
  for (const search of searches) {
    const found = search().filter(isPointedAt);
    if (found.length > 0) return found.slice(0, MOST_OCCURRENCES).sort(byStart);
  }
  return [];
}
