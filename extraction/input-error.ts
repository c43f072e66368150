/**
 * Something a person gave cannot be used: a file, a template, a setting. The message names the cause in plain
 * words and is shown as it is, with no stack trace. Trying again with the same input would not help.
 */
export class InputError extends Error {
  override readonly name = "InputError";
  /** Stable, for programs: `EMPTY_FILE`, `PASSWORD_LOCKED`. */
  readonly code: string;
  /** The argument of the request that can mend it, where the code is too wide to tell: `encoding`. */
  readonly argument: string | undefined;

  constructor(code: string, message: string, options?: ErrorOptions & { argument?: string }) {
    super(message, options);
    this.code = code;
    this.argument = options?.argument;
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is InputError {
  return error instanceof InputError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
