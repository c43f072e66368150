"use client";
import { type ReactNode, useEffect, useRef, useState } from "react";

export const pageImage = (id: string, page: number): string => `/files/${id}/pages/${page}?size=large`;

/** Give it a key for each page, so that one's failure is not another's. */
export function PagePicture({ documentId, page }: { documentId: string; page: number }): ReactNode {
  const [hasFailed, setFailed] = useState(false);
  const image = useRef<HTMLImageElement>(null);
  // One that came with the page may have failed before React was listening.
  useEffect(() => {
    if (image.current?.complete && image.current.naturalWidth === 0) setFailed(true);
  }, []);
  if (hasFailed)
    return (
      <p className="notice failure" role="alert">
        Page {page} could not be drawn.{" "}
        <button type="button" className="link" onClick={() => setFailed(false)}>
          Try again
        </button>
      </p>
    );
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
