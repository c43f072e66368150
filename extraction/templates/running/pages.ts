import type { Layout, Page } from "../../layout/model.ts";

export const PAGE_CHOICE = /^(title(\+[1-9]\d*)?|[1-9]\d*|last|any)$/;

/** The pages on which a rule looks, in turn. A page that the document lacks, or that was not read, is left out. */
export function pagesFor(choice: string, layout: Layout): Page[] {
  if (choice === "any") {
    const rank = ({ number }: Page): number => (number === layout.titlePage ? 0 : number);
    return layout.pages.toSorted((a, b) => rank(a) - rank(b));
  }
  let wanted = choice === "last" ? layout.pageCount : Number(choice);
  if (choice.startsWith("title")) wanted = layout.titlePage + Number(choice.slice("title".length));
  return layout.pages.filter(({ number }) => number === wanted);
}
