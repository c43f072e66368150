import { expect, test } from "vitest";
import { useLibrary } from "../e2e/testing/library.ts";
import { takeJobs } from "./take.ts";

const admin = useLibrary({});

test("a job is given up after eight failures of its own, however often it was cut off before", async () => {
  const { library } = admin;
  const { boss } = library.queue;
  // A queue of its own, which the library's workers leave alone.
  await boss.createQueue("trial", { retryLimit: 100, retryDelay: 0 });
  const id = (await boss.send("trial", {}))!;
  for (let restarts = 0; restarts < 10; restarts++) await boss.fetch("trial").then(() => boss.fail("trial", id));

  const seen: string[] = [];
  const worker = {
    name: "trial" as never,
    work: async () => Promise.reject(new Error(seen.push("tried") && "The process ended.")),
    giveUp: async () => void seen.push("given up"),
  };
  const run = {
    library: { ...library, log: library.log.child({}, { level: "silent" }) },
    signal: new AbortController().signal,
  };
  while (await takeJobs(worker, { ...run, lane: { batchSize: 1 } }));
  expect(seen).toEqual([...Array(8).fill("tried"), "given up"]);
});
