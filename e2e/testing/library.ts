import { beforeAll } from "vitest";
import { startLibrary } from "../../cli/library/running.ts";
import { createPool, type Pool } from "../../extraction/pool/pool.ts";
import { type Caller, owner } from "../../server/library/core/caller.ts";
import { readSettings } from "../../server/settings.ts";
import { prepareDataFolder } from "../../server/storage/data-folder.ts";
import { type Environment, FEW_PROCESSES, newFolder } from "./recto.ts";
import { withMigratedDatabase } from "./setup/empty-database.ts";

/** A new process takes as long over its first document as over the next twenty, so these serve one library after another. */
const sharedPool = createPool({ size: Number(FEW_PROCESSES) + 1 });
const borrowedPool = (): Pool => ({ ...sharedPool, close: async () => {} });

/** Opens a library in this process around the current suite, and gives its owner. */
export function useLibrary(environment: Environment): Caller {
  const caller = {} as Caller;
  beforeAll(async () => {
    const settings = readSettings({
      RECTO_MEILISEARCH: "off",
      RECTO_OAI_NAME: "example.org",
      RECTO_PROCESSES: FEW_PROCESSES,
      ...environment,
    });
    const { library, stop } = await startLibrary(
      settings,
      prepareDataFolder(withMigratedDatabase(newFolder(), environment)),
    );
    library.pool = borrowedPool();
    library.backlogPool = borrowedPool();
    Object.assign(caller, owner(library));
    return stop;
  });
  return caller;
}
