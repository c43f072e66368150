import type { Meilisearch } from "meilisearch";
import { messageOf } from "../../../../extraction/input-error.ts";
import type { Connection } from "../../../database/connect.ts";
import type { PrismaClient, SearchIndex } from "../../../generated/prisma/client.ts";
import type { Log } from "../../../log.ts";
import { Keeper, type EngineLocation } from "../../../meilisearch/keeper.ts";
import { SilenceError, unlessSilent } from "../../../meilisearch/silence.ts";
import { isRefusal, unlessAborted } from "../../../meilisearch/tasks.ts";
import { repeat } from "../../../repeat.ts";
import type { Settings } from "../../../settings.ts";
import { knownIndex, prepareIndexes } from "../index/prepare.ts";
import { Progress, STALL_MINUTES } from "./progress.ts";

const CHECK_INTERVAL_MS = 2000;
/** How long commands wait for a Meilisearch that has fallen silent. The machine may just be overloaded. */
const SILENCE_GRACE_MS = 5000;

export type IndexJob = "index" | "passages";

export interface SearchStatus {
  /** `postgresql` is the limited search that stands in. */
  engine: "meilisearch" | "postgresql";
  /** Whether Meilisearch is expected to take over by itself shortly. */
  starting: boolean;
  /** Why search is limited or its index is held up, and what an admin can do about it. */
  advice: string | null;
}

export interface SearchEngine {
  status(): SearchStatus;
  /** There while Meilisearch answers, even if the index is still being filled. */
  client(): Meilisearch | undefined;
  /** For searching. Gives nothing if search is limited or Meilisearch fails to answer: the database answers then. */
  ask<Answer>(question: (client: Meilisearch) => Promise<Answer>): Promise<Answer | undefined>;
  /**
   * For a step of a job that writes to the index. A failure is thrown, and shows in the status if it lasts. While
   * Meilisearch is away this gives nothing: the changes wait, and its return queues the job.
   */
  write<Result>(
    job: IndexJob,
    signal: AbortSignal,
    step: (client: Meilisearch) => Promise<Result>,
  ): Promise<Result | undefined>;
  /** Looks at Meilisearch and the index now, without waiting for the next round. */
  check(): Promise<void>;
  stop(): Promise<void>;
}

interface EngineParts {
  settings: Settings;
  folder: string;
  db: PrismaClient;
  connection: Connection;
  log: Log;
  /** Queues the job that brings the index up to date. */
  catchUp(job: IndexJob): Promise<void>;
}

const limited = (advice: string, starting = false): SearchStatus => ({ engine: "postgresql", starting, advice });

const WHOLE: SearchStatus = { engine: "meilisearch", starting: false, advice: null };
const REBUILDING = limited("The search index is being rebuilt.", true);
const OLDEST = { orderBy: { id: "asc" }, select: { id: true } } as const;

/** What the last look found, unless the index has stopped following the library. */
function statusOf(found: SearchStatus, { index, passages }: Record<IndexJob, Progress>): SearchStatus {
  const isAway = found.engine !== "meilisearch" && !found.starting;
  if (isAway) return found;
  // An index that stays behind would go on missing new records, and counting those that were closed.
  if (index.lastingFailure)
    return limited(`The search index cannot be updated. Recto keeps trying. The cause: ${index.lastingFailure}`);
  if (index.isStalled) {
    const advice = `The search index has taken no change for over ${STALL_MINUTES} minutes. Look at Recto's log, and at Meilisearch's disk and memory.`;
    return { engine: found.engine, starting: false, advice };
  }
  if (passages.lastingFailure && found.engine === "meilisearch")
    return {
      ...found,
      advice: `New full text cannot be indexed. Recto keeps trying. The cause: ${passages.lastingFailure}`,
    };
  return found;
}

