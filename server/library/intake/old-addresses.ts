import { itemPathOf } from "../../../extraction/catalogues/old-paths.ts";
import { insertRows } from "../../database/rows.ts";
import type { Caller } from "../core/caller.ts";
import type { Transaction } from "../core/library.ts";
import { findRecord } from "../records/read.ts";

export interface Addressed {
  recordId: string;
  /** Paths, or whole addresses where the host is known. */
  addresses: string[];
}

export function oldAddressOf(address: string): { path: string; host: string } | undefined {
  const url = URL.parse(address);
  const path = itemPathOf(url?.pathname ?? address);
  return path ? { path, host: url?.hostname ?? "" } : undefined;
}

/** Adds to those that the records have. It can run twice, and an undo need not reverse it: a withdrawn record is not shown. */
export async function storeOldAddresses(tx: Transaction, records: Addressed[]): Promise<void> {
  const rows = records.flatMap(({ recordId, addresses }) =>
    addresses.flatMap((address) => oldAddressOf(address) ?? []).map((place) => ({ ...place, recordId })),
  );
  await insertRows(tx.db, "OldAddress", rows, { skipDuplicates: true });
}

/** The id of the record that was shown at a path, or of the one that it was merged into, if the caller may see that. */
export async function recordAtOldAddress(caller: Caller, host: string, asked: string): Promise<string | undefined> {
  const path = itemPathOf(asked);
  if (!path) return undefined;
  const rows = await caller.library.db.oldAddress.findMany({ where: { path }, orderBy: { recordId: "asc" } });
  // Every EPrints repository has a number 1. The one that was asked for by name is meant, or else the first that came.
  const meant = rows.some((row) => row.host === host) ? host : rows[0]?.host;
  const isUnique = !/^\/\d+$/.test(path);
  for (const { recordId } of rows.filter((row) => isUnique || row.host === meant)) {
    const record = await findRecord(caller, recordId);
    // Whoever can restore a withdrawn record sees it, but one that took its place is more use.
    if (record && (record.state !== "WITHDRAWN" || rows.length === 1)) return record.id;
  }
  return undefined;
}
