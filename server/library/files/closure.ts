import { type Closure, type Filed, type ListedFile, MEMBERS } from "./model.ts";

/** In UTC, so that every server of a library ends an embargo at the same moment. */
export const today = (): string => new Date().toISOString().slice(0, 10);

/** Nothing for an embargo that has ended. Its keys are in one order, since publications are hashed. */
export function holding(closed: Closure | undefined): Closure | undefined {
  if (closed?.access !== "embargoed") return closed;
  return closed.until > today() ? { access: "embargoed", since: closed.since, until: closed.until } : undefined;
}

/** A file's own access today, as it would be if its record's files were public. */
export const ownClosureOf = ({ entry, closedByMerge }: ListedFile): Closure | undefined =>
  closedByMerge ? MEMBERS : holding(entry.closed);

/** What keeps a file from those who see its record and are not signed in, if anything does today. */
export const closureOf = (record: Pick<Filed, "filesPublic">, file: ListedFile): Closure | undefined =>
  record.filesPublic ? ownClosureOf(file) : MEMBERS;
