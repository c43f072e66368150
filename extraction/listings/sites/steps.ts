import type { Pattern } from "../../ontologies/language/patterns.ts";
import type { Selector } from "../../ontologies/language/selector.ts";
import type { SiteStep, StepRecogniser, Way } from "../../ontologies/site-model.ts";
import { remembered } from "../../remembered.ts";
import { byStart, contains, firstFrom, lengthOf, linesOf, shifted, type Span, trimmed, within } from "../../spans.ts";
import { readCitation } from "../fields/citation.ts";
import { datesIn } from "../fields/dates.ts";
import { namesIn } from "../fields/names.ts";
import { recognise } from "../fields/recognisers.ts";
import { isLink, type Link, type Node, type Page, resolveLink, textOf } from "../page/page.ts";
import { type PagePiece, pieceOf } from "./boundaries.ts";

/** What parts a value from its neighbours, and is no part of it. */
const EDGE = " \n\t,;:|·•–—";

export function ancestorsOf(node: Node): Node[] {
  const all: Node[] = [];
  for (let step = node.parent; step; step = step.parent) all.push(step);
  return all;
}

/** A link around a picture has no text by which to place it, so the tree is asked where there is one. */
export function linksIn(page: Page, piece: PagePiece): Link[] {
  const { node } = piece;
  if (!node) return within(page.links, piece);
  return within(page.links, { start: piece.start - 1, end: piece.end + 2 }).filter(
    (link) => link === node || (lengthOf(link) > 0 ? contains(piece, link) : ancestorsOf(link).includes(node)),
  );
}

const insideOf = remembered((page: Page) =>
  remembered((piece: PagePiece): Node[] => {
    const inside = within(page.nodes, piece).filter((node) => contains(piece, node));
    const emptyLinks = linksIn(page, piece).filter((link) => lengthOf(link) === 0);
    return [...emptyLinks, ...inside].sort(byStart);
  }),
);

/** The elements in a piece, in the order of the markup. */
export const nodesIn = (page: Page, piece: PagePiece): Node[] => insideOf(page)(piece);

const matchingIn = remembered((page: Page) =>
  remembered((selector: Selector): Node[] => page.nodes.filter((node) => selector.test(node))),
);

function nearestAbove(page: Page, { start }: PagePiece, selector: Selector): PagePiece[] {
  const all = matchingIn(page)(selector);
  const node = all[firstFrom(all, start) - 1];
  return node && node.end <= start ? [pieceOf(node)] : [];
}

function addressesIn(page: Page, piece: PagePiece, pattern: Pattern | undefined): PagePiece[] {
  const inside = linksIn(page, piece);
  const around = piece.node ? ancestorsOf(piece.node).filter(isLink) : [];
  return (inside.length > 0 ? inside : around).flatMap((link) => {
    const text = (pattern?.test(link.href) ?? true) && resolveLink(link.href, page.base);
    return text ? { ...pieceOf(link), text } : [];
  });
}

export const phrasesIn = (page: Page, span: Span): Span[] =>
  page.phrases
    .slice(Math.max(0, firstFrom(page.phrases, span.start) - 1), firstFrom(page.phrases, span.end))
    .map(({ start, end }) => ({ start: Math.max(start, span.start), end: Math.min(end, span.end) }))
    .filter((part) => /[\p{L}\p{N}]/u.test(textOf(page, part)));

const citationOf = remembered((page: Page) => remembered((piece: PagePiece) => readCitation(page, piece, [])));

function recognisedIn(page: Page, piece: PagePiece, name: StepRecogniser): Span[] {
  if (name === "authors") return namesIn(page.text, piece);
  if (name === "date") return datesIn(page.text, piece);
  if (name === "citation-authors") return citationOf(page)(piece).authors;
  if (name === "citation-title") return [citationOf(page)(piece).title ?? []].flat();
  if (name === "citation-venue") return [citationOf(page)(piece).venue ?? []].flat();
  return within(recognise(page, name), piece).filter((span) => contains(piece, span));
}

/** What is left of a text, counted from its start. */
function cutBy(kind: "after" | "before" | "extract" | "split", pattern: Pattern, text: string): Span[] {
  if (kind === "extract") return pattern.all(text);
  if (kind === "split") {
    const marks = pattern.all(text);
    return [0, ...marks.map(({ end }) => end)].map((start, at) => ({ start, end: marks[at]?.start ?? text.length }));
  }
  const mark = pattern.first(text);
  if (kind === "before") return [{ start: 0, end: mark?.start ?? text.length }];
  if (!mark) return [];
  const { start } = trimmed(text, { start: mark.end, end: text.length });
  const line = { start, end: start + text.slice(start).search(/[\n\t]|$/) };
  // A label with nothing after it is followed by the next label.
  return text[line.end - 1] === ":" ? [] : [line];
}

const oneOf = <Item>(items: Item[], at: number): Item[] =>
  Math.abs(at) > items.length ? [] : items.slice(at > 0 ? at - 1 : at).slice(0, 1);

function narrowed(page: Page, piece: PagePiece, step: SiteStep): PagePiece[] {
  switch (step.kind) {
    case "element":
      return nodesIn(page, piece)
        .filter((node) => step.selector.test(node))
        .map(pieceOf);
    case "above":
      return nearestAbove(page, piece, step.selector);
    case "line":
      return oneOf(linesOf(page.text, piece), step.at);
    case "phrase":
      return oneOf(phrasesIn(page, piece), step.at);
    case "take":
      return [piece];
    case "link":
      return addressesIn(page, piece, step.pattern);
    case "attribute": {
      const text = piece.node?.element?.attribs[step.name]?.replace(/\s+/g, " ").trim();
      return text ? [{ ...piece, text }] : [];
    }
    case "recogniser":
      return recognisedIn(page, piece, step.name);
    default: {
      const text = piece.text ?? textOf(page, piece);
      const parts = cutBy(step.kind, step.pattern, text)
        .map((part) => trimmed(text, part, EDGE))
        .filter(lengthOf);
      return parts.map((part) =>
        piece.text === undefined ? shifted(part, piece.start) : { ...piece, text: text.slice(part.start, part.end) },
      );
    }
  }
}

export function takeStep(page: Page, pieces: PagePiece[], step: SiteStep): PagePiece[] {
  return step.kind === "take" ? oneOf(pieces, step.at) : pieces.flatMap((piece) => narrowed(page, piece, step));
}

/** All that a way leads to from a record. */
export function piecesAlong(page: Page, record: PagePiece, way: Way): PagePiece[] {
  return way.reduce((pieces, step) => takeStep(page, pieces, step), [record]);
}
