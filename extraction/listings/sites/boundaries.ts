import { zip } from "es-toolkit";
import { isNonEmpty, lastOf } from "../../../common/non-empty.ts";
import type { SiteBoundary } from "../../ontologies/site-model.ts";
import { contains, firstFrom, lengthOf, linesOf, type Span, spansFrom, trimmed } from "../../spans.ts";
import { type Node, type Page, textOf } from "../page/page.ts";

/** A stretch of a page, with the element that it is all of, if there is one. */
export interface PagePiece extends Span {
  node?: Node;
  /** In place of the page's own text, as a link gives its address. */
  text?: string;
}

export const pieceOf = (node: Node): PagePiece => ({ start: node.start, end: node.end, node });

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;

/** An element that is never closed holds all that follow it. Each then ends where the next begins. */
function apart(nodes: Node[]): PagePiece[] {
  return nodes
    .map((node, at): PagePiece => {
      const next = nodes[at + 1];
      return next && next.start < node.end ? { start: node.start, end: next.start } : pieceOf(node);
    })
    .filter(lengthOf);
}

/** The places of empty lines and rules. */
function breaksIn({ children }: Node): number[] {
  return children.flatMap((child, at) => {
    const previous = children[at - 1];
    const isEmptyLine = child.tag === "br" && previous?.tag === "br" && previous.start === child.start;
    if (child.tag === "hr" || isEmptyLine) return [child.start];
    return child.tag === "p" ? [child.start, ...breaksIn(child), child.end] : breaksIn(child);
  });
}

/** The innermost element that holds an opener and one of its neighbours. */
function listAround(opener: Node, neighbours: Node[]): Node {
  let list = opener.parent ?? opener;
  while (list.parent && neighbours.length > 0 && !neighbours.some((other) => contains(list, other))) list = list.parent;
  return list;
}

function withoutClosingHeadings({ headings }: Page, span: Span, opener: Node): Span {
  let { end } = span;
  for (let at = firstFrom(headings, end) - 1; ; at--) {
    const heading = headings[at];
    if (!heading) break;
    const outranksOpener = !/^h\d$/.test(opener.tag) || heading.tag < opener.tag;
    if (heading.start < opener.end || heading.end < end - 1 || !outranksOpener) break;
    end = heading.start;
  }
  return { start: span.start, end };
}

function runsFrom(page: Page, openers: Node[], linesAbove: number): Span[] {
  const starts = openers.map((opener, at) => {
    const earliest = Math.min(openers[at - 1]?.end ?? 0, opener.start);
    let start = lineStart(page.text, opener.start);
    if (start < earliest) return opener.start;
    for (let line = 0; line < linesAbove && start > 0 && lineStart(page.text, start - 1) >= earliest; line++)
      start = lineStart(page.text, start - 1);
    return start;
  });
  const runs = zip(spansFrom(starts, page.text.length), openers).map(([run, opener], at) => {
    const list = listAround(opener, [openers[at - 1] ?? [], openers[at + 1] ?? []].flat());
    const span = withoutClosingHeadings(page, { start: run.start, end: Math.min(run.end, list.end) }, opener);
    return { lines: linesOf(page.text, span), isLast: run.end >= list.end };
  });
  // The last record has no successor to end it. It is taken to have no more lines than the longest of the others.
  const most = runs.reduce((longest, { lines, isLast }) => Math.max(longest, isLast ? 0 : lines.length), 0) || Infinity;
  return runs
    .map(({ lines }) => lines.slice(0, most))
    .filter(isNonEmpty)
    .map((lines) => ({ start: lines[0].start, end: lastOf(lines).end }));
}

/** The chunks that a boundary makes of the elements that its selector matches, in reading order. */
export function chunksAt(page: Page, boundary: SiteBoundary, nodes: Node[]): PagePiece[] {
  const tidied = (spans: PagePiece[]): PagePiece[] =>
    spans.map((span) => (span.node ? span : trimmed(page.text, span))).filter(lengthOf);
  if (boundary.kind === "element") return tidied(apart(nodes));
  if (boundary.kind === "from") return runsFrom(page, nodes, boundary.linesAbove);
  let reached = 0;
  return nodes.flatMap((node) => {
    if (node.start < reached) return [];
    reached = node.end;
    if (boundary.kind !== "line") return tidied(spansFrom([node.start, ...breaksIn(node)], node.end));
    const lines = linesOf(page.text, node);
    const { starting } = boundary;
    if (!starting) return lines;
    const starts = lines.filter((line) => starting.at(textOf(page, line), 0)).map(({ start }) => start);
    return tidied(spansFrom(starts, node.end));
  });
}

export function chunksOf(page: Page, boundary: SiteBoundary): PagePiece[] {
  const matching = page.nodes.filter((node) => boundary.selector.test(node));
  return chunksAt(page, boundary, matching);
}
