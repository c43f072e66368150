"use client";
import { type PointerEvent, type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { BoxFragment, WordsQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { useMarks } from "@/_lib/use-marks";
import { PagePicture } from "./page-picture";
import { PageTurner } from "./page-turner";

graphql(`
  fragment Box on Region {
    x
    y
    width
    height
  }
`);
const WORDS = graphql(`
  query Words($documentId: ID!, $page: Int!) {
    words(documentId: $documentId, page: $page) {
      text
      line
      apart
      box {
        ...Box
      }
    }
  }
`);

export type Word = WordsQuery["words"][number];
type Point = { x: number; y: number };

export interface Overlay {
  box: BoxFragment;
  kind: "outline" | "active" | "offered" | "found" | "block" | "cell";
}

interface PageViewProps {
  document: { id: string; pageCount?: number | null | undefined };
  page: number;
  onPage?(page: number): void;
  overlays?: Overlay[];
  /** Words and phrases to mark wherever they stand. */
  marked?: string[];
  /** Called with the words that were clicked or dragged over, which may still be on their way. */
  onPoint?(words: Promise<Word[]>, adds: boolean): void;
}

const boxAround = (points: Point[]): BoxFragment => {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return {
    x: Math.min(...xs),
    y: Math.min(...ys),
    width: Math.max(...xs) - Math.min(...xs),
    height: Math.max(...ys) - Math.min(...ys),
  };
};

export const boxAroundWords = (words: Word[]): BoxFragment =>
  boxAround(words.flatMap(({ box }) => [box, { x: box.x + box.width, y: box.y + box.height }]));

const touches = (a: BoxFragment, b: BoxFragment): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

// Both are shares of the page.
/** A pointer that moves further is dragging. */
const LONGEST_CLICK = 0.008;
/** A click between two words finds one this far to its side. */
const CLICK_REACH = 0.012;

/** A click takes the whole line, and a drag the words that it touches. */
function wordsIn(area: BoxFragment, words: Word[]): Word[] {
  const touched = words.filter(({ box }) => touches(area, box));
  if (area.width + area.height > LONGEST_CLICK) return touched;
  const widened = { ...area, x: area.x - CLICK_REACH, width: 2 * CLICK_REACH };
  const near = touched[0] ?? words.find(({ box }) => touches(widened, box));
  return words.filter(({ line }) => line === near?.line);
}

/** One page of a document, with boxes drawn over it. */
export function PageView({ document, page, onPage, overlays = [], marked = [], onPoint }: PageViewProps): ReactNode {
  const asked = { documentId: document.id, page };
  const { data } = useQuery(WORDS, onPoint ? asked : null, { revalidateOnFocus: false });
  const words = data?.words ?? [];
  const [drag, setDrag] = useState<[Point, Point]>();
  const pointAt = ({ currentTarget, clientX, clientY }: PointerEvent): Point => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  };
  const chosen = drag ? wordsIn(boxAround(drag), words) : [];
  const found = useMarks(document.id, page, marked).marks?.flatMap((mark) => mark.boxes) ?? [];

  function begin(event: PointerEvent): void {
    // The field that is being filled keeps the focus.
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag([pointAt(event), pointAt(event)]);
  }
  function finish({ shiftKey }: PointerEvent): void {
    setDrag(undefined);
    if (!drag) return;
    const loaded = data ? Promise.resolve(data) : ask(WORDS, asked);
    onPoint?.(
      loaded.then((all) => wordsIn(boxAround(drag), all.words)),
      shiftKey,
    );
  }

  const pointing = onPoint && {
    className: "pointable",
    onPointerDown: begin,
    onPointerMove: (event: PointerEvent) => drag && setDrag([drag[0], pointAt(event)]),
    onPointerUp: finish,
    onPointerCancel: () => setDrag(undefined),
  };
  const boxes = [...overlays, ...[...found, ...chosen.map(({ box }) => box)].map((box) => ({ box, kind: "found" }))];
  const last = document.pageCount ?? 1;
  return (
    <figure className="stack">
      {onPage && last > 1 && <PageTurner page={page} last={last} onPage={onPage} />}
      <div className="sheet">
        <PagePicture key={`${document.id} ${page}`} documentId={document.id} page={page} />
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden {...pointing}>
          {boxes.map(({ box: { x, y, width, height }, kind }, at) => (
            <rect key={at} className={kind} x={x - 0.003} y={y - 0.002} width={width + 0.006} height={height + 0.004} />
          ))}
        </svg>
      </div>
    </figure>
  );
}
