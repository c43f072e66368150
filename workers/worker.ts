import type { Library } from "../server/library/core/library.ts";
import type { Job, JobName, Jobs } from "../server/queue/jobs.ts";

export interface Run {
  library: Library;
  /** Fires when the process is stopping. The job will then run again from its start. */
  signal: AbortSignal;
}

/** Does one kind of job. It may be given the same job twice. */
export interface Worker<Name extends JobName> {
  name: Name;
  /** How many jobs it takes at a time: 1 unless told. */
  batch?: number;
  /** Whether it keeps a process of the pool busy, and so runs once for each. */
  parallel?: boolean;
  /** Whether it has a lane besides for urgent jobs, which so never wait for a batch of others. */
  urgentLane?: boolean;
  /** Whether a run costs much however little there is to do, so that it had better rest while others work. */
  givesWay?: boolean;
  /** Whether it mostly waits for the database, and so leaves a core for those that give way. */
  leavesRoom?: boolean;
  work(jobs: Job<Name>[], run: Run): Promise<void>;
  /** Tells the user of a job that cannot be done. Without it, a job is tried until it succeeds. */
  giveUp?(job: Jobs[Name], error: unknown, library: Library): Promise<void>;
}
