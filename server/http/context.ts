import type { Request, Response } from "express";
import type { Caller } from "../library/core/caller.ts";
import type { Settings } from "../settings.ts";
import { type Bytes, checkFileSize } from "../storage/originals.ts";

export const callerOf = (response: Response): Caller => response.locals.caller;

/** The address under which the client knows the library. */
export function originOf(request: Request, { publicUrl }: Settings): string {
  // A page that is rendered here asks on behalf of its visitor.
  const visitors = request.res?.locals.isOwnPage ? request.get("x-recto-origin") : undefined;
  return publicUrl ?? visitors ?? URL.parse(`${request.protocol}://${request.host}`)?.origin ?? "http://localhost";
}

export const parametersOf = (request: Request): URLSearchParams =>
  new URL(request.originalUrl, "http://any").searchParams;

/** The file in a request's body. One that says that it is too large is refused before any of it is taken. */
export function uploadIn(request: Request): { size: number; bytes: Bytes } {
  const size = Number(request.headers["content-length"] ?? 0);
  checkFileSize(size);
  return { size, bytes: request.iterator({ destroyOnReturn: false }) };
}
