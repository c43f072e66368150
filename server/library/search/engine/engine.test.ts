import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import { type Process, processesFrom } from "../../../../e2e/testing/processes.ts";
import { eventually } from "../../../../e2e/testing/recto.ts";
import { startMeilisearch } from "../../../../e2e/testing/services.ts";
import { needing, useService } from "../../../../e2e/testing/suites.ts";
import { waitForLock } from "../../../storage/lock.ts";
import { createCollection } from "../../collections/collections.ts";
import { getStatus } from "../../health/status.ts";
import { createRecord } from "../../records/create.ts";
import { search as find } from "../search.ts";
import type { SearchEngine } from "./engine.ts";

// Commands stop waiting for the index once search is limited and not starting, so that must mean a real outage.

const WHOLE = { engine: "meilisearch", starting: false, advice: null };

const untilWhole = (search: SearchEngine): Promise<boolean> =>
  eventually(async () => search.status().engine === "meilisearch");

const PRIVATE = "meilisearch --no-analytics";

const processOf = (part: string): Process => processesFrom(process.pid).find(({ command }) => command.includes(part))!;

function kill(part: string, signal = "SIGKILL"): Process {
  const victim = processOf(part);
  process.kill(victim.pid, signal);
  return victim;
}

const realNow = performance.now.bind(performance);
let skippedMs = 0;
afterAll(() => void vi.restoreAllMocks());

/** The clock never goes back, so the skip outlasts its test. */
function skipMinutes(minutes: number): void {
  skippedMs += minutes * 60_000;
  vi.spyOn(performance, "now").mockImplementation(() => realNow() + skippedMs);
}

