import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { readFile, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError, messageOf } from "../input-error.ts";
import type { CatalogueFormat, FailedEntry, NamedFile, Surrounding } from "./model.ts";
import { readCatalogue } from "./readers.ts";

export interface ListRequest {
  format: CatalogueFormat;
  file: string;
  encoding?: string;
  /** The files around it, each with the place of its bytes if the reader may have those. */
  beside: { name: string; file?: string }[];
  /** Each entry is written here as a line of JSON, after the first `offset` bytes. So no process holds them all. */
  output: string;
  offset: number;
  /** What each line has under `from`. */
  from: object;
  /** Where the files are saved that the catalogue itself holds. */
  folder: string;
}

/** A file as a line has it. `saved` is the place of its bytes, if the catalogue held those. */
export type UnpackedFile = Omit<NamedFile, "base64"> & { saved?: string };

async function unpacked({ base64, ...file }: NamedFile, folder: string): Promise<UnpackedFile> {
  if (base64 === undefined) return file;
  const saved = join(folder, randomUUID());
  await writeFile(saved, base64, "base64");
  return { ...file, saved };
}

export interface Listed {
  /** Of the files that its entries name. */
  locations: string[];
  /** Those of `beside` that are a part of the catalogue. */
  read: string[];
  /** Why it could not be read to its end. The entries before that place have been written. */
  failure?: FailedEntry["failure"];
}

export async function listEntries(given: ListRequest): Promise<Listed> {
  const { format, beside, output, offset, from, folder, ...request } = given;
  const locations = new Set<string>();
  const read = new Set<string>();
  const surrounding: Surrounding = {
    names: beside.map(({ name }) => name),
    async read(name) {
      const file = beside.find((one) => one.name === name)?.file;
      if (!file) throw new InputError("UNREADABLE_FILE", `The file "${name}" cannot be read as part of a catalogue.`);
      read.add(name);
      return readFile(file);
    },
  };
  let failure: Listed["failure"];
  async function* lines(): AsyncIterable<string> {
    try {
      for await (const entry of readCatalogue(format, { ...request, surrounding })) {
        const files = "files" in entry ? await Promise.all(entry.files.map((file) => unpacked(file, folder))) : [];
        for (const { location, saved } of files) if (!saved) locations.add(location);
        yield `${JSON.stringify({ from, ...entry, files })}\n`;
      }
    } catch (error) {
      // A fault of the machine may pass. One of a reader would come again, and must not cost the other files.
      if (error instanceof Error && "syscall" in error) throw error;
      const { code, message } =
        error instanceof InputError
          ? error
          : { code: "INTERNAL", message: `Recto met an error of its own: ${messageOf(error)}` };
      failure = { code, message };
    }
  }
  await truncate(output, offset);
  await pipeline(lines(), createWriteStream(output, { flags: "a" }));
  return { locations: [...locations], read: [...read], ...(failure && { failure }) };
}
