import { pipeline } from "node:stream/promises";
import { type Request, type RequestHandler, Router } from "express";
import { isbot } from "isbot";
import { type Click, noteDownload, noteView } from "../library/usage/note.ts";
import { openReport } from "../library/usage/report.ts";
import { partsNamed, usageSheet } from "../library/usage/sheet.ts";
import type { Settings } from "../settings.ts";
import { callerOf, originOf, parametersOf } from "./context.ts";

const RECORD_PAGE = /^\/records\/(\w+)$/;
const RECORD_OR_READER = /^\/records\/(\w+)(?:\/read)?$/;
const FULL_TEXT = /^\/records\/(\w+)\/fulltext\.pdf$/;
const FILE = /^\/files\/(\w+)\/?$/;
/** Browsers have said in each of these that nobody has clicked yet. */
const PURPOSES = ["sec-purpose", "purpose", "x-purpose", "x-moz"];
const LONGEST_AGENT = 500;

function isByReader(request: Request): boolean {
  const agent = request.get("user-agent")?.slice(0, LONGEST_AGENT);
  const isPrefetch =
    request.get("next-router-prefetch") !== undefined ||
    PURPOSES.some((name) => /prefetch|prerender|preview/i.test(request.get(name) ?? ""));
  return request.method === "GET" && !isPrefetch && Boolean(agent) && !isbot(agent);
}

/** Counts a record's page or a file once it has been sent, so that the reader waits for none of it. */
export const countUse: RequestHandler = (request, response, next) => {
  const { path } = request;
  if (![RECORD_PAGE, FULL_TEXT, FILE].some((pattern) => pattern.test(path)) || !isByReader(request)) return next();
  const caller = callerOf(response);
  const click: Click = { reader: caller.userId ?? `${request.ip} ${request.get("user-agent")}`, at: Date.now() };
  const viewed = RECORD_PAGE.exec(path)?.[1];
  const cameFrom = RECORD_OR_READER.exec(URL.parse(request.get("referer") ?? "")?.pathname ?? "")?.[1];
  // An open page fetches itself again to show another of its files, or a change.
  if (viewed && viewed === cameFrom && request.get("rsc")) return next();
  // A viewer or a resumed download asks for the later parts of a file.
  const isFromStart = request.get("range")?.startsWith("bytes=0-") ?? true;
  response.on("close", () => {
    const { headersSent, statusCode } = response;
    if (!headersSent || !(statusCode === 200 || (isFromStart && [206, 304].includes(statusCode)))) return;
    if (viewed) return noteView(caller, viewed, click);
    // By now, the address of a record's full text has been turned into that of its file.
    const documentId = FILE.exec(request.path)?.[1];
    if (documentId) noteDownload(caller, documentId, FULL_TEXT.exec(path)?.[1] ?? cameFrom, click);
  });
  next();
};

export function usageRoutes(settings: Settings): Router {
  return Router().get("/usage.csv", async (request, response) => {
    const { from, to, collection, by } = Object.fromEntries(parametersOf(request));
    const report = await openReport(callerOf(response), { from, to, collection });
    const parts = partsNamed(by);
    response
      .attachment(`use-by-${parts.join("-")}-${report.months[0]}-to-${report.months.at(-1)}.csv`)
      .set("Cache-Control", "no-store");
    await pipeline(usageSheet(report, parts, originOf(request, settings)), response);
  });
}
