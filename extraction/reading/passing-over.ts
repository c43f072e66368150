import { lastOf, splitAt } from "../../common/non-empty.ts";
import type { Omission } from "../omission.ts";
import { isNamedAsDocument, isNamedAsPage, isNamedAsZip } from "./file-kinds.ts";
import { isLockFile, isNamedAsText } from "./office/kinds.ts";

const REASONS = {
  SYSTEM_FILE: "An operating system left it there, for its own use.",
  LOCK_FILE: "An office program left it there, to mark a document as open.",
  HIDDEN_FOLDER: "It is in a hidden folder. To catalogue it, import that folder by itself.",
  HIDDEN_FILE: "It is hidden, and not named as a document, scan, page or zip.",
  PAGE_ASSET: "A browser saved it as part of a web page. To catalogue it, import it by itself.",
  OTHER_KIND: "It is not named as a document, scan, page or zip.",
};

const SYSTEM_NAME = /^(?:\._.*|\.DS_Store|__MACOSX|thumbs\.db|desktop\.ini)$/i;
/** Beside `cars.html`, a browser makes `cars_files`, in its own language. */
const WORDS_FOR_FILES =
  "files|Dateien|fichiers|archivos|arquivos|ficheiros|bestanden|file|filer|pliki|soubory|tiedostot";
const ASSET_FOLDER_END = new RegExp(`[_.-](?:${WORDS_FOR_FILES})$`);
/** A browser saves scripts and the like as text. */
const PAGE_PART = /\.(?:png|jpe?g|txt)$/i;
const EXTENSION = /\.[a-z]\w{0,7}$/i;

const isNamedForImport = (name: string): boolean =>
  isNamedAsDocument(name) || isNamedAsText(name) || isNamedAsPage(name) || isNamedAsZip(name);

/**
 * For each of the files that came together, why it is passed over, if it is. A path's first part is what a person
 * chose, and so is never held to be hidden or of another kind.
 */
export function passingOver(paths: string[]): (Omission | undefined)[] {
  const pages = new Set(paths.filter(isNamedAsPage).map((path) => path.replace(EXTENSION, "")));
  return paths.map((path) => {
    const code = causeOf(path, pages);
    return code && { path, code, reason: REASONS[code] };
  });
}

function causeOf(path: string, pages: Set<string>): keyof typeof REASONS | undefined {
  const parts = splitAt(path, "/");
  const name = lastOf(parts);
  if (parts.some((part) => SYSTEM_NAME.test(part))) return "SYSTEM_FILE";
  if (isLockFile(name)) return "LOCK_FILE";
  if (parts.length === 1) return undefined;
  if (parts.slice(1, -1).some((folder) => /^\.(?!\.?$)/.test(folder))) return "HIDDEN_FOLDER";
  if (isNamedForImport(name) && !PAGE_PART.test(name)) return undefined;
  // The folder's name is not enough: `scanned_files` is a page's only if `scanned.html` stands beside it.
  const folders = parts.slice(0, -1).map((_, at) => parts.slice(0, at + 1).join("/"));
  const isOfPage = (folder: string): boolean =>
    ASSET_FOLDER_END.test(folder) && pages.has(folder.replace(ASSET_FOLDER_END, ""));
  if (folders.some(isOfPage)) return "PAGE_ASSET";
  if (isNamedForImport(name)) return undefined;
  if (name.startsWith(".")) return "HIDDEN_FILE";
  // One without an extension may be anything.
  return EXTENSION.test(name) ? "OTHER_KIND" : undefined;
}