needing(["meilisearch"], "a library's own Meilisearch", () => {
  const caller = useLibrary({ RECTO_MEILISEARCH: "auto" });
  let folder;

  const add = (title) => createRecord(caller, "plants", [{ name: "title", values: [{ text: title }] }]);
  async function searched(query) {
    const { total, limited } = await find(caller, { query, offset: 0, limit: 9 });
    return { total, limited };
  }
  async function untilIndexed(query) {
    await eventually(async () => {
      const { total, limited } = await searched(query);
      return total === 1 && !limited && !(await caller.library.db.staleRecord.count());
    });
    await caller.library.search.check();
    expect(caller.library.search.status()).toEqual(WHOLE);
  }

  beforeAll(async () => {
    await createCollection(caller, { name: "Plants" });
    await add("Mosses");
    await untilIndexed("mosses");
    folder = join(caller.library.scratch, "..", "search");
  });

  test("is not given up while the database is away", async () => {
    const { search, db } = caller.library;
    await untilWhole(search);
    const client = search.client();
    const database = kill("embedded/child").command.split(" ").at(-2);
    // The database cannot start again while its lock is held.
    const lock = await waitForLock(`${database}.lock`);
    await search.check().finally(lock.release);
    const [status, kept] = [search.status(), search.client()];
    await eventually(() => db.identity.findFirst().catch(() => undefined));
    expect(status).toEqual(WHOLE);
    expect(kept).toBe(client);
  });

  test("is expected back when it dies in the middle of a look", async () => {
    const { search } = caller.library;
    await untilWhole(search);
    const fetchNow = globalThis.fetch;
    globalThis.fetch = (...request) => {
      globalThis.fetch = fetchNow;
      kill(PRIVATE);
      return fetchNow(...request);
    };
    const seen = await eventually(async () => search.status().engine === "postgresql" && search.status());
    expect(seen).toMatchObject({ starting: true });
    await untilWhole(search);
  });

  test("is passed over while it is suspended, and used again when it goes on", async () => {
    const { search } = caller.library;
    await untilIndexed("mosses");
    const { pid } = kill(PRIVATE, "SIGSTOP");
    try {
      expect(await searched("mosses")).toEqual({ total: 1, limited: true });
      expect(search.status().advice).toBe("Meilisearch is not there: it does not answer.");
      const question = vi.fn(async () => "asked");
      await search.ask(question);
      expect(question).not.toHaveBeenCalled();
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await untilIndexed("mosses");
    expect(processOf(PRIVATE).pid).toBe(pid);
  });

  test("is started again when it stays suspended", async () => {
    const { search } = caller.library;
    await untilIndexed("mosses");
    const { pid } = kill(PRIVATE, "SIGSTOP");
    await search.check();
    skipMinutes(3);
    await untilIndexed("mosses");
    expect(processOf(PRIVATE).pid).not.toBe(pid);
  });

  test("is waited for when only the answer is slow", async () => {
    const { search } = caller.library;
    await untilIndexed("mosses");
    expect(await search.ask(() => sleep(2500, "late"))).toBe("late");
    expect(search.status()).toEqual(WHOLE);
  });

  test("says why it keeps refusing changes, and catches up when the cause is gone", async () => {
    const { search } = caller.library;
    await untilIndexed("mosses");
    const { pid } = processOf(PRIVATE);
    // Read-only would not hold back root. A file in the place of this folder stops everyone.
    const updates = join(folder, "data.ms", "update_files");
    renameSync(updates, `${updates}.aside`);
    writeFileSync(updates, "");
    try {
      await add("Ferns");
      await eventually(async () => search.status().advice);
      expect(search.status()).toEqual({
        engine: "postgresql",
        starting: false,
        advice: expect.stringMatching(/cannot be updated.*Not a directory/),
      });
      expect(await searched("ferns")).toEqual({ total: 1, limited: true });
      await eventually(async () => (await getStatus(caller).pending()) === 0);
    } finally {
      rmSync(updates);
      renameSync(`${updates}.aside`, updates);
    }
    await untilIndexed("ferns");
    expect(processOf(PRIVATE).pid).toBe(pid);
  });

  test("says that a task is stuck, and gets past it", async () => {
    const { search } = caller.library;
    await untilIndexed("mosses");
    // A snapshot copies this file, and waits for ever at a pipe that nobody writes to.
    const version = join(folder, "data.ms", "VERSION");
    const client = search.client();
    let stuck;
    // No look may take the pipe for a replaced folder, so it stands there only while this process does nothing else.
    renameSync(version, `${version}.aside`);
    try {
      execFileSync("mkfifo", [version]);
      const script = `
        const { host, apiKey } = JSON.parse(process.argv[1]);
        const headers = { authorization: "Bearer " + apiKey };
        const ask = async (path, method) => (await fetch(host + path, { method, headers })).json();
        const { taskUid } = await ask("/snapshots", "POST");
        while ((await ask("/tasks/" + taskUid)).status === "enqueued");
        setTimeout(() => console.log(taskUid), 500);`;
      stuck = Number(
        execFileSync(process.execPath, ["--input-type=module", "-e", script, JSON.stringify(client.config)]),
      );
    } finally {
      renameSync(`${version}.aside`, version);
    }
    await add("Lichens");
    await search.check();
    expect(search.status()).toEqual(WHOLE);
    skipMinutes(6);
    await search.check();
    expect(search.status()).toEqual({
      engine: "meilisearch",
      starting: false,
      advice: expect.stringContaining("has taken no change for over 5 minutes"),
    });

    const wait = (used) => used.tasks.waitForTask(stuck, { timeout: used === client ? 100 : 30_000 });
    expect(await search.write("index", new AbortController().signal, wait)).toMatchObject({ status: "canceled" });
    await untilIndexed("lichens");
  });

  const DAMAGES = {
    "its folder is removed": () => rmSync(folder, { recursive: true }),
    "a folder inside is removed": () => rmSync(join(folder, "data.ms", "update_files"), { recursive: true }),
    "it cannot open an index": () =>
      spoil(readdirSync(join(folder, "data.ms", "indexes")).map((id) => `indexes/${id}`)),
    "it cannot start on its files": () => spoil(["tasks"]),
  };
  function spoil(stores) {
    kill(PRIVATE);
    for (const store of stores) writeFileSync(join(folder, "data.ms", store, "data.mdb"), "spoilt".repeat(4000));
  }

  test.each(Object.keys(DAMAGES))("is rebuilt when %s", async (name) => {
    await untilIndexed("mosses");
    skipMinutes(61);
    await caller.library.search.check();
    const before = await caller.library.db.searchIndex.findFirst();
    DAMAGES[name]();
    const title = ["Hornworts", "Clubrushes", "Quillworts", "Sedges"][Object.keys(DAMAGES).indexOf(name)];
    await add(title);
    await untilIndexed(title);
    await untilIndexed("mosses");
    expect((await caller.library.db.searchIndex.findFirst()).stamp).not.toBe(before.stamp);
  });
});

needing(["meilisearch"], "a Meilisearch elsewhere", () => {
  const caller = useLibrary(useService(startMeilisearch, { RECTO_MEILISEARCH: "auto" }));

  test("is no longer waited for when it stays away", async () => {
    const { search } = caller.library;
    await untilWhole(search);
    kill("meilisearch --http-addr");
    await eventually(async () => search.status().engine === "postgresql" && !search.status().starting);
    expect(search.status().advice).toMatch(/^Meilisearch is not there/);
  });
});
