import { sumBy, uniqWith } from "es-toolkit";
import type { NonEmpty } from "../../../common/non-empty.ts";
import { isCell, type Node, type Page, textOf } from "../../listings/page/page.ts";
import { chunksAt, lineStart, type PagePiece } from "../../listings/sites/boundaries.ts";
import { ancestorsOf } from "../../listings/sites/steps.ts";
import { groupBy } from "../../lists.ts";
import { byStart, contains, lengthOf, linesOf, type Span, spanAt } from "../../spans.ts";
import { wordSet } from "../../values/text.ts";
import type { SiteBoundary } from "../site-model.ts";
import type { TaughtField, TaughtPage, TaughtRecord } from "./examples.ts";
import { elementsLike } from "./likeness.ts";
import { classesOf, holderOf, isStyling, selectorOf, tagPathOf } from "./markup.ts";
import type { Occurrence } from "./occurrences.ts";
import { patternOf, shapeOf } from "./text-patterns.ts";

/** One way in which a page might fall into records. The boundary's selector is yet to be made, for `nodes`. */
export interface BoundaryGuess {
  boundary: SiteBoundary;
  nodes: Node[];
  chunks: PagePiece[];
  /** The less a cut follows the tree, the more it needs to show for it. */
  trust: number;
}

/** A value may be printed in several kinds of place: the list, a teaser, a description. */
const MOST_KINDS_OF_PLACE = 3;
const MOST_LEVELS = 14;
const MOST_STEPS_BACK = 3;
const TRUST = { element: 1, paragraph: 0.93, from: 0.9, line: 0.88 };
const STEP_BACK = 0.97;
const NAMELESS = 0.99;
const RECORD_TAGS = wordSet("li tr dt article p");
const FIRST_WORD = /^[^\s:]*:?/;
const ANY = selectorOf("*");

const gapBetween = (a: Span, b: Span): number => Math.max(0, a.start - b.end, b.start - a.end);

/** How far an occurrence is from the example's other values. */
function remoteness(occurrence: Span, { values }: TaughtRecord): number {
  return sumBy([...values.values()].flat(), ({ occurrences }) =>
    Math.log(1 + occurrences.reduce((least, other) => Math.min(least, gapBetween(occurrence, other)), 1e6)),
  );
}

/** For each kind of place in which a field's examples are printed, one occurrence of each example. */
function anchorsOf({ page, examples }: TaughtPage, field: TaughtField): Occurrence[][] {
  const all = examples.flatMap((example) =>
    (example.values.get(field.name)?.[0]?.occurrences ?? []).slice(0, 200).map((occurrence) => {
      const holder = holderOf(page, occurrence);
      const share = lengthOf(occurrence) / (lengthOf(holder) || 1);
      return { example, occurrence, kind: tagPathOf(holder), cost: remoteness(occurrence, example) - share };
    }),
  );
  return [...groupBy(all, ({ kind }) => kind).values()]
    .map((alike) =>
      uniqWith(
        alike.toSorted((a, b) => a.cost - b.cost),
        (a, b) => a.example === b.example || a.occurrence.start === b.occurrence.start,
      ),
    )
    .sort((a, b) => b.length - a.length || sumBy(a, ({ cost }) => cost) - sumBy(b, ({ cost }) => cost))
    .slice(0, MOST_KINDS_OF_PLACE)
    .map((chosen) => chosen.map(({ occurrence }) => occurrence).sort(byStart));
}

const siblingBefore = (node: Node): Node | undefined =>
  node.parent?.children.findLast((other) => other.end <= node.start && lengthOf(other) > 0);

function areOfOneKind(nodes: (Node | undefined)[]): nodes is NonEmpty<Node> {
  const [first] = nodes;
  return first !== undefined && nodes.every((node) => node?.tag === first.tag) && new Set(nodes).size === nodes.length;
}

/** Whether a selector can say what an element is. */
const isTelling = (node: Node): boolean => RECORD_TAGS.has(node.tag) || classesOf(node).length > 0;

function guessOf(page: Page, boundary: SiteBoundary, nodes: Node[], stepsBack = 0): BoundaryGuess {
  return {
    boundary,
    nodes,
    chunks: chunksAt(page, boundary, nodes),
    trust: TRUST[boundary.kind] * STEP_BACK ** stepsBack * (nodes.slice(0, 1).every(isTelling) ? 1 : NAMELESS),
  };
}

