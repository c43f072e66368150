import { useEffect, useEffectEvent, useState } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useQuery, useSettled } from "@/_lib/hooks";
import { beside, firstFrom, lastUpTo, type Match, type PageMatches } from "./matches";
import type { Opened, ViewerState } from "./pdfjs/open";

const FIND = graphql(`
  query FindInDocument($documentId: ID!, $terms: [String!]!) {
    findInDocument(documentId: $documentId, terms: $terms) {
      pagesRead
      pages {
        page
        count
      }
    }
  }
`);

export interface Find {
  /** What was typed, once it has replaced the terms of a search. */
  typed: string | undefined;
  type(text: string): void;
  terms: string[];
  /** Undefined while it is being looked for. */
  found: { pages: PageMatches[]; pagesRead: number } | undefined;
  error: Error | undefined;
  current: Match | undefined;
  step(by: 1 | -1): void;
}

interface Finding {
  documentId: string;
  pageCount: number;
  /** The reader's address, as it was opened. */
  asked: URLSearchParams;
  opened: Opened | undefined;
  view: ViewerState | undefined;
}

export function useFind({ documentId, pageCount, asked, opened, view }: Finding): Find {
  const [typed, type] = useState(asked.get("find") ?? undefined);
  const settled = useSettled(typed, 250);
  // What is typed is one phrase, whose last word may not be finished.
  const terms = settled === undefined ? asked.getAll("mark") : [settled.trim() && `${settled.trim()}*`].filter(Boolean);
  const { data, error, mutate } = useQuery(FIND, terms.length > 0 ? { documentId, terms } : null, {
    revalidateOnFocus: false,
    refreshInterval: (last) => (last && last.findInDocument.pagesRead < pageCount ? LIVE.refreshInterval : 0),
  });
  const found = settled === typed ? data?.findInDocument : undefined;
  const [chosen, choose] = useState<{ match: Match | undefined; for: string | undefined }>();
  const isChosen = chosen !== undefined && chosen.for === settled;
  const current = isChosen ? chosen.match : undefined;
  const show = (match: Match | undefined): void => choose({ match, for: settled });
  if (found && view && !isChosen) {
    const match = firstFrom(view.page, found.pages);
    // The page in an address is the one that its sender meant, with or without a match.
    const staysOnPage = asked.has("page") && settled === (asked.get("find") ?? undefined) && !chosen;
    show(staysOnPage && match?.page !== view.page ? undefined : match);
  }

  const isNear = ({ page }: Match): boolean =>
    page === view?.page || (view?.near.some((one) => one.page === page) ?? false);
  // A mark scrolls itself into sight, once its page is near enough to be drawn.
  const approach = useEffectEvent((match: Match) => {
    if (!isNear(match)) opened?.goToPage(match.page);
  });
  useEffect(() => {
    if (current && opened) approach(current);
  }, [current, opened]);

  function step(by: 1 | -1): void {
    if (error) void mutate();
    if (!found || !view) return;
    // After scrolling away, one goes on from where one is.
    if (current && isNear(current)) show(beside(current, by, found.pages));
    else show((by > 0 ? firstFrom : lastUpTo)(view.page, found.pages));
  }

  return { typed, type, terms, found, error, current, step };
}
