import { InputError } from "../input-error.ts";
import { withDistinctKeys } from "./keys.ts";
import {
  CATALOGUE_FORMATS,
  type CatalogueEntry,
  type CatalogueFormat,
  type CatalogueReader,
  type CatalogueRequest,
  type FailedEntry,
} from "./model.ts";

/** Each is loaded when it is needed, since some bring large tables. */
const READERS: Partial<Record<CatalogueFormat, () => Promise<CatalogueReader>>> = {};

/** The entries of a catalogue, no two of which share a key. It throws an `InputError` if the file cannot be read on. */
export async function* readCatalogue(
  format: CatalogueFormat,
  request: CatalogueRequest,
): AsyncIterable<CatalogueEntry | FailedEntry> {
  const read = await READERS[format]?.();
  if (!read) throw new InputError("UNKNOWN_FORMAT", `${CATALOGUE_FORMATS[format]} cannot be read.`);
  yield* withDistinctKeys(read(request));
}
