// oxfmt-ignore
import "core-js/actual/promise/with-resolvers.js";
import "core-js/actual/array-buffer/transfer-to-fixed-length.js";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Imported late, because on Node 20 it needs the two polyfills above in place.
export const pdfjs = await import("pdfjs-dist/legacy/build/pdf.mjs");
// @ts-expect-error It has no types. Once it is loaded, pdfjs does not look for its file, which a bundle lacks.
await import("pdfjs-dist/legacy/build/pdf.worker.mjs");

export type Options = NonNullable<Parameters<typeof pdfjs.getDocument>[0]>;

const root = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const folder = (name: string): string => `${join(root, name)}/`;

/** Without these, scans come out blank and CJK text is lost, with no more than a warning. */
export const RESOURCES = {
  wasmUrl: folder("wasm"),
  standardFontDataUrl: folder("standard_fonts"),
  cMapUrl: folder("cmaps"),
  iccUrl: folder("iccs"),
};

// Outside a browser, pdfjs traces the outline of every letter, which adds a third to the time of reading a PDF. No option
// turns that off, so it is given stand-ins for the two browser interfaces that take fonts. Both do nothing.
class FontFace {
  readonly loaded = Promise.resolve();
}
Object.assign(globalThis, { FontFace });

/** For a document that is only read, and so needs no pixels and no letter shapes. */
export const FOR_READING: Options = {
  maxImageSize: 0,
  fontExtraProperties: true,
  disableFontFace: false,
  useSystemFonts: false,
  ownerDocument: { fonts: { add() {}, delete() {} } } as unknown as Options["ownerDocument"],
};
