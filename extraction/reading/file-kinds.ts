import { isNamedAsOffice } from "./office/kinds.ts";
import { mediaTypeOf, USUAL_HEAD_BYTES } from "./original.ts";

export const isNamedAsPage = (path: string): boolean => /\.(?:[sx]?html?|mht(?:ml)?)$/i.test(path);
export const isNamedAsZip = (path: string): boolean => /\.zip$/i.test(path);
export const isNamedAsDocument = (path: string): boolean =>
  /\.(?:pdf|tiff?|png|jpe?g)$/i.test(path) || isNamedAsOffice(path);

/** A page that was saved as one file, with its pictures: it starts with the headers of an e-mail. */
export function isWebArchive(head: Uint8Array): boolean {
  const [headers = ""] = Buffer.from(head.subarray(0, 8192))
    .toString("latin1")
    .split(/\r?\n\r?\n/, 1);
  const isMime = /^[\w-]+:/.test(headers) && /^MIME-Version:/im.test(headers);
  return isMime && /^Content-Type:\s*(?:multipart\/related|text\/html)/im.test(headers);
}

/** A file that is named as a PDF and holds a web page is a failed download, not a listing. */
export function looksLikePage(path: string, head: Uint8Array): boolean {
  const start = head.subarray(0, USUAL_HEAD_BYTES);
  // Further down, a page may well quote a PDF.
  if (isNamedAsPage(path)) return !mediaTypeOf(start);
  if (isNamedAsDocument(path) || mediaTypeOf(head)) return false;
  const text = Buffer.from(start).toString("latin1").replaceAll("\0", "");
  return isWebArchive(head) || /<(?:!doctype html|html|head|body)\b/i.test(text);
}

export const isUrl = (place: string): boolean => /^https?:\/\//i.test(place);
