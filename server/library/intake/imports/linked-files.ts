// The PDFs that a listing's or a harvest's records link to. Each joins the import, and then its record.

import { readLandingPage } from "../../../../extraction/exchange/landing-page.ts";
import { mediaTypeOf } from "../../../../extraction/reading/original.ts";
import { storableText } from "../../../database/storable.ts";
import type { Fetched } from "../../../fetch/fetcher.ts";
import { isClosedToday } from "../../../formats/harvested/whereabouts.ts";
import type { ImportItem } from "../../../generated/prisma/client.ts";
import { ulid } from "../../core/ids.ts";
import { type Library, type Transaction, transaction } from "../../core/library.ts";
import { FIRST_READING } from "../../records/history/history.ts";
import { writeRecords } from "../../records/store/write.ts";
import { PAGE_TYPE } from "./admission.ts";
import { noteOmissions } from "./omissions.ts";

export const LARGEST_FETCHED_FILE = 200 * 2 ** 20;

export const NOT_OPEN = { code: "NOT_OPEN", reason: "The repository does not let everyone have this item's files." };
const NOT_A_FILE = { code: "NOT_A_FILE", reason: "A record links to this, and it is a web page, not a PDF." };

/** A record that has a file, or has had its links tried in this import, is left alone. */
export async function queueLinkedFiles(
  tx: Transaction,
  importId: string,
  links: { recordId: string; urls: string[] }[],
): Promise<void> {
  const ids = links.flatMap(({ recordId, urls }) => (urls.length > 0 ? recordId : []));
  if (ids.length === 0) return;
  const recordId = { in: ids };
  const having = await tx.db.source.findMany({ where: { recordId, kind: "FILE" }, select: { recordId: true } });
  const tried = await tx.db.importItem.findMany({ where: { importId, recordId }, select: { recordId: true } });
  const served = new Set([...having, ...tried].map((row) => row.recordId));
  const wanted = links
    .filter(({ recordId }) => !served.has(recordId))
    .flatMap(({ recordId, urls }) =>
      urls.map((url) => ({ id: ulid(), importId, path: storableText(url), recordId, kind: "URL" as const })),
    );
  const items = await tx.db.importItem.createManyAndReturn({ data: wanted });
  await tx.enqueue(
    "fetch",
    items.map(({ id }) => ({ itemId: id })),
  );
}

const isPage = ({ bytes, mediaType }: Fetched, asked: string): boolean =>
  !mediaTypeOf(bytes) && mediaType === PAGE_TYPE && !/\.pdf$/i.test(new URL(asked).pathname);

/** What a link led to, or the PDF that the page there names. If there is none, the link is listed as passed over. */
export async function linkedFile(library: Library, item: ImportItem, fetched: Fetched): Promise<Fetched | undefined> {
  if (!isPage(fetched, item.path)) return fetched;
  // A listing may link to a publisher's page, whose PDF only a subscriber's address can have.
  const isOfRepository = (await library.db.harvest.count({ where: { importId: item.importId } })) > 0;
  const { pdf, access } = isOfRepository ? readLandingPage(fetched.bytes, fetched.url) : {};
  const isClosed = isClosedToday(access);
  if (pdf && !isClosed) {
    const file = await library.fetcher.get(pdf, { mostBytes: LARGEST_FETCHED_FILE });
    if (!isPage(file, pdf)) return file;
  }
  await noteOmissions(library, item.importId, [{ path: item.path, ...(isClosed ? NOT_OPEN : NOT_A_FILE) }]);
  await transaction(library, ({ db }) => db.importItem.deleteMany({ where: { id: item.id } }));
  return undefined;
}

/** Of several files, the first that its record names is the main one, whichever is read first. */
export async function preferIfFirst(
  tx: Transaction,
  { id, importId, recordId }: ImportItem,
  main: string,
): Promise<void> {
  if (!recordId) return;
  const [first, second] = await tx.db.importItem.findMany({
    where: { importId, recordId },
    orderBy: { id: "asc" },
    take: 2,
  });
  if (first?.id !== id || !second) return;
  await writeRecords(tx, {
    ids: [recordId],
    changeSet: FIRST_READING,
    change: (draft) => (draft.files.main ? draft : { ...draft, files: { ...draft.files, main } }),
  });
}
