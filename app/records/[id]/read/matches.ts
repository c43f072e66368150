import { sumBy } from "es-toolkit";

export interface PageMatches {
  page: number;
  count: number;
}

/** One of the matches on a page, counted from 0. */
export interface Match {
  page: number;
  index: number;
}

export const totalOf = (pages: PageMatches[]): number => sumBy(pages, ({ count }) => count);

/** Its place among all the document's matches, from 1. */
export const placeOf = (match: Match, pages: PageMatches[]): number =>
  totalOf(pages.filter(({ page }) => page < match.page)) + match.index + 1;

/** The first on this page or a later one, going round at the end. */
export function firstFrom(page: number, pages: PageMatches[]): Match | undefined {
  const found = pages.find((one) => one.page >= page) ?? pages[0];
  return found && { page: found.page, index: 0 };
}

/** The last on this page or an earlier one, going round at the start. */
export function lastUpTo(page: number, pages: PageMatches[]): Match | undefined {
  const found = pages.findLast((one) => one.page <= page) ?? pages.at(-1);
  return found && { page: found.page, index: found.count - 1 };
}

export function beside({ page, index }: Match, step: 1 | -1, pages: PageMatches[]): Match | undefined {
  const count = pages.find((one) => one.page === page)?.count ?? 0;
  if (index + step >= count) return firstFrom(page + 1, pages);
  return index + step < 0 ? lastUpTo(page - 1, pages) : { page, index: index + step };
}
