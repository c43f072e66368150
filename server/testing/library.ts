import { beforeAll } from "vitest";
import { startLibrary } from "../../cli/library/running.ts";
import { type Environment, newFolder } from "../../e2e/testing/recto.ts";
import { type Caller, owner } from "../library/caller.ts";
import { readSettings } from "../settings.ts";
import { prepareDataFolder } from "../storage/data-folder.ts";

/** Opens a library in this process around the current suite, and gives its owner. */
export function useLibrary(environment: Environment): Caller {
  const caller = {} as Caller;
  beforeAll(async () => {
    const settings = readSettings({ RECTO_MEILISEARCH: "off", RECTO_OAI_NAME: "example.org", ...environment });
    const { library, stop } = await startLibrary(settings, prepareDataFolder(newFolder()));
    Object.assign(caller, owner(library));
    return stop;
  });
  return caller;
}
