/** What operating systems and browsers leave among people's files. */
export function isJunk(path: string): boolean {
  const parts = path.split("/");
  const isAsset =
    parts.slice(0, -1).some((folder) => /[_.-](?:files|Dateien|fichiers)$/.test(folder)) &&
    /\.(?:css|js|download|png|jpe?g|gif|svg|webp|ico|woff2?)$|^[^.]*$/i.test(parts.at(-1)!);
  return isAsset || parts.some((part) => /^\.(?!\.?$)|^__MACOSX$|^thumbs\.db$|^desktop\.ini$/i.test(part));
}

/** A file that is named as a PDF and holds a web page is a failed download, not a listing. */
export function looksLikePage(path: string, head: Uint8Array): boolean {
  if (/\.[sx]?html?$/i.test(path)) return true;
  return (
    !/\.(?:pdf|tiff?|png|jpe?g)$/i.test(path) &&
    /<(?:!doctype html|html|head|body)\b/i.test(Buffer.from(head).toString("latin1").replaceAll("\0", ""))
  );
}
