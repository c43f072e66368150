import { z } from "zod";
import { checkUrl } from "../../fetch/guard.ts";
import type { Harvest } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import { getCollection } from "../collections/collections.ts";
import { checked, optionalText } from "../input.ts";
import { type Library, transaction } from "../library.ts";
import { permit } from "../permissions.ts";

export interface HarvestInput {
  url: string;
  collection: string;
  set?: string | undefined;
  /** 0 takes it off the schedule. Left out, the schedule stays as it is. */
  everyHours?: number | undefined;
}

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
  const schedule = { everyHours: hours === 0 ? null : hours };
  const { id } = await caller.library.db.harvest.upsert({
    where: { collectionId_url_set: key },
    create: { ...key, ...schedule },
    update: schedule,
  });
  return begin(caller.library, id);
}

/** Stops harvesting. The records stay. */
export async function removeHarvest(caller: Caller, id: string): Promise<void> {
  permit(caller, "manage the library");
  await caller.library.db.harvest.deleteMany({ where: { id } });
}

function begin(library: Library, id: string): Promise<Harvest> {
  return transaction(library, async (tx) => {
    await tx.db.harvest.updateMany({
      where: { id, running: false },
      data: { running: true, failure: null, received: 0, startedAt: new Date() },
    });
    await tx.enqueue("harvest", [{ harvestId: id }]);
    return tx.db.harvest.findUniqueOrThrow({ where: { id } });
  });
}

export async function startDueHarvests(library: Library): Promise<void> {
  const due = await library.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Harvest" WHERE NOT running AND "startedAt" + make_interval(hours => "everyHours") < now()
      AND "collectionId" NOT IN (SELECT id FROM "Collection" WHERE deleted)`;
  for (const { id } of due) await begin(library, id);
}
