import { shippedOntologies } from "../../ontologies/shipped.ts";
import { isOntologyField } from "../../values/model.ts";
import { withLinkedPages } from "../follow.ts";
import { readListing } from "../read-listing.ts";

const SITE = "https://ads.example/";

/** Reads made-up markup. `linked` holds the site's other pages by name. */
export function read(html, { ontology = undefined, linked = {}, decisions = undefined } = {}) {
  const pageAt = (url, text) => ({ url, bytes: Buffer.from(text) });
  const all =
    typeof ontology === "object"
      ? [ontology]
      : shippedOntologies().filter(({ name }) => !ontology || name === ontology);
  return withLinkedPages(
    { page: pageAt(SITE, html), ontologies: all.map((one) => ({ ...one, decisions })), chosen: ontology !== undefined },
    async (request) => readListing(request),
    async (url) => linked[url.slice(SITE.length)] && pageAt(url, linked[url.slice(SITE.length)]),
  );
}

export const fieldsOf = ({ extraction }) =>
  Object.fromEntries(
    Object.entries(extraction.values)
      .filter(([name]) => isOntologyField(name))
      .map(([name, values]) => [name, values.map(({ text }) => text).join("; ")]),
  );
