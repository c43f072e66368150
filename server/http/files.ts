import { pipeline } from "node:stream/promises";
import { Router } from "express";
import { z } from "zod";
import { writeBackup } from "../backup/write.ts";
import type { Caller } from "../library/core/caller.ts";
import { checked, refuse } from "../library/core/input.ts";
import { getPageImage, openOriginal } from "../library/documents/documents.ts";
import { exportRecords, type ExportRequest, formatNamed } from "../library/exchange/exports.ts";
import { addRecordFile } from "../library/files/add.ts";
import { addFile } from "../library/intake/imports/uploads.ts";
import { listedIds } from "../library/lists/entries.ts";
import { searchIn } from "../library/search/parameters.ts";
import { addSpreadsheet } from "../library/spreadsheets/spreadsheets.ts";
import { exportWorkbook } from "../library/spreadsheets/workbook.ts";
import type { Settings } from "../settings.ts";
import { callerOf, originOf, parametersOf, uploadIn } from "./context.ts";
import { CACHING, sendOriginal } from "./originals.ts";

const VERSION = z
  .string()
  .regex(/^\d{1,9}$/, "The version has to be a whole number.")
  .transform(Number)
  .optional();
const MAIN = z.stringbool({ error: "`main` has to be true or false." }).optional();

/** Routes for bytes, which GraphQL is not for. */
export function fileRoutes(settings: Settings): Router {
  const routes = Router();

  routes.post("/files", async (request, response) => {
    const parameters = parametersOf(request);
    const { bytes } = uploadIn(request);
    const items = await addFile(callerOf(response), {
      importId: parameters.get("import") ?? "",
      path: parameters.get("name") ?? "",
      declared: parameters.get("declared") ?? undefined,
      bytes,
    });
    response
      .status(201)
      .json({ items: items.map(({ id, path, outcome, documentId }) => ({ id, path, outcome, documentId })) });
  });

  routes.post("/records/:id/files", async (request, response) => {
    const { name = "", label, access, until, replaces, version, main } = Object.fromEntries(parametersOf(request));
    const { bytes } = uploadIn(request);
    const { id, record } = await addRecordFile(callerOf(response), {
      recordId: request.params.id,
      version: checked(VERSION, version),
      main: checked(MAIN, main),
      name,
      label,
      access,
      until,
      replaces,
      bytes,
    });
    response.status(201).json({ id, version: record.version });
  });

  routes.get("/files/:id", async (request, response) => {
    sendOriginal(response, await openOriginal(callerOf(response), request.params.id));
  });

  routes.get("/files/:id/pages/:page", async (request, response) => {
    const size = parametersOf(request).get("size") === "large" ? "large" : "small";
    const page = request.params.page === "title" ? "title" : Number(request.params.page);
    const image = await getPageImage(callerOf(response), request.params.id, page, size);
    response.type("webp").set("Cache-Control", CACHING).send(Buffer.from(image));
  });

  routes.post("/spreadsheets", async (request, response) => {
    const id = await addSpreadsheet(callerOf(response), request.iterator({ destroyOnReturn: false }));
    response.status(201).json({ id });
  });

  routes.get("/export/:format", async (request, response) => {
    const format = formatNamed(request.params.format);
    const asked = await exportAskedBy(callerOf(response), parametersOf(request));
    if (format.isWorkbook) {
      const workbook = await exportWorkbook(callerOf(response), format, asked, originOf(request, settings));
      response.attachment(`records.${format.extension}`).type(format.mediaType).send(workbook);
      return;
    }
    const pieces = exportRecords(callerOf(response), format, asked, originOf(request, settings));
    const head = await pieces.next();
    response.attachment(`records.${format.extension}`).type(`${format.mediaType}; charset=utf-8`).write(head.value);
    await pipeline(pieces, response);
  });

  routes.get("/backup", (_request, response) =>
    writeBackup(callerOf(response), () =>
      response.attachment("recto-backup.tar").set("Cache-Control", "no-store, no-transform"),
    ),
  );

  return routes;
}

/** One of the caller's lists, some records by their ids, or a search. */
async function exportAskedBy(caller: Caller, parameters: URLSearchParams): Promise<ExportRequest> {
  const listId = parameters.get("list");
  if (listId === null)
    return { ...searchIn(parameters), ids: parameters.has("id") ? parameters.getAll("id") : undefined };
  if (parameters.size > 1) refuse("A list is exported whole. Give `list` once, and nothing else.");
  return { ids: await listedIds(caller, listId) };
}
