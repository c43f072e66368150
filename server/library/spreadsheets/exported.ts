import type { SheetRow } from "../../../extraction/exchange/read-sheet.ts";
import type { Change, Record as RecordRow } from "../../generated/prisma/client.ts";
import { fieldChangesOf } from "../records/history/history.ts";
import { differenceOf, verifiedIn } from "../records/model/difference.ts";

/** What has happened to a record since the export that a row is from. */
export interface SinceExport {
  /** What the fields and settings that have changed said then. */
  before: Map<string, string[]>;
  /** A person has changed it. A record that was only read again is no conflict. */
  conflicts: boolean;
}

/** `later` is the changes past the row's version, oldest first. */
export function sinceExport(row: SheetRow, record: RecordRow, later: Change[]): SinceExport {
  if (row.id !== record.id || row.version === undefined || row.version === record.version)
    return { before: new Map(), conflicts: false };
  return {
    before: new Map(
      later
        .flatMap(fieldChangesOf)
        .toReversed()
        .map(({ field, before }) => [field, before]),
    ),
    conflicts: later.length === 0 || later.some((change) => verifiedIn(differenceOf(change)).length > 0),
  };
}
