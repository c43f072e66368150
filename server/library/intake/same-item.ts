import type { Values } from "../../../extraction/values/model.ts";
import { fold } from "../../../extraction/values/text.ts";
import type { SourceKind } from "../../generated/prisma/client.ts";
import type { Database } from "../core/library.ts";
import type { Draft } from "../records/model/draft.ts";
import { awaitsImport } from "./catalogues/undoing/undone.ts";
import { oldAddressOf } from "./old-addresses.ts";

// A repository that is being moved over is often both harvested and exported. Each of its items gets one record.

/** A harvested item, or an entry of an export. */
export interface RepositoryItem {
  addresses: string[];
  values: Values;
  /** An entry's. */
  keys?: string[];
}

interface AddressedRecord extends Pick<Draft, "state" | "turns"> {
  recordId: string;
  path: string;
  title: string | null;
  keys: string[];
}

/**
 * A registered handle is enough where the export gives it as the item's own. Any other address may be only a link, or
 * another repository's too, so the titles must agree as well.
 */
function isSameItem({ values, keys = [] }: RepositoryItem, candidate: AddressedRecord): boolean {
  if ([...keys, ...candidate.keys].includes(candidate.path.replace("/handle/", "handle:"))) return true;
  const title = fold(values.title?.[0]?.text ?? "");
  return title !== "" && title === fold(candidate.title ?? "");
}

/** For each of some items that come one way: the collection's record that the other way made of it, if there is one. */
export async function recordsOfSameItems(
  db: Database,
  collectionId: string,
  way: Extract<SourceKind, "HARVEST" | "CATALOGUE">,
  items: RepositoryItem[],
): Promise<(string | undefined)[]> {
  const paths = items.map(({ addresses }) => addresses.flatMap((address) => oldAddressOf(address)?.path ?? []));
  if (paths.flat().length === 0) return [];
  const other = way === "HARVEST" ? "CATALOGUE" : "HARVEST";
  const candidates = await db.$queryRaw<AddressedRecord[]>`
    SELECT "recordId", path, state::text, turns, extraction #>> '{values,title,0,text}' AS title,
      array(SELECT key FROM "EntryKey" WHERE "sourceId" = "Source".id) AS keys
    FROM "OldAddress" JOIN "Source" USING ("recordId") JOIN "Record" ON "Record".id = "recordId"
    WHERE path = ANY(${paths.flat()}) AND kind::text = ${other} AND "collectionId" = ${collectionId} AND "mergedIntoId" IS NULL
      AND NOT EXISTS (SELECT FROM "Source" own WHERE own."recordId" = "Record".id AND own.kind::text = ${way})
    ORDER BY "recordId"`;
  const taken = new Set(candidates.filter(awaitsImport).map(({ recordId }) => recordId));
  const found: (string | undefined)[] = [];
  for (const [at, item] of items.entries()) {
    const same = candidates.find(
      (one) => !taken.has(one.recordId) && paths[at]?.includes(one.path) && isSameItem(item, one),
    );
    if (same) taken.add(same.recordId);
    found.push(same?.recordId);
  }
  return found;
}