/** Each example's element is its record, or opens it, or comes a few elements or lines after what opens it. */
function guessesAt(page: Page, level: NonEmpty<Node>): BoundaryGuess[] {
  const alike = elementsLike(page, level);
  const guesses = [guessOf(page, { kind: "element", selector: ANY }, alike)];
  let openers: (Node | undefined)[] = level;
  for (let back = 0; back <= MOST_STEPS_BACK; back++) {
    guesses.push(guessOf(page, { kind: "from", selector: ANY, linesAbove: back }, alike, 3 * back));
    openers = openers.map((node) => node && siblingBefore(node));
    if (areOfOneKind(openers) && !openers.some((node) => alike.includes(node)))
      guesses.push(
        guessOf(page, { kind: "from", selector: ANY, linesAbove: 0 }, elementsLike(page, openers), back + 1),
      );
  }
  return guesses;
}

/** Records that have no element to themselves: lines and paragraphs of plain text. */
function guessesInText(page: Page, anchors: Occurrence[]): BoundaryGuess[] {
  const holders = anchors.map((anchor) => {
    const holder = holderOf(page, anchor);
    const isBroken = (node: Node): boolean => node.children.some(({ tag }) => tag === "br" || tag === "hr");
    const around = [holder, ...ancestorsOf(holder)].find((node) => node.block || isCell(node) || isBroken(node));
    return around && isBroken(around) ? around : undefined;
  });
  const own = [...new Set(holders)];
  if (!areOfOneKind(own)) return [];
  const isAlike = (node: Node): boolean =>
    tagPathOf(node) === tagPathOf(own[0]) && classesOf(node).join() === classesOf(own[0]).join();
  const nodes = page.nodes.filter(
    (node) => own.includes(node) || ((own.length > 1 || node.tag === "pre") && isAlike(node)),
  );
  const guesses = [
    guessOf(page, { kind: "paragraph", selector: ANY }, nodes),
    guessOf(page, { kind: "line", selector: ANY }, nodes),
  ];
  let starts = anchors.map(({ start }) => lineStart(page.text, start));
  for (let back = 0; back <= MOST_STEPS_BACK; back++) {
    const [opening, other] = new Set(
      starts.map((start) => shapeOf(FIRST_WORD.exec(page.text.slice(start, start + 30))?.[0] ?? "")),
    );
    if (opening && other === undefined && /\\d|:|^\W/.test(opening)) {
      const guess = guessOf(page, { kind: "line", selector: ANY, starting: patternOf(opening) }, nodes, back);
      guesses.push({ ...guess, trust: guess.trust / STEP_BACK });
    }
    starts = starts.map((start) => lineStart(page.text, Math.max(0, start - 1)));
  }
  return guesses;
}

/** The cuts that follow from where the examples of one field stand. */
export function guessesFrom(taught: TaughtPage, field: TaughtField): BoundaryGuess[] {
  const { page } = taught;
  return anchorsOf(taught, field).flatMap((anchors) => {
    const guesses: BoundaryGuess[] = [];
    let level: (Node | undefined)[] = anchors.map((anchor) => holderOf(page, anchor));
    for (let depth = 0; depth < MOST_LEVELS && areOfOneKind(level) && level[0].tag !== "body"; depth++) {
      // The outermost of equally good elements is the record.
      guesses.unshift(...guessesAt(page, level));
      const parents = level.map(({ parent }) => parent);
      level = areOfOneKind(parents) ? parents : level.map((node) => ancestorsOf(node).find((one) => !isStyling(one)));
    }
    return [...guesses, ...guessesInText(page, anchors)];
  });
}

/** The chunk in which an occurrence lies. A link around a picture or a whole record may lie just outside. */
export function chunkOf(chunks: PagePiece[], occurrence: Occurrence): PagePiece | undefined {
  const { node } = occurrence;
  const near = [0, -2, 1].flatMap((shift) => spanAt(chunks, occurrence.start + shift) ?? []);
  if (node && lengthOf(node) === 0)
    return near.find((chunk) => (chunk.node ? ancestorsOf(node).includes(chunk.node) : contains(chunk, node)));
  return near.find((chunk) => contains(chunk, occurrence) || (node?.href && chunk.node && contains(node, chunk)));
}

/** No line that heads a group of records is longer. */
const LONGEST_HEADING = 100;

/** Whether a value may hold for a chunk because it stands in a heading above it. */
export function isAbove(page: Page, occurrence: Span, chunk: Span): boolean {
  const start = lineStart(page.text, occurrence.start);
  const [line] = linesOf(page.text, { start, end: Math.min(chunk.start, start + LONGEST_HEADING + 1) });
  return occurrence.end <= chunk.start && line !== undefined && textOf(page, line).length <= LONGEST_HEADING;
}
