import { graphql } from "./api";
import type { ListedFileFragment } from "./generated/graphql";
import { counted, dateOf } from "./words";

graphql(`
  fragment ListedFile on File {
    id
    name
    label
    main
    url
    access
    embargoedUntil
    open
    document {
      id
      size
      pageCount
      titlePage
      mediaType
      plainPages
      hasPdf
    }
  }
`);

export function sizeOf(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function extentOf({ document: { pageCount, size } }: ListedFileFragment): string {
  return pageCount ? `${counted(pageCount, "page")}, ${sizeOf(size)}` : sizeOf(size);
}

/** A browser shows PDFs and scans itself. Any other file is sent as a download. */
export const opensInBrowser = ({ document }: ListedFileFragment): boolean =>
  /^(?:application\/pdf$|image\/)/.test(document.mediaType ?? "");

/** Nothing for a file that is open. */
export function closureOf({ open, embargoedUntil }: ListedFileFragment, filesPublic: boolean): string | undefined {
  if (open) return undefined;
  return embargoedUntil && filesPublic ? `Embargoed until ${dateOf(embargoedUntil)}` : "Signed-in only";
}

export async function base64Of(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCodePoint(byte)).join(""));
}
