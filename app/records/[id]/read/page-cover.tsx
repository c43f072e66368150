import { type ReactNode, useEffect, useRef } from "react";
import { useMarks } from "@/_lib/use-marks";
import { PagePicture } from "@/_ui/documents/page-picture";
import { Failure } from "@/_ui/states";
import type { Match } from "./matches";
import type { Find } from "./use-find";

/** A page that is scrolled back to must not pull its match into sight again. */
const revealed = new WeakSet<Match>();

const share = (fraction: number): string => `${100 * fraction}%`;

interface PageCoverProps {
  document: { id: string; hasPdf: boolean };
  page: number;
  rotation: number;
  find: Find;
}

/** What Recto lays over one of the viewer's pages: the marks, and the page's picture where there is no PDF to draw. */
export function PageCover({ document, page, rotation, find: { terms, found, current } }: PageCoverProps): ReactNode {
  const mayHaveAny = found && (page > found.pagesRead || found.pages.some((one) => one.page === page));
  const { marks, error } = useMarks(document.id, page, mayHaveAny ? terms : []);
  const active = current?.page === page ? marks?.[Math.min(current.index, marks.length - 1)] : undefined;
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (current?.page !== page || !marks || revealed.has(current)) return;
    revealed.add(current);
    const target = frame.current?.querySelector(".current") ?? frame.current;
    target?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [current, page, marks]);
  return (
    <div ref={frame} data-rotation={rotation}>
      {!document.hasPdf && <PagePicture documentId={document.id} page={page} />}
      <Failure error={error && `The words on this page cannot be marked. ${error.message}`} />
      {marks?.flatMap((mark, at) =>
        mark.boxes.map(({ x, y, width, height }, line) => (
          <mark
            key={`${at} ${line}`}
            className={mark === active ? "current" : undefined}
            style={{ left: share(x), top: share(y), width: share(width), height: share(height) }}
          />
        )),
      )}
    </div>
  );
}
