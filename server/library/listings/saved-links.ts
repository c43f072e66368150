import type { Listing } from "../../../extraction/listings/model.ts";
import type { SavedPage } from "../../../extraction/listings/page/saved-page.ts";
import { safelyDecoded } from "../../../extraction/values/identifiers/addresses.ts";
import { isOntologyField, type Value, type Values } from "../../../extraction/values/model.ts";
import type { Library } from "../core/library.ts";

const LOCAL = /\bfile:\/\//;

/**
 * A saved page's relative links lead nowhere. They get the site's address where the page tells it. Otherwise the
 * ontology's field keeps the bare path, and Dublin Core has nothing of it.
 */
export async function withWebLinks(library: Library, page: SavedPage, listing: Listing): Promise<Listing> {
  const isLocal = ({ text }: Value): boolean => LOCAL.test(text);
  if (!listing.records.some(({ extraction }) => Object.values(extraction.values).some((all) => all?.some(isLocal))))
    return listing;
  const links = await library.pool.run("webLinks", page);

  function mended(field: string, value: Value): Value[] {
    if (!isLocal(value)) return [value];
    const text = links[value.text];
    if (text) return [{ ...value, text }];
    if (!isOntologyField(field) && field !== "title") return [];
    const path = safelyDecoded(value.text.replace(/\bfile:\/+/g, ""));
    const rule = "a link of a saved page, whose site is not known";
    return [{ ...value, text: path, origin: { ...value.origin, rule, isLocalLink: true } }];
  }
  const allMended = (values: Values): Values =>
    Object.fromEntries(
      Object.entries(values)
        .map(([field, all = []]) => [field, all.flatMap((value) => mended(field, value))] as const)
        .filter(([, all]) => all.length > 0),
    );
  const records = listing.records.map((record) => ({
    ...record,
    extraction: { ...record.extraction, values: allMended(record.extraction.values) },
  }));
  return { ...listing, records };
}
