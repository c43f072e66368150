import { readFile, realpath, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { InputError } from "../../extraction/input-error.ts";
import { checkPageSize, type SavedPage } from "../../extraction/listings/page/saved-page.ts";
import { systemMessage } from "../../server/storage/data-folder.ts";

export async function readSaved(file: string): Promise<SavedPage> {
  try {
    const path = await realpath(file);
    checkPageSize((await stat(path)).size);
    return { bytes: await readFile(path), url: pathToFileURL(path).href };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError("UNREADABLE_FILE", `The file cannot be read: ${systemMessage(error)}.`);
  }
}
