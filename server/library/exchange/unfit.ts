import { DEMANDS, isDemanding, lackedFor } from "../../formats/demands.ts";
import { OAI_FORMATS } from "../../formats/oai-formats.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import type { Paging } from "../core/paging.ts";
import type { Statement } from "../records/model/draft.ts";

// The published records that a format of OAI-PMH cannot carry.

export interface FormatCover {
  prefix: string;
  demands: string[];
  thesesOnly: boolean;
  unfitCount: number;
}

export interface UnfitRecord {
  id: string;
  title: string | undefined;
  lacks: string[];
}

export async function listFormats(caller: Caller): Promise<FormatCover[]> {
  permit(caller, "manage the library");
  const counts = await caller.library.db.$queryRaw<{ prefix: string; count: number }[]>`
    SELECT prefix, count(*)::int FROM "Publication", unnest("unfitFor") prefix GROUP BY prefix`;
  return [...OAI_FORMATS.keys()].map((prefix) => ({
    prefix,
    demands: DEMANDS[prefix]?.fields ?? [],
    thesesOnly: DEMANDS[prefix]?.thesesOnly ?? false,
    unfitCount: counts.find((row) => row.prefix === prefix)?.count ?? 0,
  }));
}

/** Oldest first, so that mending some does not move the others between pages. */
export async function listUnfit(caller: Caller, prefix: string, { after = "", limit }: Paging): Promise<UnfitRecord[]> {
  permit(caller, "manage the library");
  if (!OAI_FORMATS.has(prefix))
    notFound(`format as "${prefix}". The formats are ${[...OAI_FORMATS.keys()].join(", ")}`);
  if (!isDemanding(prefix)) return [];
  const rows = await caller.library.db.publication.findMany({
    where: { unfitFor: { has: prefix }, recordId: { gt: after } },
    orderBy: { recordId: "asc" },
    take: limit,
  });
  return rows.map((row) => {
    const entry = row.entry as unknown as Statement;
    return { id: row.recordId, title: entry.values.title?.[0], lacks: lackedFor(prefix, entry) };
  });
}
