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
const READERS: Record<CatalogueFormat, () => Promise<CatalogueReader>> = {
  bibtex: async () => (await import("./references/bibtex.ts")).readBibtex,
  ris: async () => (await import("./references/ris.ts")).readRis,
  medline: async () => (await import("./references/medline.ts")).readMedline,
  "web-of-science": async () => (await import("./references/web-of-science.ts")).readWebOfScience,
  endnote: async () => (await import("./references/endnote.ts")).readEndnote,
  "endnote-xml": async () => (await import("./references/endnote.ts")).readEndnoteXml,
  "csl-json": async () => (await import("./references/csl.ts")).readCsl,
  marc: async () => (await import("./marc/read.ts")).readMarc,
  marcxml: async () => (await import("./marc/read.ts")).readMarcXml,
  mods: async () => (await import("./mods/describe.ts")).readMods,
  eprints: async () => (await import("./eprints/describe.ts")).readEprints,
  "zotero-csv": async () => (await import("./sheets/zotero.ts")).readZoteroCsv,
  "dspace-csv": async () => (await import("./dspace/csv.ts")).readDspaceCsv,
  "dspace-archive": async () => (await import("./dspace/archive.ts")).readDspaceArchive,
  spreadsheet: async () => (await import("./sheets/spreadsheet.ts")).readSpreadsheet,
};

/** The entries of a catalogue, no two of which share a key. It throws an `InputError` if the file cannot be read on. */
export async function* readCatalogue(
  format: CatalogueFormat,
  request: CatalogueRequest,
): AsyncIterable<CatalogueEntry | FailedEntry> {
  const read = await READERS[format]();
  let isEmpty = true;
  for await (const entry of withDistinctKeys(read(request))) {
    isEmpty = false;
    yield entry;
  }
  if (isEmpty)
    throw new InputError("NO_ENTRIES", `The file was read as ${CATALOGUE_FORMATS[format]}, and describes no work.`);
}
