import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../extraction/input-error.ts";
import { isUrl } from "../../extraction/reading/file-kinds.ts";

export interface Input {
  /** A path on this machine, or a URL. */
  place: string;
  /** What the library calls it. */
  name: string;
}

/** The files and URLs that some arguments stand for. */
export async function findInputs(paths: string[]): Promise<Input[]> {
  const found: Input[] = [];
  for (const path of paths) {
    if (isUrl(path)) found.push({ place: path, name: path });
    else await gather({ place: path, name: basename(resolve(path)) }, found, new Set());
  }
  if (found.length === 0) throw new InputError("NOTHING_TO_IMPORT", "There are no files in that folder.");
  return found;
}

/** `within` holds the folders above, so that a link back to one is not followed for ever. */
async function gather(input: Input, found: Input[], within: Set<string>): Promise<void> {
  const names = await stat(input.place)
    .then((stats) => (stats.isDirectory() ? readdir(input.place) : undefined))
    .catch(() => undefined);
  if (!names) {
    found.push(input);
    return;
  }
  const real = await realpath(input.place);
  if (within.has(real)) return;
  for (const name of names.sort())
    await gather({ place: join(input.place, name), name: `${input.name}/${name}` }, found, new Set([...within, real]));
}
