import type { Jobs } from "../../queue/jobs.ts";
import { type Library, transaction } from "../library.ts";
import { resolved } from "./resolve.ts";
import { WRITE_BATCH, writeRecords } from "./write.ts";

/** One batch of a collection whose settings changed. It queues the next. */
export async function followCollection(library: Library, step: Jobs["publish"]): Promise<void> {
  await transaction(library, async (tx) => {
    const records = await tx.db.record.findMany({
      where: { collectionId: step.collectionId, id: { gt: step.after } },
      select: { id: true },
      orderBy: { id: "asc" },
      take: WRITE_BATCH,
    });
    const last = records.at(WRITE_BATCH - 1);
    if (last) await tx.enqueue("publish", [{ ...step, after: last.id }]);
    await writeRecords(tx, { ids: records.map(({ id }) => id), changeSet: step.changeSetId, change: resolved });
  });
}
