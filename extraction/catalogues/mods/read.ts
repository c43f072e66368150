import { buildEntry } from "../entry.ts";
import type { CatalogueReader } from "../model.ts";
import { xmlEntries } from "../xml/entries.ts";
import { describeMods } from "./describe.ts";

export const readMods: CatalogueReader = async function* (request) {
  for await (const found of xmlEntries(request, "mods"))
    yield "failure" in found ? found : buildEntry(found.place, (entry) => describeMods(entry, found.node));
};
