import { decodeTime } from "ulid";
import { InputError } from "../../../extraction/input-error.ts";
import { groupBy } from "../../../extraction/lists.ts";
import { safelyDecoded } from "../../../extraction/values/identifiers/addresses.ts";
import { type Library, transaction } from "../core/library.ts";
import { QUIET_SECONDS } from "../intake/imports/admission.ts";
import { noteOmissions } from "../intake/imports/omissions.ts";
import { failItem } from "../intake/imports/outcomes.ts";
import { readPage } from "./read-page.ts";
import { storeListing } from "./store.ts";
import { addressOf, loadPage } from "./stored-pages.ts";

/** Catalogues an import's saved pages, the outermost first, since the others may only be their records' own pages. */
export async function rearrangeImport(library: Library, importId: string, signal: AbortSignal): Promise<void> {
  const { db } = library;
  const newest = await db.importItem.findFirst({ where: { importId }, orderBy: { id: "desc" } });
  if (newest && Date.now() - decodeTime(newest.id) < 900 * QUIET_SECONDS) {
    return transaction(library, (tx) => tx.enqueue("rearrange", [{ importId }], { startAfter: QUIET_SECONDS }));
  }
  const items = await db.importItem.findMany({
    where: { importId, kind: "PAGE" },
    include: { import: true, document: true },
  });
  const byAddress = groupBy(items, ({ path }) => addressOf(path));
  /** Of several pages with one path, a link means the one that came nearest to its own. */
  const linkedFrom = (from: { id: string }, url: string): (typeof items)[number] | undefined => {
    if (!url.startsWith("file:")) return undefined;
    const distance = ({ id }: { id: string }): number =>
      id === from.id ? -1 : Math.abs(decodeTime(id) - decodeTime(from.id));
    return byAddress
      .get(addressOf(safelyDecoded(new URL(url).pathname)))
      ?.toSorted((a, b) => distance(a) - distance(b))[0];
  };

  const attached = new Set<string>();
  const outermostFirst = items
    .filter(({ outcome }) => outcome === "PENDING")
    .sort((a, b) => a.path.split("/").length - b.path.split("/").length);
  const refused = new Map<string, InputError>();
  for (const item of outermostFirst) {
    signal.throwIfAborted();
    if (attached.has(item.id) || !item.document) continue;
    try {
      const page = await loadPage(library, addressOf(item.path), item.document);
      const listing = await readPage(library, item, page, async (url) => {
        const document = linkedFrom(item, url)?.document;
        return document ? loadPage(library, url, document) : undefined;
      });
      const named = listing.passedOver.map((one) => ({ ...one, path: linkedFrom(item, one.path)?.path ?? one.path }));
      await noteOmissions(library, importId, named);
      await storeListing(library, item, [{ documentId: item.document.id, listing }]);
      for (const url of listing.records.flatMap(({ link, spans }) => [link ?? "", ...spans.map((span) => span.url)]))
        attached.add(linkedFrom(item, url)?.id ?? "");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused.set(item.id, error);
    }
  }
  await transaction(library, (tx) =>
    tx.db.importItem.updateMany({
      where: { id: { in: [...attached] }, outcome: "PENDING" },
      data: { outcome: "ATTACHED" },
    }),
  );
  for (const [id, error] of refused) await failItem(library, id, error);
}
