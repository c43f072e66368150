import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CatalogueEntry, CatalogueFormat, FailedEntry } from "../model.ts";
import { readCatalogue } from "../readers.ts";

/** An entry with the texts of its values by field, so that a test can state it in few words. */
export type Read = Partial<CatalogueEntry & FailedEntry> & { texts: Record<string, string[]> };

/** The entries of a catalogue. `beside` has the texts of the files around it. */
export async function readText(
  format: CatalogueFormat,
  content: string | Uint8Array,
  beside: Record<string, string> = {},
  encoding?: string,
): Promise<Read[]> {
  const folder = mkdtempSync(join(tmpdir(), "recto-catalogue-"));
  const file = join(folder, "catalogue");
  const surrounding = { names: Object.keys(beside), read: async (name: string) => Buffer.from(beside[name]!) };
  const entries: Read[] = [];
  try {
    writeFileSync(file, content);
    for await (const entry of readCatalogue(format, { file, surrounding, encoding })) {
      const values = "values" in entry ? Object.entries(entry.values) : [];
      const texts = values.map(([field, some = []]) => [field, some.map(({ text }) => text)]);
      entries.push({ ...entry, texts: Object.fromEntries(texts) });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return entries;
}

/** Of each entry its title, or else the line and the message of its failure. */
export const outcomesOf = (entries: Read[]): string[] =>
  entries.map(({ texts, place, failure }) => texts.title?.[0] ?? `${place?.line}: ${failure?.message}`);
