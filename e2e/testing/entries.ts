import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CatalogueEntry, CatalogueFormat, FailedEntry } from "../../extraction/catalogues/model.ts";
import { readCatalogue } from "../../extraction/catalogues/readers.ts";

export async function entriesIn(
  format: CatalogueFormat,
  content: string | Buffer,
): Promise<(CatalogueEntry | FailedEntry)[]> {
  const folder = await mkdtemp(join(tmpdir(), "recto-entries-"));
  try {
    const file = join(folder, "catalogue");
    await writeFile(file, content);
    const entries = [];
    for await (const entry of readCatalogue(format, { file })) entries.push(entry);
    return entries;
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const textsOf = ({ values }: CatalogueEntry): Record<string, string[]> =>
  Object.fromEntries(Object.entries(values).map(([field, own = []]) => [field, own.map(({ text }) => text)]));
