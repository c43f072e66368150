"use client";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Failure } from "../states";

export const pageImage = (id: string, page: number): string => `/files/${id}/pages/${page}?size=large`;

/** Give it a key for each page, so that one's failure is not another's. */
export function PagePicture({ documentId, page }: { documentId: string; page: number }): ReactNode {
  const [hasFailed, setFailed] = useState(false);
  const image = useRef<HTMLImageElement>(null);
  // One that came with the page may have failed before React was listening.
  useEffect(() => {
    if (image.current?.complete && image.current.naturalWidth === 0) setFailed(true);
  }, []);
  if (hasFailed) return <Failure error={`Page ${page} could not be drawn.`} onRetry={() => setFailed(false)} />;
  return (
    <img
      ref={image}
      src={pageImage(documentId, page)}
      alt={`Page ${page}`}
      width={1400}
      height={1812}
      onError={() => setFailed(true)}
    />
  );
}
