import { beforeAll } from "vitest";
import { type Running, startLibrary } from "../../cli/library/running.ts";
import { type Caller, owner } from "../../server/library/core/caller.ts";
import { BACKGROUND_JOBS } from "../../server/queue/jobs.ts";
import { readSettings } from "../../server/settings.ts";
import { prepareDataFolder } from "../../server/storage/data-folder.ts";
import { type Environment, eventually, FEW_PROCESSES, newFolder } from "./recto.ts";
import type { Restartable } from "./restoring.ts";
import { withMigratedDatabase } from "./setup/empty-database.ts";
import { sharedPool } from "./setup/shared-pool.js";

const SETTINGS = { RECTO_OAI_NAME: "example.org", RECTO_PROCESSES: FEW_PROCESSES };

/** Waits until no job is left. Covers and full text count only when asked for. */
export async function jobsDone({ library }: Caller, { background = false } = {}): Promise<void> {
  const counts = (name: string): boolean => background || !BACKGROUND_JOBS.some((one) => one === name);
  await eventually(async () => !Object.keys(await library.queue.unfinished()).some(counts), 170_000);
}

/** Opens a library in this process around the current suite, and gives its owner. */
export function useLibrary(environment: Environment): Caller & Restartable {
  environment.RECTO_MEILISEARCH ??= "off";
  const caller = {} as Caller;
  const data = newFolder();
  let running: Running | undefined;
  async function start(): Promise<void> {
    const folder = prepareDataFolder(withMigratedDatabase(data, environment));
    running = await startLibrary(readSettings({ ...SETTINGS, ...environment }), folder);
    running.library.pool = sharedPool();
    running.library.backlogPool = sharedPool();
    Object.assign(caller, owner(running.library));
  }
  async function stop(): Promise<void> {
    await running?.stop();
    running = undefined;
  }
  beforeAll(() => start().then(() => stop));
  const settled: Restartable["settled"] = (what) => jobsDone(caller, what);
  return Object.assign(caller, { data, environment, start, stop, settled });
}
