"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { readerLink } from "@/_lib/reader-link";
import { Link } from "@/_ui/links/nav-link";

/** Opens the reader at the page that stands beside the record, with the same marks. */
export function ReadLink({ recordId, documentId }: { recordId: string; documentId: string }): ReactNode {
  const parameters = useSearchParams();
  const page = Math.max(0, parseInt(parameters.get("page") ?? "") || 0);
  return (
    <Link
      className="button primary"
      href={readerLink({ recordId, documentId, page, terms: parameters.getAll("mark") })}
    >
      {page > 1 ? `Read from page ${page}` : "Read"}
    </Link>
  );
}
