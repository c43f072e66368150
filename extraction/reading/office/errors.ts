import { InputError, messageOf } from "../../input-error.ts";

export const locked = (): InputError =>
  new InputError("PASSWORD_LOCKED", "The document is locked with a password. Import a copy without one.");

export const damaged = (cause: unknown): InputError =>
  cause instanceof InputError
    ? cause
    : new InputError("DAMAGED_FILE", `The document is damaged: ${messageOf(cause)}`, { cause });

export const notADocument = (what: string): InputError =>
  new InputError(
    "NOT_A_DOCUMENT",
    `The file is not a PDF, a scan, an office document or a text. It looks like ${what}.`,
  );

export const needsLibreOffice = (cause: string): InputError =>
  new InputError("NEEDS_LIBREOFFICE", `${cause} Install LibreOffice, or save the file as a PDF, and import it again.`);
