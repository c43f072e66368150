import { type Element, isTag } from "domhandler";
import { remembered } from "../../remembered.ts";
import { byStart, contains, lengthOf, type Span, within } from "../../spans.ts";
import { type Node, type Page, textOf } from "./page.ts";

/**
 * The way down to an element from `<html>`, as `parseHtml` or a browser builds the page: at each step, its place among
 * its parent's elements, from 0. "1/0" is the first element in the body.
 */
export type ElementPath = string;

/** Where a text stands in a page's markup. */
export interface MarkupPlace {
  /** The innermost element that holds all of it. */
  path: ElementPath;
  /** Where it is only a part of that element: its text, and how often the same text comes before it there. */
  part?: { text: string; before: number };
}

const childrenOf = remembered(
  (parent: Element): Map<Element, number> => new Map(parent.children.filter(isTag).map((child, at) => [child, at])),
);

function elementPathOf(element: Element): ElementPath {
  const steps: number[] = [];
  for (let step = element; step.parent && isTag(step.parent); step = step.parent)
    steps.push(childrenOf(step.parent).get(step)!);
  return steps.reverse().join("/");
}

/** The innermost element that holds all of a span. */
export function nodeAround(page: Page, span: Span): Node {
  let node = page.nodes[0];
  for (;;) {
    const inner = node.children.find((child) => lengthOf(child) > 0 && contains(child, span));
    if (!inner) return node;
    node = inner;
  }
}

export function placeOf(page: Page, span: Span): MarkupPlace {
  const link = lengthOf(span) === 0 ? page.links.find(({ start, end }) => start === span.start && end === start) : null;
  const node = link ?? nodeAround(page, span);
  const path = node.element ? elementPathOf(node.element) : "";
  if (lengthOf(node) === lengthOf(span)) return { path };
  const text = textOf(page, span);
  return { path, part: { text, before: page.text.slice(node.start, span.start).split(text).length - 1 } };
}

/** A record may be several elements, with loose text between them. */
export function placesOf(page: Page, span: Span): MarkupPlace[] {
  const holder = nodeAround(page, span);
  if (lengthOf(holder) === lengthOf(span)) return [placeOf(page, span)];
  const whole = holder.children.filter((child) => lengthOf(child) > 0 && contains(span, child));
  const loose = within(page.phrases, span).filter((phrase) => !whole.some((child) => contains(child, phrase)));
  return [...whole, ...loose].sort(byStart).map((part) => placeOf(page, part));
}
