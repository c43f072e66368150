import { createReadStream } from "node:fs";
import type { Sharp } from "sharp";
import { InputError, messageOf } from "../input-error.ts";
import type { Content } from "../layout/content.ts";
import type { Size } from "../layout/geometry.ts";
import type { Layout, Page, Properties } from "../layout/model.ts";
import type { Rendition } from "./office/model.ts";

/** Where a document's pages are: in the original, or with `rendition` in the file that was made of it. */
export interface Paged {
  file: string;
  rendition?: Rendition;
}

/** An open PDF or scanned image, or the pages of an office document. Pages are counted from 1. */
export interface Original {
  mediaType: Layout["mediaType"];
  pageCount: number;
  properties(): Promise<Properties>;
  content(page: number): Promise<Content>;
  /** Where the words are known, and need not be found in `content`. */
  page?(number: number): Page;
  /** In points, where `content` does not tell it. */
  size?(page: number): Size;
  /** The page as displayed. `scaleFor` is given its size in points, and answers with pixels to the point. */
  picture(page: number, scaleFor: (size: Size) => number): Promise<Sharp>;
  close(): Promise<void>;
}

/** No page is drawn with more pixels than this: A3 at 300 dpi, 70 MB. */
const MOST_PIXELS = 17_500_000;
/** WebP's limit, and half of Tesseract's. */
const LONGEST_SIDE = 16_383;

export function pixelsFor({ width, height }: Size, wanted: number): Size {
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** How much of a file's start is looked at to tell what it is. */
export const HEAD_BYTES = 64 * 1024;
/** Readers look for a PDF's header this far. */
export const USUAL_HEAD_BYTES = 1024;

/** Zip, gzip, RAR, 7z, older office files and tar. Any of them may hold a PDF's bytes as they are. */
const CONTAINERS = ["PK\x03\x04", "\x1f\x8b\x08", "Rar!", "7z\xbc\xaf", "\xd0\xcf\x11\xe0"];
const isContainer = (start: string): boolean =>
  CONTAINERS.some((mark) => start.startsWith(mark)) || start.startsWith("ustar", 257);

const startOf = (head: Uint8Array): string => Buffer.from(head.subarray(0, HEAD_BYTES)).toString("latin1");

/** Where a PDF begins, or -1. Something may stand before it, such as the remains of an e-mail or a server's warning. */
export function pdfStartIn(head: Uint8Array): number {
  const start = startOf(head);
  if (isContainer(start)) return -1;
  const near = start.slice(0, USUAL_HEAD_BYTES).search(/%PDF-\d/);
  // Further on, a text may only be speaking of PDFs, so an object has to follow.
  return near >= 0 ? near : start.search(/%PDF-\d\.\d[^]{1,200}?\d \d+ obj/);
}

/** What a file is, by its first bytes and not by its name. */
export function mediaTypeOf(head: Uint8Array): Layout["mediaType"] | undefined {
  const start = startOf(head.subarray(0, 4));
  if (start.startsWith("\x89PNG")) return "image/png";
  if (start.startsWith("\xff\xd8\xff")) return "image/jpeg";
  if (["II*\0", "MM\0*", "II+\0", "MM\0+"].includes(start)) return "image/tiff";
  return pdfStartIn(head) >= 0 ? "application/pdf" : undefined;
}

export async function withOriginal<Result>(
  paged: Paged,
  use: (original: Original) => Promise<Result>,
): Promise<Result> {
  const original = await openOriginal(paged);
  try {
    return await use(original);
  } finally {
    await original.close();
  }
}

async function openOriginal({ file, rendition }: Paged): Promise<Original> {
  const openPdf = async (): Promise<Original> => (await import("./pdf/open.ts")).openPdf(file);
  if (rendition) {
    const { laidOut, mediaType, properties } = rendition;
    const pages = laidOut ? await openPdf() : await (await import("./office/plain/pages.ts")).openPlainPages(file);
    return { ...pages, mediaType, properties: async () => properties };
  }
  const mediaType = await checkFile(file);
  return mediaType === "application/pdf" ? openPdf() : (await import("./ocr/image-file.ts")).openImage(file, mediaType);
}

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "There is no permission to read the file.",
};

/** The first `HEAD_BYTES` of some bytes. The rest is not read. */
export async function headOf(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Buffer> {
  let head = Buffer.alloc(0);
  for await (const chunk of bytes) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= HEAD_BYTES) break;
  }
  return head.subarray(0, HEAD_BYTES);
}

/** The head of a file that a person has named. Throws an `InputError` if there is none. */
export async function checkedHeadOf(file: string): Promise<Buffer> {
  const head = await headOf(createReadStream(file, { end: HEAD_BYTES - 1 })).catch((error: NodeJS.ErrnoException) => {
    throw new InputError("UNREADABLE_FILE", CAUSES[error.code ?? ""] ?? `The file cannot be read: ${messageOf(error)}`);
  });
  if (head.length === 0) throw new InputError("EMPTY_FILE", "The file is empty.");
  return head;
}

/** Throws an `InputError` unless the file starts as a PDF or a scan does. */
async function checkFile(file: string): Promise<Layout["mediaType"]> {
  const head = await checkedHeadOf(file);
  const mediaType = mediaTypeOf(head);
  if (mediaType) return mediaType;
  throw new InputError(
    "NOT_A_DOCUMENT",
    `The file is not a PDF, a scan, an office document or a text.${guessAt(head)}`,
  );
}

function guessAt(head: Buffer): string {
  const start = startOf(head.subarray(0, USUAL_HEAD_BYTES));
  if (/<(!doctype html|html|head|body)\b/i.test(start))
    return " It looks like a web page, as a failed download often is.";
  if (isContainer(start)) return " It looks like an archive. Of archives, only zips are opened.";
  return start.startsWith("%!PS") ? " It looks like PostScript: convert it to PDF first." : "";
}
