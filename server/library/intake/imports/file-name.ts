import { isUrl } from "../../../../extraction/reading/file-kinds.ts";

export function nameOf(path: string): string {
  // Only in a URL does a question mark end the name.
  const place = isUrl(path) ? path.replace(/[?#].*/, "") : path;
  return (place.split("/").findLast(Boolean) ?? path).normalize("NFC");
}
