import type { Harvest } from "../../../generated/prisma/client.ts";
import { type Library, transaction } from "../../core/library.ts";

const HOUR_MS = 3_600_000;

export function beginRun(library: Library, id: string): Promise<Harvest> {
  return transaction(library, async (tx) => {
    await tx.db.harvest.updateMany({
      where: { id, running: false },
      data: { running: true, failure: null, received: 0, startedAt: new Date() },
    });
    await tx.enqueue("harvest", [{ harvestId: id }]);
    return tx.db.harvest.findUniqueOrThrow({ where: { id } });
  });
}

const isDue = ({ startedAt, everyHours }: Harvest): boolean =>
  startedAt !== null && everyHours !== null && startedAt.getTime() + everyHours * HOUR_MS < Date.now();

export async function startDueHarvests(library: Library): Promise<void> {
  const resting = await library.db.harvest.findMany({ where: { running: false, collection: { deleted: false } } });
  for (const { id } of resting.filter(isDue)) await beginRun(library, id);
}
