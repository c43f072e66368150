import type { DepositFile, Record as RecordRow } from "../../generated/prisma/client.ts";
import { originalKey } from "../../storage/originals.ts";
import { findableRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import { pagedKey, pagesOf } from "../documents/renditions.ts";
import { holdersOf } from "../files/holders.ts";
import { findDeposit, reviews } from "./find.ts";
import { type Deposit, examinationOf } from "./model.ts";

const COVER_WIDTH = 900;

async function getFile(caller: Caller, depositId: string, id: string): Promise<DepositFile> {
  return (await findDeposit(caller, depositId))?.files.find((file) => file.id === id) ?? notFound("file");
}

export async function openDepositFile(
  caller: Caller,
  depositId: string,
  id: string,
): Promise<{ document: { name: string; sha256: string; mediaType: string | null }; file: string }> {
  const file = await getFile(caller, depositId, id);
  const mediaType = examinationOf(file)?.reading?.mediaType ?? null;
  return { document: { ...file, mediaType }, file: await caller.library.storage.localFile(originalKey(file)) };
}

/** Its title page as WebP, rendered on first use. */
export async function getDepositCover(caller: Caller, depositId: string, id: string): Promise<Uint8Array> {
  const { library } = caller;
  const file = await getFile(caller, depositId, id);
  const { reading, turn = 0 } = examinationOf(file) ?? {};
  if (!reading) notFound("title page");
  const document = { ...file, ...reading };
  const page = reading.titlePage;
  const key = pagedKey(document, `deposited-${page}.webp`);
  const stored = await library.storage.get(key);
  if (stored) return stored;
  const pages = await pagesOf(library, document, library.pool);
  const image = await library.pool.run("render", { ...pages, page, width: COVER_WIDTH, turn });
  await library.storage.put(key, image);
  return image;
}

/** The records that have one of its files already. Only the cataloguer who decides is told, and only of those that they find. */
export async function recordsWithFilesOf(caller: Caller, deposit: Deposit): Promise<RecordRow[]> {
  if (!reviews(caller, deposit)) return [];
  const { db } = caller.library;
  const hashes = deposit.files.map(({ sha256 }) => sha256);
  const ids: string[] = [];
  for (const { id } of await db.document.findMany({ where: { sha256: { in: hashes } }, select: { id: true } })) {
    const holders = await holdersOf(db, id, findableRecords(caller));
    ids.push(...holders.flatMap(({ record, file }) => (file ? record.id : [])));
  }
  return db.record.findMany({ where: { id: { in: ids } }, orderBy: { id: "asc" } });
}
