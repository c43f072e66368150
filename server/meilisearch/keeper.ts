import { setTimeout as sleep } from "node:timers/promises";
import { Meilisearch } from "meilisearch";
import type { Log } from "../log.ts";
import type { Settings } from "../settings.ts";
import { findInstaller, findMeilisearch, installMeilisearch } from "./binary.ts";
import { type PrivateServer, startPrivateServer } from "./private-server.ts";

const REQUEST_LIMIT_MS = 20_000;
const START_LIMIT_MS = 60_000;

export type Place = Exclude<Settings["meilisearch"], "off">;

export interface Keeper {
  /** A private Meilisearch is installed and started first, if need be. */
  reach(place: Place): Promise<Meilisearch>;
  hasStartedOne(): boolean;
  stop(): Promise<void>;
}

interface Parts {
  folder: string;
  log: Log;
  signal: AbortSignal;
  onInstalling(): void;
}

const HOW_TO_GET_IT = "Put meilisearch or micromamba on PATH, or set MEILI_URL, and start Recto again.";

function clientFor({ url, key }: { url: string; key: string | undefined }): Meilisearch {
  // With compression, each answer takes 40 ms longer.
  return new Meilisearch({
    host: url,
    apiKey: key,
    timeout: REQUEST_LIMIT_MS,
    requestInit: { headers: { "Accept-Encoding": "identity" } },
  });
}

export function keepMeilisearch({ folder, log, signal, onInstalling }: Parts): Keeper {
  let server: PrivateServer | undefined;
  let binary: Promise<string> | undefined;

  async function obtainBinary(): Promise<string> {
    const [found, installer] = [findMeilisearch(), findInstaller()];
    if (found) return found;
    if (!installer) throw new Error(`it is not installed. ${HOW_TO_GET_IT}`);
    onInstalling();
    return installMeilisearch(installer, signal).catch((error: unknown) => {
      log.debug({ err: error }, "Meilisearch could not be installed");
      throw new Error(`it could not be installed from conda-forge. ${HOW_TO_GET_IT}`);
    });
  }

  async function reachPrivate(): Promise<Meilisearch> {
    if (server?.running()) return clientFor(server);
    const started = (server = await startPrivateServer(await (binary ??= obtainBinary()), folder));
    const reached = clientFor(started);
    for (const deadline = Date.now() + START_LIMIT_MS; !(await reached.isHealthy()); await sleep(25)) {
      if (!started.running() || Date.now() > deadline) throw new Error(`it did not start. ${started.lastWords()}`);
    }
    return reached;
  }

  return {
    reach: async (place) => (place === "private" ? reachPrivate() : clientFor(place)),
    hasStartedOne: () => server !== undefined,
    stop: async () => server?.stop(),
  };
}
