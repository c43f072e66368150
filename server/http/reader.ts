import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Router } from "express";
import { notFound } from "../library/core/input.ts";
import { openPagesAsPdf } from "../library/documents/pages-as-pdf.ts";
import { callerOf } from "./context.ts";
import { CACHING } from "./originals.ts";

const require = createRequire(import.meta.url);
const PDFJS = dirname(require.resolve("pdfjs-dist/package.json"));
const { version } = require("pdfjs-dist/package.json") as { version: string };

/** What the reader needs of pdfjs. The sandbox that would run a PDF's scripts is not among it. */
const SERVED = [
  /^legacy\/build\/pdf(?:\.worker)?\.min\.mjs$/,
  /^legacy\/web\/pdf_viewer\.(?:mjs|css)$/,
  /^(?:legacy\/web\/images|cmaps|iccs|standard_fonts)\/[\w-]+\.\w+$/,
  /^wasm\/(?:jbig2|openjpeg|qcms)\w*\.(?:wasm|js)$/,
];
/** A worker is under the policy that its own script came with. This one decodes scans with WebAssembly. */
const WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

/** Straight from the package, so that no page's bundle holds any of it. */
export function pdfjsRoutes(): Router {
  return Router().get("/pdfjs/:version/*path", (request, response, next) => {
    const path = request.params.path.join("/");
    if (request.params.version !== version || !SERVED.some((pattern) => pattern.test(path))) notFound("file");
    const headers = { "Content-Security-Policy": WORKER_POLICY };
    response.sendFile(path, { root: PDFJS, maxAge: "1y", immutable: true, headers }, (error) => {
      if (error && !response.headersSent) next("route");
    });
  });
}

/** An address of its own, so that reading in ranges is never counted as a download. */
export function readerRoutes(): Router {
  return Router().get("/files/:id/pages.pdf", async (request, response) => {
    const { file, start } = await openPagesAsPdf(callerOf(response), request.params.id);
    response.attachment("pages.pdf").set({ "Cache-Control": CACHING, "X-Robots-Tag": "noindex" });
    response.sendFile(file, { start, dotfiles: "allow", cacheControl: false });
  });
}
