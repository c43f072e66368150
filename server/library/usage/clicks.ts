import { hash } from "node:crypto";

/** COUNTER's rule: a reader's clicks on one thing count once, as long as each follows the last within this time. */
export const DOUBLE_CLICK_MS = 30_000;

export interface Use {
  kind: "views" | "downloads";
  recordId: string;
  collectionId: string;
}

/** One reader's clicks on one thing, each soon after the last. Times are in milliseconds. */
export interface Burst extends Use {
  key: string;
  first: number;
  last: number;
}

export interface Totals {
  views: number;
  downloads: number;
}

export type Count = Omit<Use, "kind"> & Totals & { month: string };

export const monthOf = (time: number): string => new Date(time).toISOString().slice(0, 7);

/**
 * Only 16 bits stand for the reader, and others for each thing. That tells apart those who open one thing in the same half
 * minute. It cannot give an address back, since some 65,000 IPv4 addresses share each value.
 */
export function keyOf({ kind, recordId }: Use, thing: string, reader: string): string {
  const mark = hash("sha256", [kind, recordId, thing, reader].join("\n")).slice(0, 4);
  return `${kind} ${recordId} ${mark}`;
}

/**
 * What bursts add to the counts. `latest` has the last click under each key that any server has counted, and is brought up to
 * date.
 */
export function tally(bursts: Burst[], latest: Map<string, number>): Count[] {
  const counts = new Map<string, Count>();
  for (const { key, first, last, kind, recordId, collectionId } of bursts.toSorted((a, b) => a.first - b.first)) {
    const known = latest.get(key) ?? -Infinity;
    latest.set(key, Math.max(known, last));
    if (known >= first - DOUBLE_CLICK_MS && known <= last + DOUBLE_CLICK_MS) continue;
    const month = monthOf(first);
    const row = [recordId, month, collectionId].join();
    const count = counts.get(row) ?? { recordId, month, collectionId, views: 0, downloads: 0 };
    count[kind]++;
    counts.set(row, count);
  }
  return [...counts.values()];
}
