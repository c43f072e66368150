import { hash } from "node:crypto";

// An import's paths are labels, with "/" between their parts. They are never opened.

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Empty for a file that was chosen by itself. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** A name without its extension. */
export const stemOf = (name: string): string => name.replace(/(?<=.)(?:\.tar)?\.(?=\d*[a-z])\w{1,8}$/i, "");

/** A file's folder, and then those around it. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [] : [folder, ...foldersAbove(folder)];
}

export const isWithin = (path: string, folder: string): boolean => folder === "" || path.startsWith(`${folder}/`);

/** The innermost folder that holds them all. */
export function commonFolder(paths: string[]): string {
  return foldersAbove(paths[0] ?? "").find((folder) => paths.every((path) => isWithin(path, folder))) ?? "";
}

/** Where a path lies on the sender's machine. macOS writes accents apart from their letters, and others do not. */
export const placeOf = (origin: string, path: string): string =>
  [origin, path].filter(Boolean).join("/").replace(/^\/+/, "/").normalize("NFC");

/** Stands for some texts in an index, which cannot hold a path of any length. */
export const keyOf = (...texts: string[]): string => hash("sha256", texts.join("\0"), "base64url").slice(0, 22);
