import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { conflict, refuse } from "../core/input.ts";
import type { SearchRequest } from "./model.ts";
import { allFound } from "./search.ts";

/** Some records: by their ids, or all that a search finds. */
export interface Selection {
  ids?: string[];
  search?: Pick<SearchRequest, "query" | "filters">;
  /** How many records the search found when its user chose it. */
  expected?: number;
}

export async function selectedIds(caller: Caller, { ids, search, expected }: Selection): Promise<string[]> {
  permit(caller, "edit records");
  if (!ids === !search) refuse("Select records either by their ids or by a search.");
  if (ids) return ids;
  const found = await allFound(caller, search ?? {});
  if (expected !== undefined && found.length !== expected) {
    const count = found.length === 1 ? "1 record" : `${found.length} records`;
    conflict(`This search now finds ${count}, so nothing was changed. Look at them first.`);
  }
  return found;
}
