import { buffer } from "node:stream/consumers";
import { type MimeNode, Splitter, type SplitterChunk } from "@zone-eu/mailsplit";
import { InputError, messageOf } from "../../input-error.ts";
import { isUrl, isWebArchive } from "../../reading/file-kinds.ts";
import { checkPageSize, type SavedPage } from "./saved-page.ts";

/** The page inside an MHTML file, at the address that it was saved from. Any other page is given as it is. */
export async function unarchived(page: SavedPage): Promise<SavedPage> {
  if (!isWebArchive(page.bytes)) return page;
  checkPageSize(page.bytes.length);
  const part = await firstPage(page.bytes).catch((error: unknown) => {
    throw new InputError("DAMAGED_FILE", `The web archive cannot be read: ${messageOf(error)}`);
  });
  if (!part) throw new InputError("NOT_A_PAGE", "The web archive holds no web page.");
  const { node, body } = part;
  const decoder = node.getDecoder();
  decoder.end(body);
  const location = node.headers ? node.headers.getFirst("Content-Location") : "";
  const url = (isUrl(location) && URL.parse(location)?.href) || page.url;
  return { url, bytes: await buffer(decoder), ...(node.charset && { charset: node.charset }) };
}

/** The parts that follow it are its frames and pictures. */
async function firstPage(bytes: Uint8Array): Promise<{ node: MimeNode; body: Buffer } | undefined> {
  const splitter = new Splitter();
  splitter.end(Buffer.from(bytes));
  let node: MimeNode | undefined;
  const pieces: Buffer[] = [];
  for await (const chunk of splitter as AsyncIterable<SplitterChunk>) {
    if (chunk.type === "node" && node) break;
    if (chunk.type === "node" && /html/.test(chunk.contentType || "")) node = chunk;
    if (chunk.type === "body" && node) pieces.push(chunk.value);
  }
  return node && { node, body: Buffer.concat(pieces) };
}
