import type { EntryBuilder } from "../entry.ts";
import { CLOSED, embargoUntil, OPEN, strictest } from "../fields/access-statements.ts";
import type { NamedFile, StatedAccess } from "../model.ts";
import type { XmlNode } from "../xml/tree.ts";

/** Thumbnails and lists of words that EPrints made itself. One may be public although its original is closed. */
const isDerived = (document: XmlNode): boolean =>
  document
    .all("relation", "item", "type")
    .some(({ text }) => /isVolatileVersionOf|ThumbnailVersionOf|isIndexCodes/.test(text));

const VERSIONS = new Map([
  ["draft", "Draft version"],
  ["submitted", "Submitted version"],
  ["accepted", "Accepted version"],
  ["published", "Published version"],
  ["updated", "Updated version"],
  ["supplemental", "Supplemental material"],
  ["presentation", "Presentation"],
  ["coverimage", "Cover image"],
]);
const BESIDE_THE_WORK = /supplement|cover|metadata|presentation|correspondence|permission|licen[cs]e/i;

/** Any level of security but "public" is closed, since a repository can define its own. */
function accessOf(document: XmlNode, unstated: StatedAccess | undefined): StatedAccess | undefined {
  const security = document.take("security");
  const end = document.take("date_embargo");
  if (!end) return security === undefined ? unstated : security === "public" ? OPEN : CLOSED;
  const embargo = embargoUntil(end);
  // EPrints opens a document and clears the date when its embargo ends. One that is still closed was meant to be.
  const hasPassed = embargo.access === "embargoed" && embargo.until <= new Date().toISOString().slice(0, 10);
  return hasPassed && security !== "public" ? CLOSED : embargo;
}

/** "cc_by_nc_4". A code without a version names no one licence. */
function licenceIn(code: string): string | undefined {
  const [, terms, version] = /^cc_(by(?:_(?:nc|nd|sa))*)_(\d)(?:_?0)?$/.exec(code) ?? [];
  if (terms) return `CC-${terms.replaceAll("_", "-").toUpperCase()}-${version}.0`;
  return /^cc_?0/.test(code) ? "CC0-1.0" : undefined;
}

function filesIn(document: XmlNode, page: string | undefined): NamedFile[] {
  const main = document.take("main");
  const position = document.take("pos");
  const files = document.all("files", "file").map((file) => {
    const name = file.take("filename") ?? "";
    const url = file.take("url");
    const [data] = file.all("data");
    const base64 = data?.attribute("encoding") === "base64" ? data.take()?.replace(/\s+/g, "") : undefined;
    const served = page && position && name ? `${page}${position}/${encodeURIComponent(name)}` : undefined;
    file.take();
    return {
      location: base64 ? name || "file" : (url ?? data?.attribute("href") ?? served ?? name),
      base64,
      main: name === main,
    };
  });
  return files.filter(({ location }) => location).toSorted((a, b) => Number(b.main) - Number(a.main));
}

/** `page` is the address of the eprint, with its last slash. */
export function describeDocuments(entry: EntryBuilder, eprint: XmlNode, page: string | undefined): void {
  const stated = eprint.take("full_text_status") === "restricted" ? CLOSED : undefined;
  const placeOf = (document: XmlNode): number => Number(document.take("placement") ?? document.take("pos") ?? 0);
  const documents = eprint.all("documents", "document").toSorted((a, b) => placeOf(a) - placeOf(b));
  const candidates: { file: NamedFile; licence: string | undefined }[] = [];
  for (const document of documents) {
    if (isDerived(document)) {
      document.take();
      continue;
    }
    const content = document.take("content") ?? "";
    const label = document.take("formatdesc") ?? VERSIONS.get(content);
    const access = accessOf(document, stated);
    const files = filesIn(document, page).map((file) => ({ ...file, main: false, label, access }));
    entry.files.push(...files);
    const licence = licenceIn(document.all("license")[0]?.text.trim() ?? "");
    if (files[0] && !BESIDE_THE_WORK.test(content)) candidates.push({ file: files[0], licence });
    for (const name of ["docid", "eprintid", "rev_number", "pos", "format", "mime_type"]) document.take(name);
  }
  // Readers had the first open version.
  const main = candidates.find(({ file }) => file.access?.access === "open") ?? candidates[0];
  if (main) main.file.main = true;
  entry.add("licence", main?.licence, "license");
  // For a PDF that is found some other way.
  entry.access = main ? main.file.access : strictest([stated, ...entry.files.map(({ access }) => access)]);
}
