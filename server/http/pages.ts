import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { once } from "es-toolkit";
import type { ErrorRequestHandler, RequestHandler } from "express";
import { hasCode } from "../../extraction/input-error.ts";
import { packagePath } from "../../extraction/package-path.ts";
import type { Settings } from "../settings.ts";
import { originOf } from "./context.ts";

/** Marks the requests that a page makes to the API while it is rendered, whose visitor has been counted already. */
export const PAGE_KEY_HEADER = "x-recto-page-key";

interface NextServer {
  prepare(): Promise<void>;
  getRequestHandler(): (request: IncomingMessage, response: ServerResponse) => Promise<void>;
}

/** Next.js is loaded when the first page is asked for. */
const nextServer = once(async (): Promise<NextServer> => {
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" });
  const server: NextServer = createRequire(import.meta.url)("next")({ dev: false, dir: packagePath(), quiet: true });
  await server.prepare();
  return server;
});

/** A person who follows a link to a file that is closed or missing gets the page that offers to sign in and come back. */
export function notFoundPage(pages: RequestHandler): ErrorRequestHandler {
  return (error, request, response, next) => {
    const isFollowedLink = request.method === "GET" && request.get("Upgrade-Insecure-Requests") === "1";
    const isMissingFile = hasCode(error, "NOT_FOUND") && request.path.startsWith("/files/");
    if (!isFollowedLink || !isMissingFile || response.headersSent) return next(error);
    request.url = request.originalUrl;
    return pages(request, response, next);
  };
}

/** Next.js, for every path that is not the API's. `api` is where this very process answers GraphQL. */
export function pageHandler(settings: Settings, api: { url: string; pageKey: string }): RequestHandler {
  return async (request, response) => {
    // Nothing stored holds a NUL, and the database refuses to look for one. What stands in for it is simply not found.
    request.url = request.url.replaceAll("%00", encodeURIComponent("\uFFFD"));
    const nonce = randomBytes(16).toString("base64");
    const policy = `default-src 'self'; script-src 'self' 'nonce-${nonce}'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'`;
    response.set("Content-Security-Policy", policy);
    // Next reads the nonce from the request. These replace whatever the client sent under the same names.
    Object.assign(request.headers, {
      "content-security-policy": policy,
      "x-recto-api": api.url,
      "x-recto-path": request.originalUrl,
      "x-recto-origin": originOf(request, settings),
      [PAGE_KEY_HEADER]: api.pageKey,
    });
    const handle = (await nextServer()).getRequestHandler();
    await handle(request, response);
  };
}
