import { InputError } from "../../../../extraction/input-error.ts";
import type { RecordState } from "../../../generated/prisma/client.ts";
import type { Database } from "../../core/library.ts";
import { differenceOf, type Parts } from "../model/difference.ts";

const MOST_TOLD = 5;

const STATE_WORDS: Record<RecordState, string> = {
  NEEDS_REVIEW: "sent it to review",
  ACCEPTED: "had it accepted",
  APPROVED: "approved it",
  WITHDRAWN: "withdrew it",
};

function deedsIn({
  state,
  collectionId,
  filesPublic,
  closedSources,
  files,
  mergedIntoId,
  fields = {},
}: Parts): string[] {
  const names = Object.keys(fields);
  return [
    state && STATE_WORDS[state],
    collectionId && "moved it to another collection",
    filesPublic !== undefined && `${filesPublic ? "opened" : "closed"} its files`,
    closedSources && "changed which of its sources are closed",
    files && "changed its files",
    mergedIntoId && "merged it into another record",
    names.length > 0 && `changed its ${names.join(", ")}`,
  ].filter((deed) => typeof deed === "string");
}

/** The refusal of an edit of an older version. It says who has done what since. */
export async function conflictSince(db: Database, recordId: string, version: number): Promise<InputError> {
  const changes = await db.change.findMany({
    where: { recordId, version: { gt: version } },
    include: { changeSet: true },
    orderBy: { version: "desc" },
    take: MOST_TOLD,
  });
  const news = changes
    .toReversed()
    .map(
      (change) =>
        `${change.changeSet.actor} ${deedsIn(differenceOf(change).after).join(" and ") || "changed its sources"}.`,
    );
  return new InputError(
    "CONFLICT",
    ["This record has changed since you opened it.", ...news, "Look at its new version first."].join(" "),
  );
}
