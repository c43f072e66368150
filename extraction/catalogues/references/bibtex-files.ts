import { mapNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import type { NamedFile } from "../model.ts";
import { textOfLatex } from "./latex.ts";

/** Mendeley writes a path as LaTeX: "M{\"{u}}ller{\_}2004.pdf". */
const LATEX_GROUP = /\{\\(?:[^{}]|\{[^{}]*\})*\}/g;

/** A backslash that escapes nothing is that of a Windows path. */
const unescaped = (text: string): string => text.replace(/\\([\\:;{}$_&%#])/g, "$1").trim();

function split(text: string, separator: string): NonEmpty<string> {
  const parts: NonEmpty<string> = [""];
  for (const [token] of text.matchAll(/\\[^]|[^]/g)) {
    if (token === separator) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

function fileOf(text: string): NamedFile {
  // The colon of a drive or of an address is not always escaped.
  const marked = text.replace(/(?<=(?:^|:)\s*(?:[A-Za-z]|https?|file)):(?=[\\/])/g, "\\:");
  const parts = mapNonEmpty(split(marked, ":"), unescaped);
  if (parts.length === 1) return { location: parts[0] };
  const [label = "", location = ""] = parts.length === 2 && /\.\w+$/.test(parts[0]) ? ["", parts[0]] : parts;
  // Mendeley leaves out the slash at the root.
  const root = !label && /^(?:Users|home|Volumes)\//.test(location) ? "/" : "";
  return { location: root + location, ...(label && !location.endsWith(label) && { label }) };
}

/** JabRef, Mendeley and Zotero write "description:path:type" for each file, with semicolons between. Others write bare paths. */
export function bibtexFiles(field: string): NamedFile[] {
  const text = field
    .replaceAll("$\\backslash$", "\\")
    .replace(LATEX_GROUP, textOfLatex)
    .replace(/\s*\n\s*/g, " ");
  return split(text, ";")
    .map(fileOf)
    .filter(({ location }) => location !== "");
}
