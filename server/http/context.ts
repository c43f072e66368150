import type { Request, Response } from "express";
import type { Caller } from "../library/caller.ts";
import type { Settings } from "../settings.ts";

export const callerOf = (response: Response): Caller => response.locals.caller;

/** The address under which the client knows the library. */
export function originOf(request: Request, { publicUrl }: Settings): string {
  return publicUrl ?? URL.parse(`${request.protocol}://${request.host}`)?.origin ?? "http://localhost";
}

export const parametersOf = (request: Request): URLSearchParams => new URL(request.originalUrl, "http://any").searchParams;
