"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { PagingFragment } from "@/_lib/generated/graphql";
import { Link } from "./nav-link";

graphql(`
  fragment Paging on PageInfo {
    hasNextPage
    endCursor
  }
`);

export const useCursor = (): string | null => useSearchParams().get("after");

export function Pager({ paging }: { paging: PagingFragment | undefined }): ReactNode {
  const parameters = useSearchParams();
  const from = (after: string | null | undefined): string =>
    `?${new URLSearchParams([...[...parameters].filter(([name]) => name !== "after"), ...(after ? [["after", after]] : [])])}`;
  if (!parameters.has("after") && !paging?.hasNextPage) return null;
  return (
    <nav className="row" aria-label="Pages">
      {parameters.has("after") && (
        <Link className="button" href={from(null)}>
          First
        </Link>
      )}
      {paging?.hasNextPage && (
        <Link className="button" href={from(paging.endCursor)}>
          Next
        </Link>
      )}
    </nav>
  );
}
