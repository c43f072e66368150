import { Parser } from "htmlparser2";
import { accessOf, type NamedText } from "../catalogues/fields/access.ts";
import type { StatedAccess } from "../catalogues/model.ts";

/** Tags for indexers stand in a page's head. DSpace puts all its styles before them. */
const HEAD_BYTES = 2 ** 21;

/** What the page of an item in a repository tells indexers of its file. */
export function readLandingPage(
  bytes: Buffer,
  url: string,
): { pdf: string | undefined; access: StatedAccess | undefined } {
  const tags: NamedText[] = [];
  const parser = new Parser({
    onopentag(element, { name, content }) {
      if (element === "meta" && name && content) tags.push({ name: name.toLowerCase(), text: content.trim() });
    },
  });
  parser.end(bytes.toString("utf8", 0, HEAD_BYTES));
  const named = tags.find(({ name }) => name === "citation_pdf_url" || name === "bepress_citation_pdf_url");
  const isRestricted = tags.some(({ name, text }) => name === "eprints.full_text_status" && text === "restricted");
  return {
    pdf: named && URL.parse(named.text, url)?.href,
    access: isRestricted ? { access: "members" } : accessOf(tags.filter(({ name }) => /^(?:dc|dcterms)\./.test(name))),
  };
}
