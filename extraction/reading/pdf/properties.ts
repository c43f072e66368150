import type { PDFDocumentProxy } from "pdfjs-dist";
import type { Properties } from "../../layout/model.ts";

const LONGEST_PROPERTY = 2000;

/** From the information dictionary, or else the XMP packet. Damage there costs only the properties. */
export async function readProperties(document: PDFDocumentProxy): Promise<Properties> {
  const found = await document.getMetadata().catch(() => undefined);
  const info = (found?.info ?? {}) as Record<string, unknown>;
  const either = (key: string, xmp: string): string => textIn(info[key]) || textIn(found?.metadata?.get(xmp));
  const properties = {
    title: either("Title", "dc:title"),
    author: either("Author", "dc:creator"),
    subject: either("Subject", "dc:description"),
    keywords: either("Keywords", "dc:subject"),
    language: either("Language", "dc:language"),
    created: /(\d{4})-?(\d\d)-?(\d\d)/.exec(either("CreationDate", "xmp:createdate"))?.slice(1).join("-"),
  };
  return Object.fromEntries(Object.entries(properties).filter(([, value]) => value));
}

function textIn(value: unknown): string {
  if (Array.isArray(value)) return textIn(value.join("; "));
  if (typeof value !== "string") return "";
  return value
    .slice(0, LONGEST_PROPERTY)
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();
}
