import { type RefObject, useEffect, useState } from "react";
import { messageOf } from "@/_lib/api";
import { type Opened, openViewer, type Outline, type ViewerState } from "./pdfjs/open";

interface Viewer {
  /** Undefined until the pages are there. */
  opened?: Opened;
  view?: ViewerState;
  outline?: Outline;
  failure?: string;
}

/** Keeps a document open in `container`, beginning at `page`. */
export function useViewer(
  container: RefObject<HTMLDivElement | null>,
  { assets, documentId, page }: { assets: string; documentId: string; page: number },
): Viewer {
  const [viewer, setViewer] = useState<Viewer>({});
  useEffect(() => {
    if (!container.current) return;
    const closing = new AbortController();
    function note(change: Viewer): void {
      if (!closing.signal.aborted) setViewer((known) => ({ ...known, ...change }));
    }
    const onFailure = (error: unknown): void => note({ failure: messageOf(error) });
    openViewer({
      container: container.current,
      assets,
      documentId,
      page,
      signal: closing.signal,
      onView: (view) => note({ view }),
      onOutline: (outline) => note({ outline }),
      onFailure,
    }).then((opened) => {
      note({ opened });
      if (document.activeElement === document.body) opened.focus();
    }, onFailure);
    return () => closing.abort();
  }, [container, assets, documentId, page]);
  return viewer;
}
