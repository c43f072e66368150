import type { NonEmpty } from "../common/non-empty.ts";
import type { Library } from "../server/library/core/library.ts";
import type { Job, JobName, Jobs } from "../server/queue/jobs.ts";

/** Does one kind of job. It may be given the same job twice. */
export interface Worker<Name extends JobName> {
  /** How many jobs it takes at a time: 1 unless told. */
  batchSize?: number;
  /** Whether it keeps a process of the pool busy, and so has a loop for each. Other workers have one loop. */
  parallel?: boolean;
  /** Whether it has a loop besides for urgent jobs, which so never wait for a scan that somebody else sent. */
  urgentLoop?: boolean;
  /** `signal` fires when the process is stopping. The job will then run again from its start. */
  work(library: Library, jobs: NonEmpty<Job<Name>>, signal: AbortSignal): Promise<void>;
  /** Tells the user of a job that cannot be done. Without it, a job is tried until it succeeds. */
  giveUp?(library: Library, job: Jobs[Name], error: unknown): Promise<void>;
}
