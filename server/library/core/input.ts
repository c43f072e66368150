import { z } from "zod";
import { InputError } from "../../../extraction/input-error.ts";
import { storableText } from "../../database/storable.ts";

/** Checks what a caller gave, and refuses it with the first thing that is wrong. */
export function checked<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  return refuse(result.error.issues[0]?.message ?? "That input cannot be used.");
}

/** Text that may be empty. `what` starts the error's sentence. */
export function optionalText(what: string, longest: number): z.ZodString {
  return z.string().overwrite(storableText).trim().max(longest, `${what} is longer than ${longest} characters.`);
}

export function requiredText(what: string, longest: number = 200): z.ZodString {
  return optionalText(what, longest).min(1, `${what} is missing.`);
}

export const emailAddress = z.string().trim().toLowerCase().pipe(z.email("That is not an e-mail address."));

/** For input that is wrong in itself. */
export function refuse(message: string): never {
  throw new InputError("BAD_INPUT", message);
}

/** For a request that does not fit the library as it is now. */
export function conflict(message: string): never {
  throw new InputError("CONFLICT", message);
}

/** For a request that this caller may not make. */
export function forbid(message: string): never {
  throw new InputError("FORBIDDEN", message);
}

export function notFound(what: string): never {
  throw new InputError("NOT_FOUND", `There is no such ${what}.`);
}
