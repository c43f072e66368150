import { type FileHandle, open } from "node:fs/promises";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import type { Sharp } from "sharp";
import { InputError, messageOf } from "../../input-error.ts";
import { HEAD_BYTES, type Original, pdfStartIn, pixelsFor } from "../original.ts";
import { readContent } from "./content.ts";
import { FOR_READING, type Options, pdfjs, RESOURCES } from "./pdfjs.ts";
import { refusePlaceholder } from "./placeholders.ts";
import { readProperties } from "./properties.ts";

/** A larger file is read in pieces, as pdfjs asks for them. */
const READ_WHOLE_BYTES = 8 * 2 ** 20;

export async function openPdf(file: string): Promise<Original> {
  const handle = await open(file);
  const reading = await load(handle, FOR_READING).catch(async (error: unknown) => {
    const explained = await explain(error, handle);
    await handle.close();
    throw explained;
  });
  let drawing: Promise<PDFDocumentProxy> | undefined;
  return {
    mediaType: "application/pdf",
    pageCount: reading.numPages,
    async properties() {
      // Only cataloguing asks for these, so a placeholder that has a record already can still be shown.
      await refusePlaceholder(reading);
      return readProperties(reading);
    },
    content: (number) =>
      withPage(reading, number, (page) => readContent(page, () => reading.getOptionalContentConfig())),
    async picture(number, scaleFor) {
      drawing ??= load(handle, {});
      return withPage(await drawing, number, (page) => draw(page, scaleFor(page.getViewport({ scale: 1 }))));
    },
    async close() {
      await reading.loadingTask.destroy();
      await (await drawing?.catch(() => undefined))?.loadingTask.destroy();
      await handle.close();
    },
  };
}

/** For what a PDF holds besides its pages. */
export async function withPdf<Result>(
  file: string,
  use: (document: PDFDocumentProxy) => Promise<Result>,
): Promise<Result> {
  const handle = await open(file);
  let document: PDFDocumentProxy | undefined;
  try {
    document = await load(handle, {});
    return await use(document);
  } finally {
    await document?.loadingTask.destroy();
    await handle.close();
  }
}

async function load(handle: FileHandle, options: Options): Promise<PDFDocumentProxy> {
  // A PDF's offsets count from its header, which pdfjs looks for in the first kilobyte only.
  const start = Math.max(0, pdfStartIn(await readBytes(handle, 0, HEAD_BYTES)));
  const size = (await handle.stat()).size - start;
  const source: Options =
    size <= READ_WHOLE_BYTES
      ? { data: await readBytes(handle, start, start + size) }
      : {
          range: new FileRanges(handle, start, size),
          disableAutoFetch: true,
          disableStream: true,
          rangeChunkSize: 2 ** 18,
        };
  const task = pdfjs.getDocument({ ...source, ...RESOURCES, ...options, verbosity: pdfjs.VerbosityLevel.ERRORS });
  try {
    return await task.promise;
  } catch (error) {
    await task.destroy();
    throw error;
  }
}

async function readBytes(handle: FileHandle, start: number, end: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(end - start);
  await handle.read(bytes, 0, bytes.length, start);
  return bytes;
}

class FileRanges extends pdfjs.PDFDataRangeTransport {
  readonly #handle: FileHandle;
  readonly #offset: number;

  constructor(handle: FileHandle, offset: number, size: number) {
    super(size, null);
    this.#handle = handle;
    this.#offset = offset;
  }

  override requestDataRange(start: number, end: number): void {
    // pdfjs has no way to hear of a failed read. Zeros make it report the damage, where silence would hang it.
    void readBytes(this.#handle, this.#offset + start, this.#offset + end)
      .catch(() => new Uint8Array(end - start))
      .then((bytes) => this.onDataRange(start, bytes));
  }
}

async function withPage<Result>(
  document: PDFDocumentProxy,
  number: number,
  use: (page: PDFPageProxy) => Promise<Result>,
): Promise<Result> {
  const page = await document.getPage(number);
  try {
    return await use(page);
  } finally {
    page.cleanup();
  }
}

async function draw(page: PDFPageProxy, scale: number): Promise<Sharp> {
  const [{ createCanvas }, { default: sharp }] = await Promise.all([import("@napi-rs/canvas"), import("sharp")]);
  const size = page.getViewport({ scale: 1 });
  const { width, height } = pixelsFor(size, scale);
  const canvas = createCanvas(width, height);
  const transform = [width / size.width, 0, 0, height / size.height, 0, 0];
  await page.render({ canvas: canvas as never, viewport: size, transform }).promise;
  return sharp(Buffer.from(canvas.data()), { raw: { width, height, channels: 4 } }).removeAlpha();
}

async function explain(cause: unknown, handle: FileHandle): Promise<InputError> {
  if (cause instanceof Error && cause.name === "PasswordException") {
    return new InputError("PASSWORD_LOCKED", "The PDF is locked with a password. Import a copy without one.", {
      cause,
    });
  }
  const { size } = await handle.stat();
  const end = Buffer.from(await readBytes(handle, Math.max(0, size - 1024), size));
  return end.includes("%%EOF")
    ? new InputError("DAMAGED_FILE", `The PDF is damaged: ${messageOf(cause)}`, { cause })
    : new InputError("TRUNCATED_FILE", "The PDF is cut short, as by a download that did not finish.", { cause });
}
