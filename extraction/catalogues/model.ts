import type { Values } from "../values/model.ts";

export const CATALOGUE_FORMATS = {
  bibtex: "BibTeX",
  ris: "RIS",
  medline: "PubMed's format",
  "web-of-science": "Web of Science's plain text",
  endnote: "EndNote's tagged format",
  "endnote-xml": "EndNote XML",
  "csl-json": "CSL-JSON",
  marcxml: "MARCXML",
  marc: "MARC 21",
  mods: "MODS",
  eprints: "EPrints XML",
  "zotero-csv": "Zotero's CSV",
  "dspace-csv": "DSpace's CSV",
  "dspace-archive": "DSpace's Simple Archive Format",
  spreadsheet: "a spreadsheet",
} as const;

export type CatalogueFormat = keyof typeof CATALOGUE_FORMATS;

/** Where an entry stands, so that a person can find it. */
export interface EntryPlace {
  /** From 1. */
  number: number;
  line?: number;
}

/** Who may have a file. An embargo's `until` is the first day on which it is open, in ISO 8601. */
export type StatedAccess = { access: "open" } | { access: "members" } | { access: "embargoed"; until: string };

/** A file that an entry names. */
export interface NamedFile {
  /** As the catalogue has it: a path, which may lead anywhere, or a URL. Whoever opens it must check it. */
  location: string;
  /** Its bytes, where the catalogue itself holds them, as EPrints XML may. `location` is then only its name. */
  base64?: string;
  label?: string;
  main?: boolean;
  access?: StatedAccess;
}

/** One work, as another catalogue describes it. */
export interface CatalogueEntry {
  place: EntryPlace;
  /**
   * What its own system knows it by, such as "handle:1721.1/42" or "bibtex:quill2004", the most lasting first.
   * A newer export finds the same record by these.
   */
  keys: string[];
  /** In house form, with their qualifiers. */
  values: Values;
  /** What has no field, by the catalogue's own name for it, such as "dc.description.provenance" or "852". */
  leftovers: Record<string, string[]>;
  files: NamedFile[];
  /** Of those files that state none of their own. */
  access?: StatedAccess;
  /** The paths at which the old repository showed it, such as "/handle/1721.1/42", with their host if that is known. */
  addresses: string[];
  /** The old repository did not show it to the public, so it must not be published unseen. */
  hidden?: "withdrawn" | "private";
}

/** An entry that cannot be read. It costs only itself. */
export interface FailedEntry {
  place: EntryPlace;
  failure: { code: string; message: string };
}

/** The files of the folder or zip in which a catalogue came, by their paths from the catalogue's own folder. */
export interface Surrounding {
  names: string[];
  /** The bytes of one of `names`. */
  read(name: string): Promise<Uint8Array>;
}

export interface CatalogueRequest {
  /** Where its bytes are. For a DSpace archive, those of one item's `dublin_core.xml`. */
  file: string;
  surrounding?: Surrounding;
  /** Of a text that is not in Unicode, where a person has named it. */
  encoding?: string;
}

/** Gives the entries one by one, so that memory does not grow with the file. */
export type CatalogueReader = (request: CatalogueRequest) => AsyncIterable<CatalogueEntry | FailedEntry>;
