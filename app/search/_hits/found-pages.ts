import { uniq } from "es-toolkit";
import type { SearchPagesQuery } from "@/_lib/generated/graphql";

type HitWithPages = SearchPagesQuery["search"]["hits"][number];

/** The pages of one file on which a search matched. */
export interface FoundPages {
  documentId: string;
  /** Only where the record has other files too. */
  name?: string | undefined;
  pages: number[];
}

export type PagesByRecord = Partial<Record<string, FoundPages[]>>;

export function pagesByFile(matched: HitWithPages["pages"], files: HitWithPages["record"]["files"]): FoundPages[] {
  return uniq(matched.map(({ documentId }) => documentId)).map((documentId) => {
    const file = files.length > 1 ? files.find(({ document }) => document.id === documentId) : undefined;
    const pages = matched.filter((one) => one.documentId === documentId).map(({ page }) => page);
    return { documentId, name: file?.label ?? file?.name, pages };
  });
}
