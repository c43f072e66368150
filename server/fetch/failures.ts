import { InputError, messageOf } from "../../extraction/input-error.ts";

export const TIME_LIMIT_MS = 60_000;

/** A failure of the network or of the other server, which may be over in a while. */
export class PassingFailure extends InputError {
  /** How long the server asked to be left alone, if it did. */
  readonly waitSeconds: number | undefined;

  constructor(code: string, message: string, waitSeconds?: number) {
    super(code, message);
    this.waitSeconds = waitSeconds;
  }
}

export class EndlessRedirects extends InputError {}

/** Unlike an unknown name or a bad certificate. */
const PASSING_CODES = new Set([
  "ECONNRESET",
  "ECONNREFUSED",
  "ECONNABORTED",
  "EPIPE",
  "ETIMEDOUT",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "EAI_AGAIN",
  "UND_ERR_SOCKET",
  "UND_ERR_CONNECT_TIMEOUT",
  "UND_ERR_RES_CONTENT_LENGTH_MISMATCH",
  "UND_ERR_PRX_CONN",
]);

/** `Retry-After` is a number of seconds or a date. */
function secondsOf(retryAfter: string): number | undefined {
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/** The failure that a status stands for, if it is one that may pass. */
export function passingStatus(url: string, status: number, retryAfter = ""): PassingFailure | undefined {
  if (status !== 408 && status !== 429 && status < 500) return undefined;
  return new PassingFailure("FETCH_FAILED", `${url} answered with status ${status}.`, secondsOf(retryAfter));
}

/** What `fetch` threw, in plain words. */
export function networkFailure(url: string, error: unknown): InputError {
  let cause = error;
  while (cause instanceof Error && !(cause instanceof InputError) && cause.cause instanceof Error) cause = cause.cause;
  // A name with several addresses fails once for each.
  if (cause instanceof AggregateError) cause = cause.errors[0];
  if (cause instanceof InputError) return cause;
  const isLate = cause instanceof Error && cause.name === "TimeoutError";
  const reason = isLate ? `it took longer than ${TIME_LIMIT_MS / 1000} s` : messageOf(cause);
  const mayPass = isLate || PASSING_CODES.has((cause as NodeJS.ErrnoException).code ?? "");
  return new (mayPass ? PassingFailure : InputError)("FETCH_FAILED", `${url} could not be fetched: ${reason}.`);
}
