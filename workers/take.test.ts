import { expect, test, vi } from "vitest";
import { useLibrary } from "../e2e/testing/library.ts";
import { takeJobs } from "./take.ts";

const admin = useLibrary({});

test("an urgent job comes first in its batch, however the queue hands it over", async () => {
  const { library } = admin;
  const { boss } = library.queue;
  await boss.createQueue("order");
  for (const priority of [0, 1, 0]) await boss.send("order", {}, { priority });
  const fetch = boss.fetch.bind(boss);
  const handing = vi
    .spyOn(boss, "fetch")
    .mockImplementation(async (...asked) => (await fetch(...asked)).toSorted((a, b) => a.priority - b.priority));
  const work = vi.fn<() => Promise<void>>();
  await takeJobs({ name: "order", work }, { library, signal: new AbortController().signal, lane: { batchSize: 3 } });
  handing.mockRestore();
  expect(work.mock.calls[0][0]).toEqual([{ priority: 1 }, { priority: 0 }, { priority: 0 }]);
});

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
