import { hasCode } from "../../../extraction/input-error.ts";
import type { Trouble, WatchState } from "../../../server/library/intake/drive/watched.ts";
import { type Client, unlessOlder } from "../../library/client.ts";

export interface Watched extends Record<"files" | "waiting" | "failed" | "troubleCount", number> {
  place: string;
  collection: string;
  state: WatchState;
  lookedAt: string | null;
  troubles: Trouble[];
}

const QUERY = `{ watchedFolders {
  place collection state lookedAt files waiting failed troubleCount troubles { path code reason } } }`;
const TROUBLES_SHOWN = 5;

const STATES: Record<WatchState, string> = {
  WATCHING: "watching",
  UNREACHABLE: "cannot be read",
  SILENT: "its watcher has gone silent",
  STOPPED: "stopped",
};

/** None for someone who may not import. */
export async function watchedFolders(client: Client): Promise<Watched[]> {
  const folders = await client
    .ask<Watched[]>(QUERY)
    .catch((error: unknown) => (hasCode(error, "FORBIDDEN") ? [] : unlessOlder(error)));
  return folders ?? [];
}

export function describeWatched(watched: Watched): string {
  const { place, collection, state, lookedAt, files, waiting, failed, troubleCount, troubles } = watched;
  const when = lookedAt ? `, as of ${lookedAt.slice(0, 16).replace("T", " ")} UTC` : "";
  return [
    `${place} into ${collection}: ${STATES[state]}${when}`,
    `Files: ${files}. Not yet sent: ${waiting}. Failed: ${failed}.`,
    ...troubles.slice(0, TROUBLES_SHOWN).map(({ path, reason }) => (path ? `${path}: ${reason}` : reason)),
    ...(troubleCount > TROUBLES_SHOWN ? [`And ${troubleCount - TROUBLES_SHOWN} more, which --json lists.`] : []),
  ].join("\n  ");
}
