import type { Request, Response } from "express";
import type { Caller } from "../library/core/caller.ts";
import type { Settings } from "../settings.ts";

export const callerOf = (response: Response): Caller => response.locals.caller;

/** The address under which the client knows the library. */
export function originOf(request: Request, { publicUrl }: Settings): string {
  // A page that is rendered here asks on behalf of its visitor.
  const visitors = request.res?.locals.isOwnPage ? request.get("x-recto-origin") : undefined;
  return publicUrl ?? visitors ?? URL.parse(`${request.protocol}://${request.host}`)?.origin ?? "http://localhost";
}

export const parametersOf = (request: Request): URLSearchParams =>
  new URL(request.originalUrl, "http://any").searchParams;
