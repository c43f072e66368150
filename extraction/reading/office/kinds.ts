/** By usual extension. */
export const OFFICE_TYPES = {
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  docm: "application/vnd.ms-word.document.macroenabled.12",
  doc: "application/msword",
  rtf: "application/rtf",
  odt: "application/vnd.oasis.opendocument.text",
  pptx: "application/vnd.openxmlformats-officedocument.presentationml.presentation",
  pptm: "application/vnd.ms-powerpoint.presentation.macroenabled.12",
  ppsx: "application/vnd.openxmlformats-officedocument.presentationml.slideshow",
  ppt: "application/vnd.ms-powerpoint",
  odp: "application/vnd.oasis.opendocument.presentation",
  epub: "application/epub+zip",
  txt: "text/plain",
} as const;

export type OfficeFormat = keyof typeof OFFICE_TYPES;
export type OfficeType = (typeof OFFICE_TYPES)[OfficeFormat];

export const isOfficeType = (mediaType: string | null): boolean =>
  Object.values(OFFICE_TYPES).some((one) => one === mediaType);

/** LibreOffice cannot open an EPUB, and has nothing to add to plain text. */
export const TYPES_FOR_LIBREOFFICE: string[] = Object.values(OFFICE_TYPES).filter(
  (type) => type !== OFFICE_TYPES.epub && type !== OFFICE_TYPES.txt,
);

export const isNamedAsOffice = (path: string): boolean => /\.(?:doc[xm]?|rtf|odt|ppt[xm]?|ppsx?|odp|epub)$/i.test(path);

/** Bytes do not tell a text from a table or a program, so its name must. */
export const isNamedAsText = (path: string): boolean => /\.te?xt$/i.test(path);

/** Word, PowerPoint and LibreOffice keep one beside each document that is open. */
export const isLockFile = (name: string): boolean => /^(?:~\$|\.~lock\.)/.test(name);

/** What holds an office document, by a file's first bytes. It may hold something else. */
export function wrappingOf(head: Uint8Array): "zip" | "compound file" | "rtf" | undefined {
  const start = Buffer.from(head.subarray(0, 16)).toString("latin1");
  if (start.startsWith("PK\x03\x04")) return "zip";
  if (start.startsWith("\xd0\xcf\x11\xe0")) return "compound file";
  return /^(?:\xef\xbb\xbf)?\s*\{\\rtf/.test(start) ? "rtf" : undefined;
}
