import { pMapIterable } from "p-map";
import { messageOf } from "../../extraction/input-error.ts";

interface Job<Result> {
  json: boolean | undefined;
  concurrency: number;
  run(file: string): Promise<Result>;
  /** The result as a person reads it. */
  describe(result: Result, file: string): string;
}

/** Prints one result for each input, in order. An input that fails is reported, and the rest go on. */
export async function printEach<Result extends object>(files: string[], job: Job<Result>): Promise<void> {
  const attempt = (file: string): Promise<{ file: string; result: Result } | { file: string; error: string }> =>
    job.run(file).then(
      (result) => ({ file, result }),
      (error: unknown) => ({ file, error: messageOf(error) }),
    );
  // No back pressure: a slow file must not keep the other processes idle.
  for await (const outcome of pMapIterable(files, attempt, { concurrency: job.concurrency, backpressure: Infinity })) {
    if ("error" in outcome) {
      process.exitCode = 1;
      if (job.json) console.log(JSON.stringify(outcome));
      else console.error(`${outcome.file}: ${outcome.error}`);
    } else {
      const { file, result } = outcome;
      console.log(job.json ? JSON.stringify({ file, ...result }) : job.describe(result, file));
    }
  }
}
