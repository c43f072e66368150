import type { Response } from "express";
import { isOfficeType } from "../../extraction/reading/office/kinds.ts";
import type { Document } from "../generated/prisma/client.ts";
import { PAGE_TYPE } from "../library/intake/imports/admission.ts";

/** Kept by the browser, but asked for again each time, so that a takedown holds at once. */
export const CACHING = "private, no-cache";

interface Opened {
  document: Pick<Document, "name" | "mediaType" | "sha256">;
  file: string;
}

export function sendOriginal(response: Response, { document, file }: Opened): void {
  response.attachment(document.name.replace(/\p{Cc}/gu, " "));
  // A stored web page is somebody else's code, and a file that could not be read may be anything.
  const { mediaType } = document;
  const isKnown = mediaType !== null && mediaType !== PAGE_TYPE;
  // Express would add that a text is in UTF-8, which an original need not be.
  response
    .setHeader("Content-Type", isKnown ? mediaType : "application/octet-stream")
    .set({ "Cache-Control": CACHING, ETag: `"${document.sha256}"` });
  if (isKnown && !isOfficeType(mediaType))
    response
      .set("Content-Disposition", response.get("Content-Disposition")!.replace("attachment", "inline"))
      .removeHeader("Content-Security-Policy");
  response.sendFile(file, { dotfiles: "allow", cacheControl: false, etag: false });
}
