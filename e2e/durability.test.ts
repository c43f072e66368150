import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { holdings, importUnderFire } from "./testing/faults.ts";
import { eventually, newFolder, Recto } from "./testing/recto.ts";
import { filesOf, reports, saved } from "./testing/reports.ts";
import { startBucket, startMeilisearch, startPostgres } from "./testing/services.ts";
import { needing, useRecto, useService } from "./testing/suites.ts";

const started = (server: Recto, command?) => (onTestFinished(() => server.stop()), server.start(command));
const harvested = async (server) =>
  (await (await server.fetch("/oai?verb=ListIdentifiers&metadataPrefix=oai_dc")).text()).match(/<header.*?<\/header>/g);

needing(["meilisearch", "ps"], "the only copy", () => {
  const calm = useRecto();
  const archive = join(newFolder(), "backup.tar");
  let files, expected, headers, member;

  beforeAll(async () => {
    files = await filesOf(reports(16));
    await calm.collection("reports");
    await calm.import("reports", files);
    expected = await holdings(calm);
    expect(Object.values(expected).map((list) => list.length)).toEqual([16, 16, 16, 16]);
    member = await calm.person("MEMBER");
    await calm.edit(await calm.create("reports", { title: ["Withdrawn"] }), {}, "state: WITHDRAWN");
    headers = await harvested(calm);
    expect((await calm.run("backup", archive)).status).toBe(0);
  });

  test("an import that loses each of its processes ends as an undisturbed one", { timeout: 400_000 }, async () => {
    const server = await started(new Recto());
    await server.collection("reports");
    await importUnderFire(server, files, 4, 1);
    expect(await holdings(server)).toEqual(expected);

    const id = await server.create("reports", { title: ["Acknowledged"] });
    for (const { pid } of server.processes().toReversed()) process.kill(pid, "SIGKILL");
    await server.stop("SIGKILL");
    await server.start();
    expect(await server.ask(`{ record(id: "${id}") { title } }`)).toEqual({ title: "Acknowledged" });
  });

  test("a damaged archive, and a library that is not empty, are refused", async () => {
    const bytes = readFileSync(archive);
    const altered = Buffer.from(bytes).fill("x", bytes.indexOf("%PDF"), bytes.indexOf("%PDF") + 4);
    const target = new Recto({ RECTO_MEILISEARCH: "off" });
    for (const file of saved({ "cut.tar": bytes.subarray(0, bytes.length / 2), "altered.tar": altered })) {
      expect(await target.run("restore", file)).toMatchObject({ status: 1, err: expect.stringMatching(/damaged/) });
    }
    expect(readdirSync(target.data)).toEqual([]);
    expect((await target.run("restore", archive)).status).toBe(0);
    expect(await target.run("restore", archive)).toMatchObject({ status: 1, err: expect.stringMatching(/not empty/) });
  });

  needing(["initdb", "weed"], "on many machines", () => {
    const shared = useService(
      startBucket,
      useService(startMeilisearch, useService(startPostgres, { RECTO_PROCESSES: "1" })),
    );

    test("a backup moves there whole, and two servers and three workers share it", { timeout: 400_000 }, async () => {
      const [one, two, ...workers] = Array.from({ length: 5 }, () => new Recto(shared));
      expect(await one.run("restore", archive)).toMatchObject({ status: 0, err: "" });
      await Promise.all([started(one), started(two), ...workers.map((worker) => started(worker, "worker"))]);
      await one.settled();
      expect(await harvested(two)).toEqual(headers);
      expect(await two.ask("{ me { role } }", {}, member.token)).toEqual({ role: "MEMBER" });
      expect(await holdings(two)).toEqual(expected);

      await one.upload("reports", await filesOf(reports(20, { seed: 100 })));
      await workers[0].stop("SIGKILL");
      await two.settled({ limitMs: 200_000 });
      const now = await holdings(two);
      expect(Object.values(now).map((list) => list.length)).toEqual([36, 36, 36, 36]);
      expect(await holdings(one)).toEqual(now);
    });
  });

  test("verify names an altered original, and importing the file again mends it", async () => {
    expect((await calm.run("verify")).out).toMatch(/16 of 16 originals are whole. 0 entries/);
    const [name, bytes] = Object.entries(files)[0];
    const { sha256 } = (await calm.ask("{ documents(first: 50) { nodes { name sha256 } } }")).nodes.find(
      (node) => node.name === name,
    );
    const stored = readdirSync(calm.data, { recursive: true, encoding: "utf8" }).find(
      (path) => path.includes("originals") && path.endsWith(sha256),
    )!;
    writeFileSync(join(calm.data, stored), "rot");
    expect(await calm.run("verify")).toMatchObject({ status: 1, out: expect.stringContaining(name) });
    await calm.import("reports", { [name]: bytes });
    expect((await calm.run("verify")).status).toBe(0);
  });

  test("Ctrl-C ends every child process", async () => {
    const children = calm.processes();
    expect(children.length).toBeGreaterThan(2);
    await calm.stop();
    const isAlive = ({ pid }) => {
      try {
        return process.kill(pid, 0);
      } catch {
        return false;
      }
    };
    await eventually(async () => !children.some(isAlive));
  });
});

describe("an archive of the first format", () => {
  test("opens whole", async () => {
    const server = new Recto({ RECTO_MEILISEARCH: "off" });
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
