import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../../extraction/input-error.ts";
import { mediaTypeOf } from "../../../extraction/layout/original.ts";
import { isJunk, looksLikePage } from "../../../extraction/source/file-kinds.ts";
import { checkUrl } from "../../fetch/guard.ts";
import type { ImportItem } from "../../generated/prisma/client.ts";
import { type Bytes, limited, type Original, storeOriginal } from "../../storage/originals.ts";
import { withScratchFile } from "../../storage/storage.ts";
import { zipEntries } from "../../storage/zip.ts";
import type { Caller } from "../caller.ts";
import { checked, requiredText } from "../input.ts";
import { type Library, type Transaction, transaction } from "../library.ts";
import { ulid } from "../records/sources.ts";
import { getImport } from "./imports.ts";
import { failureOf } from "./outcomes.ts";

export interface Upload {
  importId: string;
  /** The file's name, with any folders. It is only ever a label. */
  path: string;
  bytes: Bytes;
}

/** The first files of an import go ahead of the backlog of a large one, since somebody is watching them. */
const URGENT_FILES = 5;
/** A saved page waits this many seconds for the pages that were saved with it. */
export const QUIET_SECONDS = 2;

export const PAGE_TYPE = "text/html";

/** When this returns, the file is on the disk and will be catalogued or listed as failed, whatever happens next. */
export async function addFile(caller: Caller, upload: Upload): Promise<ImportItem[]> {
  const { library } = caller;
  const { id: importId } = await getImport(caller, upload.importId);
  const path = checked(requiredText("The file's name", 4000), upload.path).replaceAll("\\", "/");
  if (!/\.zip$/i.test(path)) return [await addOne(library, { importId, path, bytes: upload.bytes })];
  return withScratchFile(library.scratch, async (file) => {
    await pipeline(limited(upload.bytes), createWriteStream(file));
    const items: ImportItem[] = [];
    const refuse = async (name: string, error: unknown): Promise<ImportItem> => {
      if (!(error instanceof InputError)) throw error;
      return library.db.importItem.create({ data: { importId, path: name, ...failureOf(library, error) } });
    };
    try {
      for await (const { name, bytes } of zipEntries(file)) {
        const inner = `${path}/${name}`;
        if (!isJunk(name))
          items.push(
            await addOne(library, { importId, path: inner, bytes }).catch((error: unknown) => refuse(inner, error)),
          );
      }
    } catch (error) {
      items.push(await refuse(path, error));
    }
    return items;
  });
}

async function addOne(library: Library, { importId, path, bytes }: Upload): Promise<ImportItem> {
  const { head, ...original } = await storeOriginal(library, bytes);
  const isPage = !mediaTypeOf(head) && looksLikePage(path, head);
  return transaction(library, async (tx) => {
    if (!isPage)
      return tx.db.importItem.create({ data: { importId, path, ...(await admitFile(tx, importId, path, original)) } });
    await tx.enqueue("rearrange", [{ importId }], { startAfter: QUIET_SECONDS });
    return tx.db.importItem.create({
      data: { importId, path, kind: "PAGE", documentId: await admitPage(tx, path, original) },
    });
  });
}

const nameOf = (path: string): string => path.replace(/\?.*/, "").split("/").findLast(Boolean) ?? path;

/** Makes a document of stored bytes, unless it is one already, and has it read. */
export async function admitFile(
  tx: Transaction,
  importId: string,
  path: string,
  { sha256, size }: Original,
): Promise<Pick<ImportItem, "documentId" | "outcome">> {
  // Even where it exists the row is written, and so locked: it cannot be settled before this item is there.
  const [{ id, state, earlier }] = await tx.db.$queryRaw<[{ id: string; state: string; earlier: number }]>`
    INSERT INTO "Document" (id, sha256, size, name) VALUES (${ulid()}, ${sha256}, ${size}, ${nameOf(path)})
    ON CONFLICT (sha256) DO UPDATE SET state = CASE "Document".state WHEN 'FAILED' THEN 'WAITING' ELSE "Document".state END
    RETURNING id, state::text, (SELECT count(*)::int FROM (SELECT FROM "ImportItem" WHERE "importId" = ${importId} LIMIT ${URGENT_FILES}) few) AS earlier`;
  if (state === "CATALOGUED") return { documentId: id, outcome: "DUPLICATE" };
  await tx.enqueue("read", [{ documentId: id }], { priority: Number(earlier < URGENT_FILES) });
  return { documentId: id, outcome: "PENDING" };
}

export async function admitPage(tx: Transaction, path: string, { sha256, size }: Original): Promise<string> {
  const page = { mediaType: PAGE_TYPE, state: "CATALOGUED" } as const;
  return (
    await tx.db.document.upsert({
      where: { sha256 },
      create: { sha256, size, name: nameOf(path), ...page },
      update: page,
    })
  ).id;
}

/** Has a listing or a PDF fetched. */
export async function addUrl(caller: Caller, id: string, address: string): Promise<ImportItem> {
  const { library } = caller;
  const { id: importId } = await getImport(caller, id);
  const { href } = checkUrl(checked(requiredText("The address", 2000), address), {
    allowedHosts: library.settings.fetchAllow,
  });
  return transaction(library, async (tx) => {
    const item = await tx.db.importItem.create({ data: { importId, path: href, kind: "URL" } });
    await tx.enqueue("fetch", [{ itemId: item.id }], { priority: 1 });
    return item;
  });
}
