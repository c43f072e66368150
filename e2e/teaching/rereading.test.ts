import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { originalKey } from "../../server/storage/originals.ts";
import { missHeartbeats } from "../testing/databases.ts";
import { HostedRecto } from "../testing/hosted.ts";
import { OLD_DOUBT, restartAsOlder } from "../testing/made-up/older-reader.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { eventually, newFolder } from "../testing/recto.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { withEmptyDatabase } from "../testing/setup/empty-database.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

needing(["meilisearch", "mkfifo", "ps"], "a library that an older reader read", () => {
  const server = useRecto(useQuickDatabase());
  const START = "mutation($collection: String) { startRereading(collection: $collection) { id } }";
  let old, lastDocument;

  const records = async (of = server) =>
    (await of.ask("{ records { nodes { id title state confidence doubts fields { name values { text doubts } } } } }"))
      .nodes;
  const progress = (id) => server.ask(`{ rereading(id: "${id}") { total read failed done stopped } }`);
  async function undo(id, on = server) {
    await on.ask(`mutation { undo(id: "${id}") { id } }`);
    await on.settled();
  }

  /** Puts something else in the place of the original that a run reaches last. Gives the way to mend it. */
  function replaceLastOriginal(make: (file: string) => void): () => void {
    const file = server.path(join("files", originalKey(lastDocument)));
    const bytes = readFileSync(file);
    rmSync(file);
    make(file);
    return () => {
      rmSync(file, { force: true });
      writeFileSync(file, bytes);
    };
  }

  /** Starts a run that hangs in its second step, on a pipe that nobody writes to. */
  async function startHanging(): Promise<{ id: string; mend(): void }> {
    await server.moveToOwnProcess();
    const mend = replaceLastOriginal((file) => execFileSync("mkfifo", [file]));
    const [{ id }, second] = await Promise.all([server.ask(START), server.ask(START)]);
    expect(second, "a double click").toEqual({ id });
    await eventually(async () => (await progress(id)).read > 0);
    return { id, mend };
  }

  async function killAndStart(meanwhile: () => void): Promise<void> {
    for (const { pid } of server.processes()) process.kill(pid, "SIGKILL");
    await server.stop("SIGKILL");
    await missHeartbeats(server.environment);
    meanwhile();
    await server.start();
    await server.settled();
  }

  beforeAll(async () => {
    await server.collection("reports");
    await server.import("reports", await filesOf(reports(10, { pages: 2 })));
    await server.settled({ background: true });
    await restartAsOlder(server);
    await server.settled();
    old = await records();
    [lastDocument] = (await server.ask("{ documents(first: 1) { nodes { name sha256 } } }")).nodes;
  }, 400_000);

  restoreAfterEach(server);

  test("is left as it is by a start, lost layouts, a new index and a check, and its old doubts show", async () => {
    await server.stop();
    for (const rebuilt of ["files/derived", "search"]) rmSync(server.path(rebuilt), { recursive: true });
    await server.start();
    for (const { id } of (await server.ask("{ documents { nodes { id } } }")).nodes)
      expect((await server.fetch(`/files/${id}/pages/title`)).status).toBe(200);
    expect((await server.run("verify")).status).toBe(0);
    await server.settled({ background: true });
    expect(await records()).toEqual(old);
    expect(await server.ask("{ outdatedCount }")).toBe(10);
    expect(await server.ask('{ search(query: "misread") { total } }')).toEqual({ total: 10 });
    expect(old[0]).toMatchObject({
      doubts: [`The title: ${OLD_DOUBT}`],
      fields: [{ values: [{ doubts: [OLD_DOUBT] }] }, {}],
    });
  });

  test("is previewed at the command line", async () => {
    const [preview] = (await server.run("reread", "--preview", "--sample", "2", "--json")).lines();
    expect(preview).toMatchObject({ outdated: 10, sampled: 2, failures: [] });
    expect(preview.records[0].changes).toContainEqual({ field: "coverage", before: ["Misread coverage"], after: [] });
    expect((await server.run("reread", "--preview")).out).toMatch(/title: \["Misread .* becomes[^]*10 would change/);
    expect(await server.run("reread", "--sample", "2")).toMatchObject({
      status: 1,
      err: expect.stringContaining("--preview"),
    });
    expect(await server.run("reread", "--collection", "attic")).toMatchObject({
      status: 1,
      err: expect.stringContaining("attic"),
    });
    expect(await records()).toEqual(old);
  });

  test("is read again by one run at a time, which outlasts a kill", async () => {
    const { id, mend } = await startHanging();
    expect(await progress(id)).toMatchObject({ total: 10, read: 8, done: false });
    await expect(server.ask(START, { collection: "reports" })).rejects.toThrow(/^CONFLICT: Another re-reading/);
    await expect(undo(id)).rejects.toThrow(/still being applied/);
    await killAndStart(mend);
    expect(await progress(id)).toEqual({ total: 10, read: 10, failed: 0, done: true, stopped: false });
    expect(await server.ask(`{ changeSet(id: "${id}") { done count } }`)).toEqual({ done: true, count: 10 });
    expect(await server.ask('{ search(query: "misread") { total } }')).toEqual({ total: 0 });
    expect((await server.run("reread")).out).toContain("has read every document");
    await undo(id);
    expect(await records()).toEqual(old);
  });

  test("keeps what a stopped run had read, until that is undone", async () => {
    const { id, mend } = await startHanging();
    await server.ask(`mutation { stopRereading(id: "${id}") { id } }`);
    await killAndStart(mend);
    expect(await progress(id)).toMatchObject({ read: 8, done: true, stopped: true });
    expect(await server.ask("{ outdatedCount }")).toBe(2);
    await undo(id);
    expect(await records()).toEqual(old);
  });

  test("is read again at the command line, which names a lost original, and a backup can still undo it", async () => {
    const mend = replaceLastOriginal(() => {});
    const { status, lines } = await server.run("reread", "--collection", "reports", "--json");
    mend();
    const failures = [{ file: lastDocument.name, error: "There is no such file." }];
    expect([status, lines()]).toMatchObject([1, [{ total: 10, read: 9, changed: 9, failed: 1, failures }]]);

    const archive = join(newFolder(), "backup.tar");
    const copy = new HostedRecto({ RECTO_MEILISEARCH: "off" });
    withEmptyDatabase(copy.data, {});
    expect((await server.run("backup", archive)).status).toBe(0);
    expect((await copy.run("restore", archive)).status).toBe(0);
    onTestFinished(() => copy.stop());
    await copy.start();
    await undo(lines()[0].changeSet, copy);
    expect(await records(copy)).toEqual(old);
  });
});
