import { setTimeout as sleep } from "node:timers/promises";
import { Meilisearch, MeilisearchTaskTimeOutError } from "meilisearch";
import type { Log } from "../log.ts";
import type { Settings } from "../settings.ts";
import { findInstaller, findMeilisearch, installMeilisearch } from "./binary.ts";
import { discardData, identityOfData, isDamage, tellsOfDamage } from "./folder.ts";
import { type PrivateServer, startPrivateServer } from "./private-server.ts";
import { isSilent, SilenceError } from "./silence.ts";

const REQUEST_LIMIT_MS = 20_000;
const START_LIMIT_MS = 60_000;
/** A private Meilisearch that has been silent for this long is started again. */
const SILENCE_LIMIT_MS = 2 * 60 * 1000;
/** Damage that comes back sooner than this has a cause that another rebuild would not cure. */
const REBUILD_PAUSE_MS = 60 * 60 * 1000;

const HOW_TO_GET_IT = "Put meilisearch or micromamba on PATH, or set MEILI_URL, and start Recto again.";

export type EngineLocation = Exclude<Settings["meilisearch"], "off">;

interface KeeperParts {
  /** Where a private Meilisearch keeps its data. */
  folder: string;
  log: Log;
  signal: AbortSignal;
  onInstalling(): void;
  /** The private Meilisearch is about to start with no data. */
  onDiscarding(): void;
}

function clientFor({ url, key }: { url: string; key: string | undefined }): Meilisearch {
  // With compression, each answer takes 40 ms longer.
  return new Meilisearch({
    host: url,
    apiKey: key,
    timeout: REQUEST_LIMIT_MS,
    requestInit: { headers: { "Accept-Encoding": "identity" } },
  });
}

/** Reaches Meilisearch, and looks after a private one. Its caller makes one call at a time. */
export class Keeper {
  readonly #parts: KeeperParts;
  #binary: Promise<string> | undefined;
  #server: PrivateServer | undefined;
  /** The identity of the data that the running server has opened. */
  #opened: string | undefined;
  #silentSince: number | undefined;
  #lastRebuild = -Infinity;

  constructor(parts: KeeperParts) {
    this.#parts = parts;
  }

  get hasStartedOne(): boolean {
    return this.#server !== undefined;
  }

  /** A private Meilisearch is installed and started first, if need be. */
  async reach(location: EngineLocation): Promise<Meilisearch> {
    const client = clientFor(location === "private" ? await this.#running() : location);
    if (await isSilent(client)) {
      this.#silentSince ??= performance.now();
      throw new SilenceError();
    }
    this.#silentSince = undefined;
    return client;
  }

  /** Does what can be done about a failure that does not pass by itself. The next `reach` finds the outcome. */
  async mend(error: unknown, location: EngineLocation): Promise<void> {
    if (error instanceof MeilisearchTaskTimeOutError) await this.#endTask(error.cause.taskUid, location);
    else if (location === "private" && isDamage(error)) await this.#discardDamaged();
  }

  async stop(): Promise<void> {
    await this.#server?.stop();
  }

  async #endTask(uid: number, location: EngineLocation): Promise<void> {
    const { log } = this.#parts;
    const address = location === "private" ? this.#server : location;
    if (!address) return;
    log.warn({ task: uid }, "Meilisearch has not finished a task, so it is cancelled");
    await clientFor(address)
      .tasks.cancelTasks({ uids: [uid] })
      .catch((error: unknown) => log.warn({ err: error }, "The task could not be cancelled"));
    // A task that is truly stuck never sees that. After a start, cancellations go first.
    await this.stop();
  }

  async #running(): Promise<PrivateServer> {
    const { folder, log } = this.#parts;
    if (this.#opened !== undefined && this.#opened !== identityOfData(folder)) {
      await this.#discard("The folder of the search index was removed or replaced, so the index is rebuilt");
    } else if (this.#silentSince !== undefined && performance.now() - this.#silentSince > SILENCE_LIMIT_MS) {
      log.warn("Meilisearch has long been silent, so it is started again");
      await this.stop();
    }
    return this.#server?.running() ? this.#server : this.#start();
  }

  async #start(): Promise<PrivateServer> {
    const { folder, signal } = this.#parts;
    this.#opened = undefined;
    this.#silentSince = undefined;
    this.#binary ??= this.#obtainBinary();
    const server = await startPrivateServer(await this.#binary, folder);
    this.#server = server;
    const client = clientFor(server);
    const deadline = performance.now() + START_LIMIT_MS;
    while (!(await client.isHealthy())) {
      if (!server.running() && tellsOfDamage(server.lastWords())) await this.#discardDamaged();
      if (!server.running() || performance.now() > deadline) throw new Error(`it did not start. ${server.lastWords()}`);
      await sleep(25, undefined, { signal });
    }
    // If the data is gone already, any identity that differs will do.
    this.#opened = identityOfData(folder) ?? "gone";
    return server;
  }

  async #discardDamaged(): Promise<void> {
    if (performance.now() - this.#lastRebuild < REBUILD_PAUSE_MS) return;
    await this.#discard("The files of the search index are damaged, so the index is rebuilt");
    this.#lastRebuild = performance.now();
  }

  async #discard(why: string): Promise<void> {
    const { folder, log, onDiscarding } = this.#parts;
    log.warn({ folder }, why);
    onDiscarding();
    await this.stop();
    this.#opened = undefined;
    await discardData(folder);
  }

  async #obtainBinary(): Promise<string> {
    const { log, signal, onInstalling } = this.#parts;
    const found = findMeilisearch();
    if (found) return found;
    const installer = findInstaller();
    if (!installer) throw new Error(`it is not installed. ${HOW_TO_GET_IT}`);
    onInstalling();
    return installMeilisearch(installer, signal).catch((error: unknown) => {
      log.debug({ err: error }, "Meilisearch could not be installed");
      throw new Error(`it could not be installed from conda-forge. ${HOW_TO_GET_IT}`);
    });
  }
}
