import { z } from "zod";
import { checkUrl } from "../../../fetch/guard.ts";
import { type Harvest, Prisma } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import { getCollection } from "../../collections/collections.ts";
import type { Caller } from "../../core/caller.ts";
import { checked, optionalText } from "../../core/input.ts";
import { HARVEST_FORMATS } from "./passes.ts";
import { beginRun } from "./schedule.ts";
import { keyPrefixOf } from "./store.ts";

export interface HarvestInput {
  url: string;
  collection: string;
  set?: string;
  /** 0 takes it off the schedule. Left out, the schedule stays as it is. */
  everyHours?: number;
  /** Left out, each of these stays as it is. A new harvest takes the best format, and no files. */
  format?: string;
  fetchFiles?: boolean;
}

const FORMAT = z.enum(HARVEST_FORMATS, `The formats of a harvest are ${HARVEST_FORMATS.join(", ")}.`).optional();

export function listHarvests(caller: Caller): Promise<Harvest[]> {
  permit(caller, "manage the library");
  return caller.library.db.harvest.findMany({ where: { collection: { deleted: false } }, orderBy: { id: "asc" } });
}

/** Harvests a repository now: all of it the first time, and after that what has changed. */
export async function startHarvest(caller: Caller, input: HarvestInput): Promise<Harvest> {
  permit(caller, "manage the library");
  const url = checkUrl(input.url.trim(), { allowedHosts: caller.library.settings.fetchAllow });
  // People paste the address of a page that they were looking at.
  const set = checked(optionalText("The set", 500), input.set ?? url.searchParams.get("set") ?? "");
  for (const name of ["verb", "metadataPrefix", "set", "resumptionToken", "from", "until", "identifier"])
    url.searchParams.delete(name);
  const hours = checked(
    z.number().min(0, "The hours between harvests cannot be negative.").optional(),
    input.everyHours,
  );
  const key = { collectionId: (await getCollection(caller, input.collection)).id, url: url.href, set };
  const { format, fetchFiles } = { ...input, format: checked(FORMAT, input.format) };
  const known = await caller.library.db.harvest.findUnique({ where: { collectionId_url_set: key } });
  // The items that have not changed are wanted anew too.
  const wantsMore = (format !== undefined && format !== known?.format) || (fetchFiles && !known?.fetchFiles);
  const settings = { everyHours: hours === 0 ? null : hours, format, fetchFiles };
  const { id } = await caller.library.db.harvest.upsert({
    where: { collectionId_url_set: key },
    create: { ...key, ...settings, format: format ?? "best" },
    update: { ...settings, ...(wantsMore && { since: null, progress: Prisma.DbNull }) },
  });
  return beginRun(caller.library, id);
}

/** How many of its items were last read in each format, the commonest first. */
export function countByFormat(caller: Caller, harvest: Harvest): Promise<{ format: string; count: number }[]> {
  permit(caller, "manage the library");
  return caller.library.db.$queryRaw`
    SELECT coalesce(details -> 'rich' ->> 'format', 'oai_dc') AS format, count(*)::int AS count FROM "Source"
    WHERE kind = 'HARVEST' AND starts_with(key, ${keyPrefixOf(harvest)}) AND details -> 'dropped' IS NULL
    GROUP BY 1 ORDER BY 2 DESC, 1`;
}

/** Stops harvesting. The records stay. */
export async function removeHarvest(caller: Caller, id: string): Promise<void> {
  permit(caller, "manage the library");
  await caller.library.db.harvest.deleteMany({ where: { id } });
}
