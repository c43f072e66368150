import type { Input } from "../inputs.ts";
import { type ImportRow, passedOverItem } from "../outcomes.ts";
import type { Found } from "./finding.ts";

/** By name: the files that would go to another collection than a catalogue that closes them, and so be open there. */
export async function partedFromCatalogues(
  parts: { inputs: Input[] }[],
  found: Found,
  options: { encoding?: string },
): Promise<Map<string, ImportRow>> {
  const parted = new Map<string, ImportRow>();
  if (parts.length < 2 || found.formats.size === 0) return parted;
  const { APART, DOUBTFUL, findClosedFiles } = await import("./closed-files.ts");
  // The parts have the same files under other names.
  const byPlace = new Map(Array.from(found.formats, ([{ place }, format]) => [place, format]));
  const inputs = parts.flatMap((part) => part.inputs);
  const formats: Found["formats"] = new Map();
  for (const input of inputs) {
    const format = byPlace.get(input.place);
    if (format) formats.set(input, format);
  }
  const { closers, doubtful } = await findClosedFiles(inputs, formats, options);
  for (const part of parts) {
    const names = new Set(part.inputs.map(({ name }) => name));
    for (const path of names) {
      if (doubtful.has(path)) parted.set(path, passedOverItem({ path, reason: DOUBTFUL.reason }));
      else if (closers.get(path)?.some((catalogue) => !names.has(catalogue)))
        parted.set(path, passedOverItem({ path, reason: APART.reason }));
    }
  }
  return parted;
}
