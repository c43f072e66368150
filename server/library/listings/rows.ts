import type { ImportItem } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { keyset, type Paging } from "../core/paging.ts";

export const isTeachable = ({ failureCode, documentId }: ImportItem): boolean =>
  failureCode === "NO_RECORDS" && documentId !== null;

/** An import's listings, and its pages that gave no records. */
export function listListingRows(caller: Caller, importId: string, paging: Paging): Promise<ImportItem[]> {
  permit(caller, "import files");
  const { where, ...stretch } = keyset(paging, "oldest first");
  const OR = [{ recordCount: { not: null } }, { failureCode: "NO_RECORDS" }];
  return caller.library.db.importItem.findMany({ where: { ...where, importId, OR }, ...stretch });
}
