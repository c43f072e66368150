import { buildEntry } from "../entry.ts";
import type { CatalogueReader } from "../model.ts";
import { xmlEntries } from "../xml/entries.ts";
import { describeEprint } from "./describe.ts";

/** In characters. An eprint may hold its files, and three bytes of those take four. */
const LONGEST_EPRINT = 200_000_000;

export const readEprints: CatalogueReader = async function* (request) {
  for await (const found of xmlEntries(request, "eprint", LONGEST_EPRINT))
    yield "failure" in found ? found : buildEntry(found.place, (entry) => describeEprint(entry, found.node));
};
