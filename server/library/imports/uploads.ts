import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../../extraction/input-error.ts";
import { isJunk, looksLikePage } from "../../../extraction/reading/file-kinds.ts";
import { mediaTypeOf } from "../../../extraction/reading/original.ts";
import { checkUrl } from "../../fetch/guard.ts";
import type { ImportItem } from "../../generated/prisma/client.ts";
import { URGENT } from "../../queue/jobs.ts";
import { type Bytes, limited, storeOriginal } from "../../storage/originals.ts";
import { withScratchFile } from "../../storage/storage.ts";
import { zipEntries } from "../../storage/zip.ts";
import type { Caller } from "../caller.ts";
import { checked, notFound, requiredText } from "../input.ts";
import { type Library, transaction } from "../library.ts";
import { permit } from "../permissions.ts";
import { admissionOf, admitPage } from "./admission.ts";
import { getImport } from "./imports.ts";
import { failureOf } from "./outcomes.ts";

export interface Upload {
  importId: string;
  /** The file's name, with any folders. It is only ever a label. */
  path: string;
  bytes: Bytes;
}

/** A saved page waits this many seconds for the pages that were saved with it. */
export const QUIET_SECONDS = 2;

const lastImports = new WeakMap<Library, string>();

/** When this returns, the file is on the disk and will be catalogued or listed as failed, whatever happens next. */
export async function addFile(caller: Caller, upload: Upload): Promise<ImportItem[]> {
  const { library } = caller;
  const { importId } = upload;
  permit(caller, "import files");
  // So that a wrong id is refused before the bytes are taken. Whether it is still there is checked with them.
  if (lastImports.get(library) !== importId) lastImports.set(library, (await getImport(caller, importId)).id);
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
  if (mediaTypeOf(head) || !looksLikePage(path, head))
    return admissionOf(library).load({ importId, path, ...original });
  return transaction(library, async (tx) => {
    if ((await tx.db.import.count({ where: { id: importId, collection: { deleted: false } } })) === 0)
      notFound("import. Its collection may have been deleted");
    await tx.enqueue("rearrange", [{ importId }], { startAfter: QUIET_SECONDS });
    return tx.db.importItem.create({
      data: { importId, path, kind: "PAGE", documentId: await admitPage(tx, path, original) },
    });
  });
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
    await tx.enqueue("fetch", [{ itemId: item.id, priority: URGENT }]);
    return item;
  });
}
