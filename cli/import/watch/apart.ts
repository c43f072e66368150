import { realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { InputError } from "../../../extraction/input-error.ts";

/** Nothing may be written in a watched folder, and a library must not import itself. */
export function checkApart(root: string, dataFolder: string): void {
  const watched = realPlace(root) + sep;
  const data = realPlace(dataFolder) + sep;
  if (data.startsWith(watched) || watched.startsWith(data))
    throw new InputError(
      "BAD_INPUT",
      `The watched folder ${root} and the library's folder ${dataFolder} must not lie one within the other. Name another with --data.`,
    );
}

function realPlace(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return join(realPlace(dirname(path)), basename(path));
  }
}
