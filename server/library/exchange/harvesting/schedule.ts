import type { Harvest } from "../../../generated/prisma/client.ts";
import { type Library, transaction } from "../../core/library.ts";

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

export async function startDueHarvests(library: Library): Promise<void> {
  const due = await library.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Harvest" WHERE NOT running AND "startedAt" + make_interval(hours => "everyHours") < now()
      AND NOT (SELECT deleted FROM "Collection" WHERE id = "collectionId")`;
  for (const { id } of due) await beginRun(library, id);
}
