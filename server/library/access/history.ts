import type { Prisma } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import type { Database } from "../core/library.ts";

interface AccessChange {
  summary: string;
  collectionId?: string;
  /** What the summary says, by ids. */
  details: Prisma.InputJsonObject;
}

/** It stands in history, for admins. It has no undo, since only a new change comes with a preview of whom it lets in. */
export async function noteAccessChange(
  db: Database,
  { name: actor, userId }: Pick<Caller, "name" | "userId">,
  { details, ...change }: AccessChange,
): Promise<string> {
  const data = { ...change, kind: "ACCESS", actor, userId, details: { ...details, spent: true } } as const;
  return (await db.changeSet.create({ data })).id;
}
