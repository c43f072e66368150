import { sumBy } from "es-toolkit";
import { isNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { groupBy, shareOf } from "../../lists.ts";
import { ontologyVector, recordEstimate } from "../../ontologies/measure.ts";
import { memoised } from "../../remembered.ts";
import { firstFrom, lengthOf, type Span, spanAt, spansFrom, trimmed, within } from "../../spans.ts";
import { wordSet } from "../../values/text.ts";
import type { Evidence } from "../fields/evidence.ts";
import type { Child, Node, Page } from "../page/page.ts";

/** One way of cutting a page into the chunks that might be its records. */
export interface Cut {
  how: string;
  /** One list of chunks for each element that holds some. */
  lists: Span[][];
  kind: "elements" | "siblings" | "period" | "boundary tag";
  /** The elements that are its chunks, or open them. */
  openers?: Node[];
}

/** The tags that the paper tries as the boundary between records. */
const BOUNDARY_TAGS = wordSet("hr tr td a table p br h4 h1 strong b i li dt div");
/** Records that take up to this many siblings each, such as two rows of a table, are tried. */
const LONGEST_PERIOD = 4;

/** The share of siblings that must have the shape of the one a period before. */
const REGULAR = 0.6;

function shapeOf({ children }: Node): string {
  const [first, second] = children;
  if (first && !second) return `${first.tag} ${shapeOf(first)}`;
  return children
    .slice(0, 3)
    .map(({ tag }) => tag)
    .join();
}

/** Class names without the parts that tell one record from the next. */
const kindOfClass = memoised(
  (className) => `.${className.split(/\s+/).find((name) => !/\d|odd|even|alt|first|last|active/i.test(name)) ?? ""}`,
);

/** A way down from the root, by tags and at last a class. The same way is the same object. */
type Path = Map<string, Path>;

/** Every cut that is worth judging: by repeated structures in the tree, and by the paper's boundary tag. */
export function cutsOf(evidence: Evidence): Cut[] {
  const { page } = evidence;
  const holders = page.nodes.filter((node) => evidence.count(node) > 1);
  const alike = groupBy(childrenOf(holders), newPaths());
  const cuts = [...alike.values()].flatMap((nodes) => cutsAt(nodes, page));
  // Lists of one page may differ in their class names and depth, and have only their tag in common.
  const items = page.nodes.filter(
    (node) => (node.tag === "li" || node.tag === "p") && !node.children.some(({ tag }) => tag === "ul" || tag === "ol"),
  );
  const byTag = [...groupBy(items, ({ tag }) => tag)].map(([tag, nodes]) => eachOf(tag, outermost(nodes)));
  return [...cuts, ...byTag, ...boundaryTagCut(evidence)].map((cut) => ({
    ...cut,
    lists: cut.lists.map((chunks) => chunks.map((chunk) => trimmed(page.text, chunk)).filter(lengthOf)),
  }));
}

const childrenOf = (nodes: Node[]): Child[] => nodes.flatMap(({ children }) => children);
const cutOf = (how: string, lists: Span[][]): Cut => ({ how, lists, kind: "siblings" });
const eachOf = (tag: string, nodes: Node[]): Cut => ({
  how: `each <${tag}>`,
  lists: byParent(nodes),
  kind: "elements",
  openers: nodes,
});

/** Elements that are each alone in a wrapper still make one list. */
function byParent(nodes: Node[]): Node[][] {
  const lists = [...groupBy(nodes, ({ parent }) => parent).values()];
  return lists.length === nodes.length ? [nodes] : lists;
}

/** Elements with the same tags above them and the same class are alike, whichever list they are in. */
function newPaths(): (node: Node) => Path {
  const root: Path = new Map();
  function below(path: Path, step: string): Path {
    const next: Path = path.get(step) ?? new Map();
    path.set(step, next);
    return next;
  }
  const pathOf = (node: Node | undefined): Path => (node ? below(pathOf(node.parent), node.tag) : root);
  return ({ parent, tag, className }) =>
    below(below(pathOf(parent), tag), tag === "tr" || tag === "li" ? "." : kindOfClass(className));
}

/** All that has the markup of a cut's chosen chunks, whatever it says. */
export function alikeTo(chosen: Span[], { kind, lists, openers = [] }: Cut, page: Page): Span[] {
  const pathOf = newPaths();
  const like = (models: Node[]): Node[] => {
    const tags = new Set(models.map(({ tag }) => tag));
    const paths = new Set(models.map(pathOf));
    return outermost(page.nodes.filter((node) => tags.has(node.tag) && paths.has(pathOf(node))));
  };
  const used = openers.filter((node) => spanAt(chosen, trimmed(page.text, node).start));
  if (!isNonEmpty(used)) return [];
  if (kind === "elements") return like(used);
  // The first entry of a list may lack the tag that opens the others, since a browser shows it all the same.
  const heads = like(used.flatMap(({ parent }) => (parent?.tag === "dl" ? parent : []))).map((list) => ({
    start: list.start,
    end: list.children.find(({ tag }) => tag === used[0].tag)?.start ?? list.end,
  }));
  return [...heads, ...lists.flat()];
}

function outermost(nodes: Node[]): Node[] {
  const outer: Node[] = [];
  for (const node of nodes) if (node.start >= (outer.at(-1)?.end ?? 0)) outer.push(node);
  return outer;
}

/** Alike elements may each be a record, or may open one that runs on to the next, or may stand between records. */
function cutsAt(nodes: NonEmpty<Child>, page: Page): Cut[] {
  const [first] = nodes;
  const name = `<${first.tag}>`;
  const families = [...groupBy(nodes, ({ parent }) => parent)];
  /** Chunks that start at the members which are marks. With `withHead`, they fill the parent from its start to its end. */
  const between = (isMark: (node: Node, at: number, members: Node[]) => boolean, withHead: boolean): Span[][] =>
    families.map(([parent, members]) => {
      const starts = members.filter(isMark).map(({ start }) => start);
      return withHead ? spansFrom([parent.start, ...starts], parent.end) : spansFrom(starts, endOfLast(parent, starts));
    });
  const isAny = (): boolean => true;
  if (first.tag === "br" || first.tag === "hr") {
    const isDoubled = (node: Node, at: number, members: Node[]): boolean => members[at + 1]?.start === node.start;
    return [cutOf(`between ${name}`, between(isAny, true)), cutOf(`between doubled ${name}`, between(isDoubled, true))];
  }
  const cuts: Cut[] = [eachOf(first.tag, nodes)];
  if (families.length === nodes.length) return cuts;
  if (families.some(([parent, members]) => sumBy(members, (node) => lengthOf(node) + 1) < lengthOf(parent))) {
    const lists = between(isAny, false).map((list) => untilHeadings(list, page));
    cuts.push({ ...cutOf(`from each ${name} to the next`, lists), openers: nodes });
  }
  const shapes = 4 * families.length <= nodes.length ? nodes.map(shapeOf) : [];
  for (let period = 2; period <= LONGEST_PERIOD && 2 * period <= nodes.length / families.length; period++) {
    const repeats = shareOf(shapes.slice(period), (shape, at) => shape === shapes[at]) >= REGULAR;
    for (let offset = 0; repeats && offset < period; offset++) {
      const lists = between((_, at) => at % period === offset, false);
      cuts.push({ how: `every ${period} of ${name}`, lists, kind: "period" });
    }
  }
  return cuts;
}

/** The last record has no successor to end it. It is taken to be not much longer than the others. */
function endOfLast(parent: Node, starts: number[]): number {
  const last = starts.at(-1) ?? 0;
  const longest = starts.reduce((most, start, at) => Math.max(most, (starts[at + 1] ?? start) - start), 0);
  if (longest === 0) return parent.end;
  return parent.children.find((child) => child.start > last && child.end > last + 2 * longest)?.start ?? parent.end;
}

/** Where few chunks have a heading in them, those headings are the list's, and end the records before them. */
function untilHeadings(chunks: Span[], page: Page): Span[] {
  const inner = chunks.map(({ start, end }) => within(page.headings, { start: start + 1, end })[0]);
  const areRare = chunks.length > 3 && shareOf(inner, Boolean) < 0.4;
  return chunks.map((chunk, at) =>
    areRare && inner[at] ? { start: chunk.start, end: inner[at].start } : untilHeading(chunk, page),
  );
}

/** A heading of the list is no part of the record before it. */
function untilHeading(chunk: Span, { headings }: Page): Span {
  const opening = headings[firstFrom(headings, chunk.start)];
  const next = headings[firstFrom(headings, chunk.end) - 1];
  const closes =
    opening &&
    next &&
    next.start > chunk.start &&
    next.end >= chunk.end - 1 &&
    (opening.start > chunk.start || next.tag < opening.tag);
  return closes ? { start: chunk.start, end: next.start } : chunk;
}

/** The paper's choice: the usual separator whose count is the least above the estimated number of records. */
function boundaryTagCut(evidence: Evidence): Cut[] {
  const { page, ontology } = evidence;
  const estimate = recordEstimate(ontologyVector(ontology), evidence.documentVector());
  const tags = [...groupBy(childrenOf(page.nodes), ({ tag }) => tag)]
    .filter(([tag]) => BOUNDARY_TAGS.has(tag))
    .sort(([, a], [, b]) => a.length - b.length);
  const [tag, nodes] = tags.find(([, all]) => all.length > estimate) ?? tags.at(-1) ?? [];
  if (!nodes) return [];
  const starts = [0, ...nodes.map(({ start }) => start).sort((a, b) => a - b)];
  return [{ how: `at each <${tag}>`, lists: [spansFrom(starts, page.text.length)], kind: "boundary tag" }];
}
