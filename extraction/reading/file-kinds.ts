/** What operating systems and browsers leave among people's files. */
export function isJunk(path: string): boolean {
  const parts = path.split("/");
  const isAsset =
    parts.slice(0, -1).some((folder) => /[_.-](?:files|Dateien|fichiers)$/.test(folder)) &&
    /\.(?:css|js|download|png|jpe?g|gif|svg|webp|ico|woff2?)$|^[^.]*$/i.test(parts.at(-1)!);
  return isAsset || parts.some((part) => /^\.(?!\.?$)|^__MACOSX$|^thumbs\.db$|^desktop\.ini$/i.test(part));
}

/** Whether a file that was found in a folder is meant to be imported. One without an extension may be anything. */
export const isImportable = (name: string): boolean =>
  /\.(?:pdf|tiff?|png|jpe?g|[sx]?html?|zip)$/i.test(name) || !/\.[a-z]\w{0,7}$/i.test(name);

/** A file that is named as a PDF and holds a web page is a failed download, not a listing. */
export function looksLikePage(path: string, head: Uint8Array): boolean {
  if (/\.[sx]?html?$/i.test(path)) return true;
  return (
    !/\.(?:pdf|tiff?|png|jpe?g)$/i.test(path) &&
    /<(?:!doctype html|html|head|body)\b/i.test(Buffer.from(head).toString("latin1").replaceAll("\0", ""))
  );
}

export const isUrl = (place: string): boolean => /^https?:\/\//i.test(place);
