import { type Request, type Response, Router } from "express";
import { getDepositCover, openDepositFile } from "../library/deposits/files.ts";
import type { Deposit } from "../library/deposits/model.ts";
import { addDepositFile, type DepositUpload, startDeposit } from "../library/deposits/uploads.ts";
import { callerOf, parametersOf, uploadIn } from "./context.ts";
import { CACHING, sendOriginal } from "./originals.ts";

const fileIn = (request: Request): DepositUpload => ({
  name: parametersOf(request).get("name") ?? "",
  ...uploadIn(request),
});

function answer(response: Response, { id, version }: Deposit): void {
  response.status(201).json({ id, version });
}

export function depositRoutes(): Router {
  const routes = Router();

  routes.post("/deposits", async (request, response) => {
    const slug = parametersOf(request).get("collection") ?? "";
    answer(response, await startDeposit(callerOf(response), slug, fileIn(request)));
  });

  routes.post("/deposits/:id/files", async (request, response) => {
    answer(response, await addDepositFile(callerOf(response), request.params.id, fileIn(request)));
  });

  routes.get("/deposits/:id/files/:file", async ({ params }, response) => {
    sendOriginal(response, await openDepositFile(callerOf(response), params.id, params.file));
  });

  routes.get("/deposits/:id/files/:file/cover", async ({ params }, response) => {
    const image = await getDepositCover(callerOf(response), params.id, params.file);
    response.type("webp").set("Cache-Control", CACHING).send(Buffer.from(image));
  });

  return routes;
}
