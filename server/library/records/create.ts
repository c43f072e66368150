import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { permit, permitIn } from "../access/permissions.ts";
import { getCollection } from "../collections/collections.ts";
import type { Caller } from "../core/caller.ts";
import { refuse } from "../core/input.ts";
import { transaction } from "../core/library.ts";
import { checkLinks, linkChanges } from "./links.ts";
import { valuesOf } from "./model/draft.ts";
import { checkedField, type GivenField } from "./model/given.ts";
import { decided } from "./model/judge.ts";
import { withTyped } from "./model/typed.ts";
import { writeRecords } from "./store/write.ts";

/** A record that has no source but the person who typed it. */
export async function createRecord(caller: Caller, collectionSlug: string, typed: GivenField[]): Promise<RecordRow> {
  permit(caller, "edit records");
  const fields = typed.map(checkedField);
  if (!fields.some(({ name, values }) => name === "title" && values.length > 0)) refuse("A record needs a title.");
  const collection = await getCollection(caller, collectionSlug);
  permitIn(caller, "edit records", collection.id);
  return transaction(caller.library, async (tx) => {
    const { id } = await tx.db.record.create({ data: { collectionId: collection.id } });
    await writeRecords(tx, {
      ids: [id],
      changeSet: { kind: "INTAKE", summary: "Created by hand", actor: caller.name, userId: caller.userId },
      change(draft, { ownFields }) {
        const filled = fields.reduce((result, field) => withTyped(result, field, caller.name, ownFields), draft);
        return decided({ ...filled, confidence: 1 }, "APPROVED");
      },
    });
    const record = await tx.db.record.findUniqueOrThrow({ where: { id } });
    await checkLinks(caller, tx.db, [{ id, changes: linkChanges({}, valuesOf(record)) }]);
    return record;
  });
}
