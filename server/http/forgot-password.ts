import express, { Router } from "express";
import { rateLimit } from "express-rate-limit";
import { InputError } from "../../extraction/input-error.ts";
import { askForReset } from "../library/mail/links.ts";
import { callerOf } from "./context.ts";

const LIMIT = { requests: 10, minutes: 15 };

/** A route of its own, since one GraphQL request could ask a thousand times. */
export function forgotPasswordRoutes(): Router {
  const limit = rateLimit({
    windowMs: LIMIT.minutes * 60_000,
    limit: LIMIT.requests,
    legacyHeaders: false,
    validate: false,
    handler: (_request, _response, next) =>
      next(new InputError("RATE_LIMITED", `Too many links have been asked for. Wait ${LIMIT.minutes} minutes.`)),
  });
  return Router().post("/auth/forgot-password", limit, express.json(), async (request, response) => {
    await askForReset(callerOf(response), request.body?.email);
    response.status(202).json({});
  });
}
