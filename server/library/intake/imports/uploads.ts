import { isNamedAsZip } from "../../../../extraction/reading/file-kinds.ts";
import { checkUrl } from "../../../fetch/guard.ts";
import type { ImportItem } from "../../../generated/prisma/client.ts";
import { URGENT } from "../../../queue/jobs.ts";
import { permit } from "../../access/permissions.ts";
import { cataloguesAll, shutTo } from "../../access/rules.ts";
import type { Caller } from "../../core/caller.ts";
import { checked, requiredText } from "../../core/input.ts";
import { type Library, transaction } from "../../core/library.ts";
import { isHolding } from "../catalogues/expecting.ts";
import { FILE_PATH } from "./declaring.ts";
import { getImport } from "./imports.ts";
import { addOne, addOutermostZip, type Upload } from "./receiving.ts";

const lastImports = new WeakMap<Library, string>();

/** When this returns, the file is on the disk and will be catalogued or listed as failed, whatever happens next. */
export async function addFile(caller: Caller, upload: Upload): Promise<ImportItem[]> {
  const { library } = caller;
  const { importId } = upload;
  permit(caller, "import files");
  // So that a wrong id is refused before the bytes are taken. Whether it is still there is checked with them.
  if (!cataloguesAll(caller) || lastImports.get(library) !== importId)
    lastImports.set(library, (await getImport(caller, importId)).id);
  const file = { ...upload, path: checked(FILE_PATH, upload.path), held: await isHolding(library.db, importId) };
  const isOpened = isNamedAsZip(file.path) && !(file.held && file.path.includes("/"));
  const items = isOpened ? await addOutermostZip(library, file) : [await addOne(library, file)];
  return shutTo(caller).length > 0 ? items.map(asIfUnread) : items;
}

/** Only a file that another collection has is catalogued within its upload, and that one may be closed to the sender. */
const asIfUnread = (item: ImportItem): ImportItem =>
  item.outcome === "CATALOGUED" || item.outcome === "NEEDS_REVIEW" ? { ...item, outcome: "PENDING" } : item;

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
