import type { RequestHandler } from "express";
import { recordAtOldAddress } from "../library/intake/old-addresses.ts";
import { callerOf } from "./context.ts";

/** A record that the caller may not see gets the same page as an address that never was. */
export const redirectOldAddress: RequestHandler = async (request, response, next) => {
  const id = await recordAtOldAddress(callerOf(response), request.hostname?.toLowerCase() ?? "", request.path);
  if (!id) return next();
  // The answer depends on who asks, and a merge can be undone.
  response.set("Cache-Control", "private, no-cache").redirect(301, `/records/${id}`);
};
