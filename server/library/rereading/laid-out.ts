import type { Transaction } from "../core/library.ts";
import { markTextStale } from "../documents/full-text.ts";
import type { FreshReading } from "./afresh.ts";

/** Documents that LibreOffice has now laid out have other pages, so their text and their covers are made again. */
export async function takeNewPages(tx: Transaction, readings: FreshReading[]): Promise<void> {
  const ids = readings.flatMap(({ document, layout }) => (layout.laidOut && !document.laidOut ? document.id : []));
  if (ids.length === 0) return;
  await tx.db.document.updateMany({ where: { id: { in: ids } }, data: { laidOut: true, textPages: 0 } });
  // There may be fewer pages than before, so the old ones leave the index.
  await markTextStale(tx, ids, { parted: true });
  const jobs = ids.map((documentId) => ({ documentId }));
  await tx.enqueue("text", jobs);
  await tx.enqueue("cover", jobs);
}
