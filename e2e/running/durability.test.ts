import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import pg from "pg";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { checkArchive } from "../../server/backup/restore.ts";
import { readSettings } from "../../server/settings.ts";
import { prepareDataFolder } from "../../server/storage/data-folder.ts";
import { openStorage } from "../../server/storage/open.ts";
import { originalKey } from "../../server/storage/originals.ts";
import { holdings, importUnderFire } from "../testing/faults.ts";
import { HostedRecto } from "../testing/hosted.ts";
import { filesOf, reports, saved } from "../testing/made-up/reports.ts";
import { eventually, FEW_PROCESSES, newFolder, Recto } from "../testing/recto.ts";
import { startBucket, startMeilisearch, startPostgres } from "../testing/services.ts";
import { withEmptyDatabase } from "../testing/setup/empty-database.ts";
import { needing, useRecto, useService } from "../testing/suites.ts";

function started(server: Recto, command?) {
  onTestFinished(() => server.stop());
  return server.start(command);
}
const harvested = async (server) =>
  (await (await server.fetch("/oai?verb=ListIdentifiers&metadataPrefix=oai_dc")).text()).match(/<header.*?<\/header>/g);

needing(["meilisearch", "ps"], "the only copy", () => {
  const calm = useRecto();
  const archive = join(newFolder(), "backup.tar");
  let files, expected, headers, member;

  beforeAll(async () => {
    files = await filesOf(reports(8, { pages: 2 }));
    await calm.collection("reports");
    await calm.import("reports", files);
    expected = await holdings(calm);
    expect(Object.values(expected).map((list) => list.length)).toEqual([8, 8, 8, 8]);
    member = await calm.person("MEMBER");
    await calm.edit(await calm.create("reports", { title: ["Withdrawn"] }), {}, "state: WITHDRAWN");
    headers = await harvested(calm);
    expect((await calm.run("backup", archive)).status).toBe(0);
  });

  test(
    "an import that loses each of its processes ends as an undisturbed one, and Ctrl-C ends them all",
    { timeout: 400_000 },
    async () => {
      const server = await started(new Recto({ RECTO_PROCESSES: FEW_PROCESSES }));
      await server.collection("reports");
      await importUnderFire(server, files, 4, 1);
      expect(await holdings(server)).toEqual(expected);

      const id = await server.create("reports", { title: ["Acknowledged"] });
      for (const { pid } of server.processes().toReversed()) process.kill(pid, "SIGKILL");
      await server.stop("SIGKILL");
      await server.start();
      expect(await server.ask(`{ record(id: "${id}") { title } }`)).toEqual({ title: "Acknowledged" });

      await server.import("reports", await filesOf(reports(1, { seed: 50 })));
      const children = server.processes();
      expect(children.length).toBeGreaterThan(2);
      await server.stop();
      const isAlive = ({ pid }) => {
        try {
          return process.kill(pid, 0);
        } catch {
          return false;
        }
      };
      await eventually(async () => !children.some(isAlive));
    },
  );

  test("a damaged archive, and a library that is not empty, are refused", async () => {
    const bytes = readFileSync(archive);
    const altered = Buffer.from(bytes).fill("x", bytes.indexOf("%PDF"), bytes.indexOf("%PDF") + 4);
    const target = new Recto({ RECTO_MEILISEARCH: "off" });
    for (const file of saved({ "cut.tar": bytes.subarray(0, bytes.length / 2), "altered.tar": altered })) {
      expect(await target.run("restore", file)).toMatchObject({ status: 1, err: expect.stringMatching(/damaged/) });
    }
    expect(readdirSync(target.data)).toEqual([]);
    withEmptyDatabase(target.data, {});
    expect((await target.run("restore", archive)).status).toBe(0);
    expect(await target.run("restore", archive)).toMatchObject({ status: 1, err: expect.stringMatching(/not empty/) });
  });

  needing(["initdb", "weed"], "on many machines", () => {
    const shared = useService(
      startBucket,
      useService(startMeilisearch, useService(startPostgres, { RECTO_PROCESSES: "1" })),
    );

    test("a backup moves there whole, and two servers and three workers share it", { timeout: 400_000 }, async () => {
      const [one, two, ...workers] = Array.from(
        { length: 5 },
        (_, at) => new Recto({ ...shared, PGAPPNAME: `${at - 2}` }),
      );
      expect(await one.run("restore", archive)).toMatchObject({ status: 0, err: "" });
      await Promise.all([started(one), started(two), ...workers.map((worker) => started(worker, "worker"))]);
      await one.settled();
      expect(await harvested(two)).toEqual(headers);
      expect(await two.ask("{ me { role } }", {}, member.token)).toEqual({ role: "MEMBER" });
      expect(await holdings(two)).toEqual(expected);

      // A locked table holds up each process that takes a job, so that the worker which is killed surely has one.
      const [blocker, watcher] = [0, 1].map(() => new pg.Client(shared.DATABASE_URL));
      await Promise.all([blocker.connect(), watcher.connect()]);
      await blocker.query('BEGIN; LOCK "ClassKey"');
      const heldUp = async () =>
        (await watcher.query("SELECT application_name::int AS at FROM pg_stat_activity WHERE wait_event_type = 'Lock'"))
          .rows;
      const more = reports(12, { seed: 100, pages: 1 });
      let doomed;
      for (let sent = 1; !doomed; sent++) {
        await one.upload("reports", await filesOf([more.pop()]));
        await eventually(async () => (await heldUp()).length >= sent);
        doomed = (await heldUp()).map(({ at }) => workers[at]).find(Boolean);
      }
      await doomed.stop("SIGKILL");
      await Promise.all([blocker.end(), watcher.end()]);
      await one.upload("reports", await filesOf(more));
      await two.settled({ limitMs: 200_000 });
      const now = await holdings(two);
      expect(Object.values(now).map((list) => list.length)).toEqual([20, 20, 20, 20]);
      expect(await holdings(one)).toEqual(now);

      const [{ id, sha256, name }] = (await one.ask("{ documents(first: 1) { nodes { id sha256 name } } }")).nodes;
      await (await one.fetch(`/files/${id}`)).arrayBuffer();
      const bucket = await openStorage(readSettings(shared), prepareDataFolder(newFolder()));
      await bucket.remove(originalKey({ sha256 }));
      expect((await one.ask("{ verifyOriginals { damaged { name } } }")).damaged, "despite its copy").toEqual([
        { name },
      ]);
    });
  });

  test("verify names an altered original, a backup saves all the others, and importing the file again mends it", async () => {
    expect((await calm.run("verify")).out).toMatch(/8 of 8 originals are whole. 0 entries/);
    const [name, bytes] = Object.entries(files)[0];
    const { sha256 } = (await calm.ask("{ documents(first: 50) { nodes { name sha256 } } }")).nodes.find(
      (node) => node.name === name,
    );
    const stored = readdirSync(calm.data, { recursive: true, encoding: "utf8" }).find(
      (path) => path.includes("originals") && path.endsWith(sha256),
    )!;
    writeFileSync(join(calm.data, stored), "rot");
    expect(await calm.run("verify")).toMatchObject({ status: 1, out: expect.stringContaining(name) });
    const partial = join(newFolder(), "partial.tar");
    expect(await calm.run("backup", partial)).toMatchObject({ status: 1, err: expect.stringContaining("lacks 1 of") });
    expect((await checkArchive(partial)).damaged).toEqual([sha256]);
    await calm.import("reports", { [name]: bytes });
    expect((await calm.run("verify")).status).toBe(0);
  });

  test("verify ends, with a whole index, when the index's folder was removed just before", async () => {
    await calm.settled();
    rmSync(calm.path("search"), { recursive: true });
    expect(await calm.run("verify")).toMatchObject({ status: 0, out: expect.stringContaining("were repaired") });
    expect(calm.output).toContain("The folder of the search index was removed");
    expect(await calm.ask("{ search { total limited } }")).toEqual({ total: 8, limited: false });
  });

  test("verify has text read again that could not be read the first time", async () => {
    await calm.settled({ background: true });
    const stored = readdirSync(calm.data, { recursive: true, encoding: "utf8" }).find((path) =>
      path.endsWith("text-1.json.gz"),
    );
    const whole = readFileSync(join(calm.data, stored));
    writeFileSync(join(calm.data, stored), gzipSync("[]"));
    await calm.ask("{ verifyOriginals { checked } }");
    await calm.settled({ background: true });
    expect(readFileSync(join(calm.data, stored))).toEqual(whole);
  });
});

describe("an archive of the first format", () => {
  test("opens whole", async () => {
    const server = new HostedRecto({ RECTO_MEILISEARCH: "off" });
    withEmptyDatabase(server.data, {});
    expect(await server.run("restore", "e2e/archives/format-1.tar")).toMatchObject({ status: 0, err: "" });
    await started(server);
    await server.settled();
    const { nodes } = await server.ask(
      '{ records(collection: "kept") { nodes { title class { taught } history { version } document { id } } } }',
    );
    const corrected = nodes.find(({ title }) => title === reports(1, { style: "bulletin" })[0].truth.title);
    expect(await server.ask('{ collection(slug: "kept") { recordCount } }')).toEqual({ recordCount: 6 });
    expect([nodes.length, corrected.class.taught, corrected.history.length > 1]).toEqual([6, true, true]);
    expect((await server.fetch(`/files/${corrected.document.id}/pages/1`)).status).toBe(200);
    expect((await harvested(server)).filter((header) => header.includes("deleted"))).toHaveLength(1);
    expect((await server.ask('{ ontology(name: "kept-ads") { version } }')).version).toBe(1);
    expect((await server.signIn("admin@example.org")).status).toBe(200);
  });
});
