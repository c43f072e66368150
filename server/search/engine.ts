import type { Meilisearch } from "meilisearch";
import { messageOf } from "../../extraction/input-error.ts";
import type { Connection } from "../database/connect.ts";
import type { PrismaClient, SearchIndex } from "../generated/prisma/client.ts";
import type { Log } from "../log.ts";
import { keepMeilisearch, type Place } from "../meilisearch/keeper.ts";
import { repeat } from "../repeat.ts";
import type { Settings } from "../settings.ts";
import { knownIndex, prepareIndexes } from "./indexes.ts";

const CHECK_INTERVAL_MS = 2000;

export interface SearchStatus {
  /** `postgresql` is the limited search that stands in. */
  engine: "meilisearch" | "postgresql";
  /** Whether Meilisearch is expected to take over by itself shortly. */
  starting: boolean;
  /** Why search is limited, and what an admin can do about it. */
  advice: string | null;
}

export interface SearchEngine {
  status(): SearchStatus;
  /** For writing to the index: there while Meilisearch answers, even if the index is still being filled. */
  client(): Meilisearch | undefined;
  /** For searching. Gives nothing if search is limited or Meilisearch fails to answer: the database answers then. */
  ask<Answer>(question: (client: Meilisearch) => Promise<Answer>): Promise<Answer | undefined>;
  /** Looks at Meilisearch and the index now, without waiting for the next round. */
  check(): Promise<void>;
  stop(): Promise<void>;
}

interface Parts {
  settings: Settings;
  folder: string;
  db: PrismaClient;
  connection: Connection;
  log: Log;
  /** Queues the job that brings the index up to date. */
  catchUp(job: "index" | "passages"): Promise<void>;
}

const limited = (advice: string, starting = false): SearchStatus => ({ engine: "postgresql", starting, advice });

/** Finds, installs or reaches Meilisearch in the background, and keeps it running and its index whole. */
export function startSearchEngine({ settings, folder, db, connection, log, catchUp }: Parts): SearchEngine {
  const stopping = new AbortController();
  let status = limited("Meilisearch is starting.", true);
  let client: Meilisearch | undefined;
  let failingSince: number | undefined;
  const keeper = keepMeilisearch({
    folder,
    log,
    signal: stopping.signal,
    onInstalling: () => (status = limited("Meilisearch is being installed.", true)),
  });

  /** Gives whether the index of records is complete, or nothing if Meilisearch is not there. */
  async function reach(known: SearchIndex | null, place: Place): Promise<{ complete: boolean } | undefined> {
    try {
      const reached = await keeper.reach(place);
      const { complete } = await prepareIndexes(reached, known, db, connection);
      if (client?.config.host !== reached.config.host) client = reached;
      failingSince = undefined;
      status = complete
        ? { engine: "meilisearch", starting: false, advice: null }
        : limited("The search index is being rebuilt.", true);
      return { complete };
    } catch (error) {
      if (status.engine === "meilisearch")
        log.warn({ err: error }, "Meilisearch is not answering, so search is limited");
      // One that was there, or that we started, gets another round before commands are told not to wait for it.
      if (client || keeper.hasStartedOne()) failingSince ??= Date.now();
      const isExpected = failingSince !== undefined && Date.now() - failingSince < CHECK_INTERVAL_MS;
      client = undefined;
      status = limited(`Meilisearch is not there: ${messageOf(error)}`, isExpected);
      return undefined;
    }
  }

  async function look(): Promise<void> {
    if (stopping.signal.aborted) return;
    if (settings.meilisearch === "off")
      return void (status = limited("Meilisearch is switched off by RECTO_MEILISEARCH."));
    try {
      const index = await reach(await knownIndex(db), settings.meilisearch);
      if (!index) return;
      if (!index.complete || (await db.staleRecord.findFirst())) await catchUp("index");
      if (index.complete && (await db.staleText.findFirst())) await catchUp("passages");
    } catch (error) {
      // This says nothing of Meilisearch. Without a client, the index's jobs would end with their work undone.
      log.warn({ err: error }, "The database could not be asked about the search index");
    }
  }

  // One look at a time, or two might each start a server.
  let latest = look();
  const check = (): Promise<void> => (latest = latest.then(look));
  const rounds = repeat(CHECK_INTERVAL_MS, log, check);
  return {
    status: () => status,
    client: () => client,
    async ask(question) {
      if (!client || status.engine !== "meilisearch") return undefined;
      return question(client).catch(
        (error: unknown) => void log.warn({ err: error }, "Meilisearch did not answer a search"),
      );
    },
    check,
    async stop() {
      stopping.abort();
      await Promise.all([rounds.stop(), latest]);
      await keeper.stop();
    },
  };
}
