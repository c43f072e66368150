import { InputError } from "../../../extraction/input-error.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import type { SearchRequest } from "./model.ts";
import { allFound } from "./search.ts";

/** Some records: by their ids, or all that a search finds. */
export interface Selection {
  ids?: string[] | undefined;
  search?: Pick<SearchRequest, "query" | "filters"> | undefined;
}

export async function selectedIds(caller: Caller, { ids, search }: Selection): Promise<string[]> {
  permit(caller, "edit records");
  if (!ids === !search) throw new InputError("BAD_INPUT", "Select records either by their ids or by a search.");
  return ids ?? allFound(caller, search ?? {});
}
