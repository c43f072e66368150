import type { ErrorRequestHandler } from "express";
import { InputError } from "../../extraction/input-error.ts";
import { DISK_FULL } from "../library/intake/imports/outcomes.ts";
import type { Log } from "../log.ts";

const STATUS: Record<string, number> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  TOO_LARGE: 413,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
  DISK_FULL: 507,
};

const CLIENT_LEFT = ["ERR_STREAM_PREMATURE_CLOSE", "ECONNRESET", "ECONNABORTED", "EPIPE"];

/** PostgreSQL's messages are in the language of its server, while these codes are the same everywhere. */
const SQL_STATES = { diskFull: "53100", badByte: "22021", badEscape: "22P05", deadlock: "40P01" };

interface DatabaseFailure {
  code?: string;
  cause?: { originalCode?: string };
  meta?: { driverAdapterError?: DatabaseFailure };
}

/** The driver's error comes bare, wrapped by Prisma's adapter, or wrapped once more by its client. */
function sqlStateOf(error: unknown): string | undefined {
  const { code, cause, meta } = error as DatabaseFailure;
  return meta?.driverAdapterError?.cause?.originalCode ?? cause?.originalCode ?? code;
}

/** What a client is told. An error of our own goes to the log, and its details stay there. */
export function publicError(error: unknown, log: Log): InputError {
  if (error instanceof InputError) return error;
  const { code, status, message } = error as { code?: string; status?: number; message?: string };
  const state = sqlStateOf(error);
  if (code === "ENOSPC" || state === SQL_STATES.diskFull) return new InputError("DISK_FULL", DISK_FULL);
  if (status === 413) return new InputError("TOO_LARGE", "The request is larger than the limit of 25 MB.");
  if (status && status < 500 && status !== 404)
    return new InputError("BAD_INPUT", `The request is malformed: ${message}`);
  if (state === SQL_STATES.badByte || state === SQL_STATES.badEscape)
    return new InputError("BAD_INPUT", "The request holds a NUL character.");
  log.error({ err: error }, "A request failed");
  if (state === SQL_STATES.deadlock)
    return new InputError("CONFLICT", "Something else was changing the same records at that moment. Try again.");
  return new InputError("INTERNAL", "Recto met an error of its own. Its log has the details.");
}

export function errorHandler(log: Log): ErrorRequestHandler {
  return (error, request, response, _next) => {
    if (response.headersSent || request.socket.destroyed) {
      // Too late to tell the client, unless it was the client that left.
      if (!CLIENT_LEFT.includes(error?.code)) log.error({ err: error, path: request.path }, "An answer broke off");
      response.destroy();
      return;
    }
    const { code, message } = publicError(error, log);
    response.removeHeader("Content-Disposition");
    // The rest of a refused upload is not waited for.
    if (!request.complete) response.set("Connection", "close");
    response.status(STATUS[code] ?? 400);
    // Browsers send this when a person follows a link, as to an export or a file.
    if (request.get("Upgrade-Insecure-Requests") === "1") response.type("text").send(message);
    else response.type("json").json({ errors: [{ message, extensions: { code } }] });
  };
}
