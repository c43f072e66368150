import { uniq } from "es-toolkit";
import type { AddedColumns } from "../../formats/sheets.ts";
import type { Caller } from "../core/caller.ts";
import { typedFields } from "../listings/typed-fields.ts";
import { fieldsInUse } from "./in-use.ts";
import { internalAmong, ownFields } from "./own-fields.ts";

/** An admin's field has its column even while it is empty, so that it can be filled in a spreadsheet. */
export async function addedColumns(caller: Caller): Promise<AddedColumns> {
  const { library } = caller;
  const used = await library.db.listing.groupBy({ by: "ontology" });
  const typed = await typedFields(library);
  const held = await fieldsInUse(caller);
  const own = await ownFields(library.db);
  const hidden = caller.role ? [] : internalAmong(own);
  const shown = (names: string[]): string[] => uniq(names).filter((name) => !hidden.includes(name));
  const listingFields = shown(used.flatMap(({ ontology }) => typed.get(ontology)?.map(({ name }) => name) ?? []));
  const defined = own.filter(({ name, retired }) => !retired || held.has(name)).map(({ name }) => name);
  return {
    listingFields,
    otherFields: shown([...defined, ...held.keys()]).filter((name) => !listingFields.includes(name)),
  };
}
