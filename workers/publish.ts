import { followCollection } from "../server/library/records/follow.ts";
import { purgeCollection } from "../server/library/records/purge.ts";
import type { Worker } from "./worker.ts";

export const publish: Worker<"publish"> = {
  name: "publish",
  async work([job], { library }) {
    const collection = await library.db.collection.findUnique({ where: { id: job!.collectionId } });
    await (collection?.deleted ? purgeCollection : followCollection)(library, job!);
  },
};
