// oxfmt-ignore
import "core-js/actual/promise/with-resolvers.js";
import "core-js/actual/array-buffer/transfer-to-fixed-length.js";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Imported late, because on Node 20 it needs the two polyfills above in place.
const { push } = Array.prototype;
const { parse, stringify } = JSON;
const clone = structuredClone;
export const pdfjs = await import("pdfjs-dist/legacy/build/pdf.mjs");
export const parser: { WorkerMessageHandler: { initializeFromPort(port: object): void } } =
  // @ts-expect-error It has no types. Loaded here, it is also found by a document that brings no worker.
  await import("pdfjs-dist/legacy/build/pdf.worker.mjs");
// It replaces these for the whole process, over corner cases of the standard, with versions that are many times slower.
Object.defineProperty(Array.prototype, "push", { value: push });
Object.assign(JSON, { parse, stringify });
Object.assign(globalThis, { structuredClone: clone });

const root = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const folder = (name: string): string => `${join(root, name)}/`;

/** Without these, scans come out blank and CJK text is lost, with no more than a warning. */
export const RESOURCES = {
  wasmUrl: folder("wasm"),
  standardFontDataUrl: folder("standard_fonts"),
  cMapUrl: folder("cmaps"),
  iccUrl: folder("iccs"),
};
