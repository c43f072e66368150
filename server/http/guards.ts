import type { RequestHandler } from "express";
import { rateLimit } from "express-rate-limit";
import { InputError } from "../../extraction/input-error.ts";
import type { Settings } from "../settings.ts";
import { callerOf } from "./context.ts";

export const plainHeaders: RequestHandler = (_request, response, next) => {
  response.set({
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
  });
  next();
};

/** A browser says where a request comes from. Another site must not write with our visitor's cookie. */
export function refuseCrossSite({ publicUrl }: Settings): RequestHandler {
  return (request, _response, next) => {
    const { origin, "sec-fetch-site": site } = request.headers;
    const isOurs = site
      ? site === "same-origin" || site === "none"
      : !origin || origin === publicUrl || URL.parse(origin)?.host === request.host;
    if (isOurs || request.method === "GET" || request.method === "HEAD") return next();
    next(new InputError("FORBIDDEN", "A request from another site is refused."));
  };
}

/** Visitors only: a cataloguer's import of 20,000 files is 20,000 requests. */
export function limitRate({ rateLimit: limit }: Settings): RequestHandler {
  return rateLimit({
    windowMs: 60_000,
    limit,
    standardHeaders: true,
    legacyHeaders: false,
    validate: false,
    skip: (_request, response) => callerOf(response).role !== null || response.locals.isOwnPage,
    handler(request, response, next) {
      // Harvesters know 503 as the protocol's way to say "later".
      if (request.path === "/oai") response.sendStatus(503);
      else next(new InputError("RATE_LIMITED", `More than ${limit} requests in a minute. Wait a little.`));
    },
  });
}
