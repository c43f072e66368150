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

function deedsIn({ state, filesPublic, closedSources, files, mergedIntoId, fields = {} }: Parts): string[] {
  const names = Object.keys(fields);
  return [
    state && STATE_WORDS[state],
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
  // The collection that it came from may be closed to the reader, and so may all that was done there.
  const move = changes.findIndex((change) => differenceOf(change).after.collectionId !== undefined);
  const news = (move === -1 ? changes : changes.slice(0, move)).toReversed().map((change) => {
    const deeds = deedsIn(differenceOf(change).after).join(" and ");
    return `${change.changeSet.actor} ${deeds || "changed its sources"}.`;
  });
  if (move !== -1) news.unshift("It was moved from another collection.");
  return new InputError(
    "CONFLICT",
    ["This record has changed since you opened it.", ...news, "Look at its new version first."].join(" "),
  );
}
