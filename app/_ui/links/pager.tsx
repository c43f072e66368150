"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { PagingFragment } from "@/_lib/generated/graphql";
import { queryWith } from "@/_lib/parameters";
import { PageLink } from "./page-link";

graphql(`
  fragment Paging on PageInfo {
    hasNextPage
    endCursor
  }
`);

export const useCursor = (cursor = "after"): string | null => useSearchParams().get(cursor);

/** A second list on one page needs a `cursor` of another name. */
export function Pager({
  paging,
  cursor = "after",
}: {
  paging: PagingFragment | undefined;
  cursor?: string;
}): ReactNode {
  const parameters = useSearchParams();
  const from = (after: string | null | undefined): string => queryWith(parameters, { [cursor]: after });
  if (!parameters.has(cursor) && !paging?.hasNextPage) return null;
  return (
    <nav className="row" aria-label={cursor === "after" ? "Pages" : `Pages of the ${cursor}`}>
      {parameters.has(cursor) && <PageLink href={from(null)}>First</PageLink>}
      {paging?.hasNextPage && <PageLink href={from(paging.endCursor)}>Next</PageLink>}
    </nav>
  );
}
