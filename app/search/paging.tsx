import type { ReactNode } from "react";
import { numberOf } from "@/_lib/words";
import { PageLink } from "@/_ui/links/page-link";
import type { SearchAnswer } from "./load";
import { changed } from "./state";

interface PagingProps {
  answer: SearchAnswer;
  pageSize: number;
  parameters: URLSearchParams;
}

export function Paging({ answer: { search, page }, pageSize, parameters }: PagingProps): ReactNode {
  // An estimate may be too low or too high, so then only the page itself tells whether another can follow.
  const hasNext = search.totalIsExact ? Boolean(search.next) : search.hits.length === pageSize;
  if (page === 1 && !hasNext) return null;
  const linkTo = (other: number): string => changed(parameters, { page: other > 1 ? String(other) : null });
  return (
    <nav className="row apart" aria-label="Pages">
      <span>{page > 1 && <PageLink href={linkTo(page - 1)}>Previous</PageLink>}</span>
      <span className="quiet small">
        Page {numberOf(page)}
        {search.totalIsExact && ` of ${numberOf(Math.ceil(search.total / pageSize))}`}
      </span>
      <span>{hasNext && <PageLink href={linkTo(page + 1)}>Next</PageLink>}</span>
    </nav>
  );
}
