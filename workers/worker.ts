import type { Library } from "../server/library/library.ts";
import type { JobName, Jobs } from "../server/queue/jobs.ts";

export interface Run {
  library: Library;
  /** Fires when the process is stopping. The job will then run again from its start. */
  signal: AbortSignal;
  /** The highest of the batch, for the jobs that follow from it. */
  priority: number;
}

/** Does one kind of job. It may be given the same job twice. */
export interface Worker<Name extends JobName> {
  name: Name;
  /** How many jobs it takes at a time: 1 unless told. */
  batch?: number;
  /** Whether it keeps a process of the pool busy, and so runs once for each. */
  parallel?: boolean;
  work(jobs: Jobs[Name][], run: Run): Promise<void>;
  /** Tells the user of a job that cannot be done. Without it, a job is tried until it succeeds. */
  giveUp?(job: Jobs[Name], error: unknown, library: Library): Promise<void>;
}