/** Finds, installs or reaches Meilisearch in the background, and keeps it running and its index whole. */
export function startSearchEngine({ settings, folder, db, connection, log, catchUp }: EngineParts): SearchEngine {
  const stopping = new AbortController();
  const progress = { index: new Progress(), passages: new Progress() };
  let found = limited("Meilisearch is starting.", true);
  let client: Meilisearch | undefined;
  let failingSince: number | undefined;
  /** For the next look to mend. */
  let failure: unknown;
  const keeper = new Keeper({
    folder,
    log,
    signal: stopping.signal,
    onInstalling() {
      found = limited("Meilisearch is being installed.", true);
    },
    onDiscarding() {
      found = REBUILDING;
      client = undefined;
      forgetTrouble();
    },
  });
  const status = (): SearchStatus => statusOf(found, progress);

  function forgetTrouble(): void {
    progress.index.reset();
    progress.passages.reset();
  }

  function lose(error: unknown): void {
    if (found.engine === "meilisearch") log.warn({ err: error }, "Meilisearch is not answering, so search is limited");
    // One that was there, or that we started, gets another round before commands are told not to wait for it.
    if (client || keeper.hasStartedOne) failingSince ??= performance.now();
    const graceMs = error instanceof SilenceError ? SILENCE_GRACE_MS : CHECK_INTERVAL_MS;
    const isExpected = failingSince !== undefined && performance.now() - failingSince < graceMs;
    client = undefined;
    const state = isRefusal(error) ? "cannot be used" : "is not there";
    found = limited(`Meilisearch ${state}: ${messageOf(error)}`, isExpected);
    // Its absence explains all, and it starts with a clean slate when it returns.
    if (!isExpected) forgetTrouble();
  }

  /** Gives whether the index of records is complete, or nothing if Meilisearch is not there. */
  async function reach(
    known: SearchIndex | null,
    location: EngineLocation,
  ): Promise<{ complete: boolean } | undefined> {
    try {
      const toMend = failure;
      failure = undefined;
      await keeper.mend(toMend, location);
      const reached = await keeper.reach(location);
      const { complete } = await unlessAborted(prepareIndexes(reached, known, db, connection), stopping.signal);
      if (client?.config.host !== reached.config.host) client = reached;
      failingSince = undefined;
      found = complete ? WHOLE : REBUILDING;
      return { complete };
    } catch (error) {
      if (stopping.signal.aborted) return undefined;
      failure = error;
      lose(error);
      return undefined;
    }
  }

  async function queue(job: IndexJob): Promise<void> {
    if (!progress[job].hasJustFailed) await catchUp(job);
  }

  async function look(): Promise<void> {
    if (stopping.signal.aborted) return;
    if (settings.meilisearch === "off") {
      found = limited("Meilisearch is switched off by RECTO_MEILISEARCH.");
      return;
    }
    try {
      const index = await reach(await knownIndex(db), settings.meilisearch);
      if (!index) return;
      const record = await db.staleRecord.findFirst(OLDEST);
      const text = await db.staleText.findFirst(OLDEST);
      progress.index.see(record?.id);
      progress.passages.see(text?.id);
      if (!index.complete || record) await queue("index");
      if (index.complete && text) await queue("passages");
    } catch (error) {
      // This says nothing of Meilisearch. Without a client, the index's jobs would end with their work undone.
      log.warn({ err: error }, "The database could not be asked about the search index");
    }
  }

  // One look at a time, or two might each start a server.
  let latest = look();
  function check(): Promise<void> {
    latest = latest.then(look);
    return latest;
  }
  const rounds = repeat(CHECK_INTERVAL_MS, log, check);

  async function ask<Answer>(question: (client: Meilisearch) => Promise<Answer>): Promise<Answer | undefined> {
    const asked = client;
    if (!asked || status().engine !== "meilisearch") return undefined;
    try {
      return await unlessSilent(asked, question(asked));
    } catch (error) {
      if (error instanceof SilenceError && client === asked) lose(error);
      else log.warn({ err: error }, "Meilisearch did not answer a search");
      return undefined;
    }
  }

  async function write<Result>(
    job: IndexJob,
    signal: AbortSignal,
    step: (client: Meilisearch) => Promise<Result>,
  ): Promise<Result | undefined> {
    for (let used = client; used; used = client) {
      signal.throwIfAborted();
      try {
        const result = await step(used);
        progress[job].reset();
        return result;
      } catch (error) {
        signal.throwIfAborted();
        progress[job].fail(error);
        if (progress[job].lastingFailure) failure = error;
        await unlessAborted(check(), signal);
        if (client === used) throw error;
      }
    }
    return undefined;
  }

  return {
    status,
    client: () => client,
    ask,
    write,
    check,
    async stop() {
      stopping.abort();
      await Promise.all([rounds.stop(), latest]);
      await keeper.stop();
    },
  };
}
