"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import type { BoxFragment, ListedFileFragment } from "@/_lib/generated/graphql";
import { pageAskedIn, queryWith } from "@/_lib/parameters";
import { PageView } from "@/_ui/documents/page-view";

interface ViewerProps {
  document: ListedFileFragment["document"];
  /** Where the value stands that was asked about. */
  origin: { page: number; box: BoxFragment } | undefined;
}

export function Viewer({ document, origin }: ViewerProps): ReactNode {
  const parameters = useSearchParams();
  const page = Math.min(document.pageCount ?? 1, pageAskedIn(parameters, origin?.page ?? document.titlePage ?? 1));
  const turnTo = (next: number): void => history.replaceState(null, "", queryWith(parameters, { page: String(next) }));
  return (
    <>
      <PageView
        document={document}
        page={page}
        onPage={turnTo}
        marked={parameters.getAll("mark")}
        overlays={origin?.page === page ? [{ box: origin.box, kind: "active" }] : []}
      />
      {document.plainPages && (
        <p className="quiet small">These pages show only the text. The original has its own layout.</p>
      )}
    </>
  );
}
