import type { Layout, Page } from "./model.ts";
import { withOriginal } from "./original.ts";
import { pageFromContent } from "./page.ts";

/** Reads the pages at both ends of a document. */
export function readLayout({ file, titlePage }: { file: string; titlePage?: number }): Promise<Layout> {
  return withOriginal(file, async (original) => {
    const { mediaType, pageCount } = original;
    const wanted = new Set([1, 2, 3, 4, 5, pageCount - 1, pageCount, titlePage ?? 1]);
    const pages: Page[] = [];
    for (const number of [...wanted].filter((each) => each >= 1 && each <= pageCount).sort((a, b) => a - b)) {
      pages.push(pageFromContent(number, await original.content(number)));
    }
    titlePage ??= pages.find((page) => page.blocks.length > 0)?.number ?? 1;
    return { mediaType, pageCount, pages, titlePage, properties: await original.properties() };
  });
}
