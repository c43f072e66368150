import type { CatalogueFormat } from "../../../extraction/catalogues/model.ts";
import type { ListedLine } from "../../../server/library/intake/catalogues/model.ts";
import { jsonLines } from "../../../server/library/intake/catalogues/reading/lines.ts";
import { readPackage } from "../../../server/library/intake/catalogues/reading/read-package.ts";
import { REFERENCE_LISTS } from "../../../server/library/intake/catalogues/reading/signs.ts";
import { closureFor } from "../../../server/library/intake/catalogues/writing/entry-files.ts";
import type { Input } from "../inputs.ts";
import { fileOf, withReadingPlace } from "./reading-here.ts";

// A library knows only the catalogues of the import that brings a file. So whoever sends a folder in several imports has
// to find out first which files must not go without theirs.

export interface ClosedFiles {
  /** By a file's name: the catalogues that close it, or that hide its entry. */
  closers: Map<string, string[]>;
  /** Those that one may close, since it cannot be read or does not say which file it means. */
  doubtful: Set<string>;
}

export const DOUBTFUL = {
  code: "MAY_BE_CLOSED",
  reason: "A catalogue near it may close it, and cannot be read or does not say which file it means. Mend that.",
};
export const APART = {
  code: "CATALOGUE_APART",
  reason: "A catalogue that goes to another collection closes it. Put both in one top folder.",
};

/** Whether it can close files outside its own folder. A DSpace item speaks only of its own. */
export const closesAfar = (format: CatalogueFormat | undefined): boolean =>
  format !== undefined && format !== "dspace-archive" && !REFERENCE_LISTS.includes(format);

/** Reads the catalogues among some files. `unread` names those that may be catalogues, and cannot be opened. */
export async function findClosedFiles(
  inputs: Input[],
  formats: Map<Input, CatalogueFormat>,
  { encoding, unread = [] }: { encoding?: string; unread?: string[] },
): Promise<ClosedFiles> {
  const files = inputs.map((input) => fileOf(input, closesAfar(formats.get(input)) ? formats.get(input) : undefined));
  const closers = new Map<string, string[]>();
  if (unread.length === 0 && !files.some(({ format }) => format)) return { closers, doubtful: new Set() };
  return withReadingPlace(async (place) => {
    const { fates } = await readPackage({ ...place, files, encoding, unread, countKnown: async () => 0 });
    for await (const { line } of jsonLines<ListedLine>(place.output)) {
      if ("failure" in line) continue;
      for (const file of line.files) {
        if ("path" in file && (line.hidden || closureFor(file.access ?? line.access)))
          closers.set(file.path, [...(closers.get(file.path) ?? []), line.from.path]);
      }
    }
    const doubtful = files.filter(({ id, path }) => (fates.get(id) ?? "part") !== "part" && !closers.has(path));
    return { closers, doubtful: new Set(doubtful.map(({ path }) => path)) };
  });
}
