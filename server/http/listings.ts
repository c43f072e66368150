import { Router } from "express";
import { showPage } from "../library/listings/workbench/pages.ts";
import { callerOf } from "./context.ts";

/** It runs nothing and asks for nothing, also when it is opened by itself. It keeps our origin so that the workbench can mark it. */
const POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
  "sandbox allow-same-origin",
].join("; ");

export function listingRoutes(): Router {
  return Router().get("/files/:id/shown", async (request, response) => {
    const markup = await showPage(callerOf(response), request.params.id);
    response.set({ "Content-Security-Policy": POLICY, "Cache-Control": "private, no-cache" }).type("html").send(markup);
  });
}
