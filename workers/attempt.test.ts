import { expect, test, vi } from "vitest";
import { InputError } from "../extraction/input-error.ts";
import { attempt } from "./attempt.ts";

const library = { log: { warn() {} }, connection: { pool: { query: async () => {} } } };
const running = new AbortController().signal;
const jobOf = (documentId, output = null) => ({
  id: documentId,
  name: "read",
  data: { documentId },
  priority: 0,
  output,
});
const failingOn = (bad, error) => ({
  async work(_library, jobs) {
    if (jobs.some(({ documentId }) => documentId === bad)) throw error;
  },
  giveUp: vi.fn(),
});

test("a bad document fails alone, and its neighbours in the batch are done", async () => {
  const worker = failingOn("b", new Error("The process ended."));
  const jobs = ["a", "b", "c"].map((id) => jobOf(id));
  expect(await attempt(library, worker, jobs, running)).toEqual([
    { id: "a", status: "completed" },
    { id: "b", status: "failed", output: { failures: 1 } },
    { id: "c", status: "completed" },
  ]);
  expect(worker.giveUp).not.toHaveBeenCalled();
});

test("a fault of the file is reported at once", async () => {
  const error = new InputError("DAMAGED", "The file is damaged.");
  const worker = failingOn("a", error);
  expect(await attempt(library, worker, [jobOf("a")], running)).toEqual([{ id: "a", status: "completed" }]);
  expect(worker.giveUp).toHaveBeenCalledExactlyOnceWith(library, { documentId: "a" }, error);
});

test("a stop is no failure of the job's", async () => {
  const worker = failingOn("a", new Error("The pool is closed."));
  const results = await attempt(library, worker, [jobOf("a", { failures: 7 })], AbortSignal.abort());
  expect(results).toEqual([{ id: "a", status: "failed", output: { failures: 7 } }]);
  expect(worker.giveUp).not.toHaveBeenCalled();
});
