import { Router } from "express";
import { logoPicture } from "../library/appearance/appearance.ts";
import { callerOf, parametersOf } from "./context.ts";

export function logoRoutes(): Router {
  return Router().get("/logo.png", async (request, response) => {
    const picture = await logoPicture(callerOf(response).library);
    // Private, since the answer may also renew a session's cookie.
    const caching = parametersOf(request).has("v") ? "private, max-age=31536000, immutable" : "private, no-cache";
    response.type("png").set("Cache-Control", caching).send(Buffer.from(picture));
  });
}
