import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { InputError } from "../extraction/input-error.ts";
import { systemMessage } from "../server/storage/data-folder.ts";

/** The file appears whole or not at all, and an earlier one stays until then. */
export async function saveAs(
  file: string,
  bytes: Readable,
  check?: (draft: string) => Promise<unknown>,
): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(bytes, createWriteStream(draft, { flush: true, mode: check ? 0o600 : undefined }));
    await check?.(draft);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error instanceof InputError
      ? error
      : new InputError("UNWRITABLE", `${file} could not be written: ${systemMessage(error)}.`);
  }
}
