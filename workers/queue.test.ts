import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { eventually, newFolder } from "../e2e/testing/recto.ts";
import { withMigratedDatabase } from "../e2e/testing/setup/empty-database.ts";
import { connect } from "../server/database/connect.ts";
import { createLog } from "../server/log.ts";
import { openQueue } from "../server/queue/queue.ts";
import { retryAtOnce } from "../server/queue/sql.ts";
import { prepareDataFolder } from "../server/storage/data-folder.ts";
import { attempt } from "./attempt.ts";

const log = createLog("silent");
let connection;

beforeAll(async () => {
  const folder = prepareDataFolder(withMigratedDatabase(newFolder(), {}));
  connection = await connect({ url: undefined, folder: folder.database }, log);
});
afterAll(() => connection.close());

async function withQueue(use) {
  const queue = await openQueue(connection, log);
  try {
    await use(queue);
  } finally {
    await queue.stopWork();
    await queue.close();
  }
}

test("an urgent job comes first in its batch", () =>
  withQueue(async (queue) => {
    const jobs = [0, 1, 0].map((priority) => ({ name: "classify", data: { priority } }));
    await queue.restore(connection.pool, jobs);
    let priorities;
    await queue.work("classify", { batchSize: 3 }, async (batch) => {
      priorities = batch.map(({ priority }) => priority);
      return batch.map(({ id }) => ({ id, status: "completed" }));
    });
    expect(await eventually(async () => priorities)).toEqual([1, 0, 0]);
  }));

test("a job is given up after eight failures of its own, however often it was cut off before", async () => {
  await withQueue(async (queue) => {
    await queue.restore(connection.pool, [{ name: "cover", data: { documentId: "a" } }]);
    await connection.pool.query(
      "UPDATE pgboss.job SET state = 'active', started_on = now(), retry_count = 10 WHERE name = 'cover'",
    );
  });
  const worker = { work: vi.fn().mockRejectedValue(new Error("The process ended.")), giveUp: vi.fn() };
  await withQueue(async (queue) => {
    await queue.work("cover", {}, (jobs) => attempt({ log, connection }, worker, jobs, new AbortController().signal));
    await eventually(async () => {
      await retryAtOnce(connection.pool);
      await queue.poll();
      return !(await queue.unfinished()).cover;
    });
  });
  expect(worker.work).toHaveBeenCalledTimes(8);
  expect(worker.giveUp).toHaveBeenCalledOnce();
});

test("queues that an older release made get today's options", async () => {
  await withQueue(() => connection.pool.query("UPDATE pgboss.queue SET deletion_seconds = 3600"));
  await withQueue(async () => {
    const { rows } = await connection.pool.query("SELECT deletion_seconds FROM pgboss.queue WHERE name = 'read'");
    expect(rows).toEqual([{ deletion_seconds: 1 }]);
  });
});
