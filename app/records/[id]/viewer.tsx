"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import type { BoxFragment } from "@/_lib/generated/graphql";
import { PageView } from "@/_ui/documents/page-view";

interface ViewerProps {
  document: { id: string; pageCount?: number | null; titlePage?: number | null; plainPages?: boolean };
  /** Where the value stands that was asked about. */
  origin: { page: number; box: BoxFragment } | undefined;
}

export function Viewer({ document, origin }: ViewerProps): ReactNode {
  const parameters = useSearchParams();
  const page = Math.min(
    document.pageCount ?? 1,
    Math.max(1, parseInt(parameters.get("page") ?? "") || (origin?.page ?? document.titlePage ?? 1)),
  );
  function turnTo(next: number): void {
    const changed = new URLSearchParams(parameters);
    changed.set("page", String(next));
    history.replaceState(null, "", `?${changed}`);
  }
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
