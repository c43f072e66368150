import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../extraction/input-error.ts";
import { isImportable, isJunk, isUrl } from "../../extraction/reading/file-kinds.ts";

export interface Input {
  /** A path on this machine, or a URL. */
  place: string;
  /** What the library calls it. */
  name: string;
}

interface Found {
  inputs: Input[];
  /** How many files of the folders are of other kinds. */
  passedOver: number;
}

/** The files and URLs that some arguments stand for. */
export async function findInputs(paths: string[]): Promise<Found> {
  const found: Found = { inputs: [], passedOver: 0 };
  for (const path of paths) {
    if (isUrl(path)) found.inputs.push({ place: path, name: path });
    else await gather({ place: path, name: basename(resolve(path)) }, found, new Set());
  }
  if (found.inputs.length === 0) throw new InputError("NOTHING_TO_IMPORT", "There are no files in that folder.");
  return found;
}

/** `within` holds the folders above, so that a link back to one is not followed for ever. */
async function gather(input: Input, found: Found, within: Set<string>): Promise<void> {
  const names = await stat(input.place)
    .then((stats) => (stats.isDirectory() ? readdir(input.place) : undefined))
    .catch(() => undefined);
  if (!names) return void found.inputs.push(input);
  const real = await realpath(input.place);
  if (within.has(real)) return;
  for (const name of names.sort()) {
    const inner = { place: join(input.place, name), name: `${input.name}/${name}` };
    if (isJunk(`${basename(input.name).replace(/^\./, "")}/${name}`)) continue;
    if (isImportable(name) || (await stat(inner.place).catch(() => undefined))?.isDirectory())
      await gather(inner, found, new Set([...within, real]));
    else {
      console.error(`${inner.name}: Passed over, as it is not named as a PDF, scan, page or zip.`);
      found.passedOver++;
    }
  }
}
