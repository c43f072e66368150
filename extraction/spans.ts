/** A stretch of a text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export const lengthOf = (span: Span): number => span.end - span.start;
export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const isSameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;
export const shifted = (span: Span, by: number): Span => ({ start: span.start + by, end: span.end + by });
/** For sorting into reading order. */
export const byStart = (a: Span, b: Span): number => a.start - b.start;

export const spanOf = ({ index, 0: found }: RegExpExecArray): Span => ({ start: index, end: index + found.length });
/** The pattern must be global. */
export const spansOf = (pattern: RegExp, text: string): Span[] => Array.from(text.matchAll(pattern), spanOf);

/** From each start to the next, and from the last to `end`. */
export const spansFrom = (starts: number[], end: number): Span[] =>
  starts.map((start, at) => ({ start, end: starts[at + 1] ?? end }));

/** Of spans in order, the place of the first that starts at or after `offset`. */
export function firstFrom(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle]!.start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Of spans in order, those that start inside `span`. */
export function within<Item extends Span>(spans: readonly Item[], span: Span): Item[] {
  return spans.slice(firstFrom(spans, span.start), firstFrom(spans, span.end));
}

/** Of spans in order that do not overlap, the one that holds `offset`. */
export function spanAt<Item extends Span>(spans: readonly Item[], offset: number): Item | undefined {
  const span = spans[firstFrom(spans, offset + 1) - 1];
  return span && offset < span.end ? span : undefined;
}

/** A span without the characters of `edge` at its ends. */
export function trimmed(text: string, { start, end }: Span, edge = " \n\t"): Span {
  while (start < end && edge.includes(text.charAt(start))) start++;
  while (end > start && edge.includes(text.charAt(end - 1))) end--;
  return { start, end };
}

export function linesOf(text: string, span: Span): Span[] {
  let start = span.start;
  return text
    .slice(span.start, span.end)
    .split("\n")
    .map((line) => {
      const whole = { start, end: start + line.length };
      start = whole.end + 1;
      return trimmed(text, whole);
    })
    .filter(lengthOf);
}
