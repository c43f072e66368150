import type { CatalogueFormat } from "../../../../../extraction/catalogues/model.ts";
import { recogniseCatalogue } from "../../../../../extraction/catalogues/recognise.ts";
import { headOf } from "../../../../../extraction/reading/original.ts";
import { passingOver } from "../../../../../extraction/reading/passing-over.ts";
import type { Bytes } from "../../../../storage/originals.ts";

// How a catalogue is seen coming, so that no file that it names is catalogued before it.

const CATALOGUE_EXTENSION = "bib(?:tex|latex)?|ris|nbib|enw|ciw|mrc|marc(?:21|xml)?|mrx|mods";
/** Files of other kinds have these too. */
const GENERAL_EXTENSION = "iso|dat|xml|(?:csl)?json|jsonl|[ct]sv|txt|xlsx";
const POSSIBLE_NAME = new RegExp(String.raw`\.(?:${CATALOGUE_EXTENSION}|${GENERAL_EXTENSION})$`, "i");
const CERTAIN_NAME = new RegExp(String.raw`\.(?:${CATALOGUE_EXTENSION})$|(?:^|/)dublin_core\.xml$`, "i");

/** Its opening then says whether it is one. */
export const mayBeCatalogue = (path: string): boolean => POSSIBLE_NAME.test(path);

/** For a file that cannot be looked into. Few of those with the other extensions are catalogues. */
export const isLikelyCatalogue = (path: string): boolean => mayBeCatalogue(path) && !/\.(?:txt|dat|iso)$/i.test(path);

/** For a client that sends names alone. */
export const isNamedAsCatalogue = (path: string): boolean => CERTAIN_NAME.test(path);

/** A workbook has to be read whole to tell. So only one is tried that was named, or stands at the top of a folder or zip. */
export const mayBeWorkbookOfWorks = (path: string): boolean => /^(?:.*\.zip\/)?(?:[^/]*\/)?[^/]*\.xlsx$/is.test(path);

/** What reference managers write. These cannot say that a file is closed. */
export const REFERENCE_LISTS: CatalogueFormat[] = [
  "bibtex",
  "ris",
  "medline",
  "web-of-science",
  "endnote",
  "endnote-xml",
  "csl-json",
  "zotero-csv",
];

/** Where any file is kept as an attachment, a list of references in a folder is one more of those. */
export const isAttachment = (path: string, format: CatalogueFormat, attachments: boolean | undefined): boolean =>
  attachments === true && !isChosen(path) && REFERENCE_LISTS.includes(format);

/** A person named this very file, and not a folder or a zip that has it. */
export const isChosen = (path: string): boolean => !path.includes("/");

export const formatOfHead = (path: string, head: Uint8Array): CatalogueFormat | undefined =>
  recogniseCatalogue(path, head, isChosen(path));

/** Whether the files that come with this one had better be held. */
export const suggestsCatalogue = (path: string, head: Uint8Array): boolean =>
  mayBeWorkbookOfWorks(path) || formatOfHead(path, head) !== undefined;

/** Some files that came together, without what an operating system or a browser left among them. */
export function withoutClutter<File>(files: File[], pathOf: (file: File) => string): File[] {
  const omissions = passingOver(files.map(pathOf));
  return files.filter((_, at) => (omissions[at]?.code ?? "OTHER_KIND") === "OTHER_KIND");
}

/** Those of some files that came together which may be catalogues. */
export function candidatesAmong<File>(files: File[], pathOf: (file: File) => string): File[] {
  return withoutClutter(files, pathOf).filter((file) => mayBeCatalogue(pathOf(file)));
}

/** One that cannot be read fails when it is added. */
export async function holdsCatalogue(files: { path: string; bytes: Bytes }[]): Promise<boolean> {
  for (const { path, bytes } of candidatesAmong(files, (file) => file.path)) {
    const head = await headOf(bytes).catch(() => undefined);
    if (head && suggestsCatalogue(path, head)) return true;
  }
  return false;
}
