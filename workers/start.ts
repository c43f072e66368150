import { setMaxListeners } from "node:events";
import { startDuePurges } from "../server/library/collections/purge.ts";
import { sweepStorage } from "../server/library/collections/sweep.ts";
import type { Library } from "../server/library/core/library.ts";
import { startDueHarvests } from "../server/library/exchange/harvesting/schedule.ts";
import { liftEmbargoes } from "../server/library/files/embargoes.ts";
import { startDuePackages } from "../server/library/intake/catalogues/step.ts";
import { startDueMail } from "../server/library/mail/deliver.ts";
import { refreshWords } from "../server/library/search/database/refresh.ts";
import { type JobName, JOB_NAMES, URGENT } from "../server/queue/jobs.ts";
import type { Loop } from "../server/queue/queue.ts";
import { repeat } from "../server/repeat.ts";
import { attempt } from "./attempt.ts";
import { WORKERS } from "./jobs.ts";
import { Pacing } from "./pacing.ts";
import type { Worker } from "./worker.ts";

/** Jobs that this process queues wake it at once. Polling finds other machines' jobs, and retries. */
const POLL_MS = 1000;
const SCHEDULE_MS = 60_000;
const MAIL_MS = 3000;
const REFRESH_MS = 3000;

function loopsOf<Name extends JobName>(
  { batchSize = 1, parallel, urgentLoop }: Worker<Name>,
  processes: number,
): Loop[] {
  const loops = Array.from({ length: parallel ? processes : 1 }, () => ({ batchSize }));
  if (!urgentLoop) return loops;
  // Either kind of job can keep that many processes busy and no more, which leaves the pool's spare one for short tasks.
  return [{ batchSize: 1, minPriority: URGENT }, { batchSize, maxPriority: URGENT - 1 }, ...loops.slice(1)];
}

/** Runs the library's jobs and its periodic chores, until it is stopped. */
export async function startWorkers(library: Library): Promise<{ stop(): Promise<void> }> {
  const { queue, log, settings } = library;
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const pacing = new Pacing(stopping.signal);

  async function start<Name extends JobName>(name: Name): Promise<void> {
    const worker: Worker<Name> = WORKERS[name];
    for (const loop of loopsOf(worker, settings.processes))
      await queue.work(name, loop, (jobs) =>
        pacing.inTurn(name, () => attempt(library, worker, jobs, stopping.signal)),
      );
  }
  for (const name of JOB_NAMES) await start(name);

  const chores = [
    repeat(POLL_MS, log, () => queue.poll()),
    repeat(SCHEDULE_MS, log, () => startDueHarvests(library)),
    repeat(SCHEDULE_MS, log, () => startDuePackages(library)),
    repeat(SCHEDULE_MS, log, () => startDuePurges(library)),
    repeat(SCHEDULE_MS, log, () => sweepStorage(library)),
    // At once too, for the embargoes that ended while the server was down.
    repeat(SCHEDULE_MS, log, () => liftEmbargoes(library), { firstPauseMs: 0 }),
    repeat(REFRESH_MS, log, () => refreshWords(library)),
    repeat(MAIL_MS, log, () => startDueMail(library)),
  ];
  return {
    async stop() {
      stopping.abort();
      // The pools' processes end too, so that no long reading holds this up. Their jobs go back to the queue.
      await Promise.all([
        queue.stopWork(),
        library.pool.close(),
        library.backlogPool.close(),
        library.fetcher.close(),
        ...chores.map((chore) => chore.stop()),
      ]);
    },
  };
}
