import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { sampleListings } from "../../samples/listings.ts";
import { sampleReports } from "../../samples/reports.ts";
import { HostedRecto } from "../testing/hosted.ts";
import { filesOf, reports, saved } from "../testing/made-up/reports.ts";
import { CLEAN_ENVIRONMENT, FEW_PROCESSES, newFolder, recto } from "../testing/recto.ts";
import { startSite } from "../testing/services.ts";
import { withMigratedDatabase } from "../testing/setup/empty-database.ts";
import "../testing/suites.ts";

const environment = { RECTO_CACHE: newFolder(), RECTO_MEILISEARCH: "off", RECTO_PROCESSES: FEW_PROCESSES };
const run = (...args) => recto(args, environment);

describe("without a library", () => {
  test("extract prints a line for each input, in order, and goes on past a bad one", async () => {
    const made = reports(3, { style: "survey" });
    const [bad, ...good] = saved({ "bad.pdf": "", ...(await filesOf(made)) });
    const { status, lines } = await run("extract", "--json", good[0], bad, ...good.slice(1));
    const [first, ...rest] = made.map(({ truth }, at) => ({ file: good[at], ...truth }));
    // A side field that is not likely enough is only offered.
    const guesses = lines().map((line) => ({ ...line, ...line.offered }));
    expect(guesses).toMatchObject([first, { file: bad, error: expect.stringMatching(/empty/) }, ...rest]);
    expect(status).toBe(1);
  });

  test("classify finds the cover styles of the samples", async () => {
    const made = sampleReports();
    const classes = (await run("classify", "--json", ...saved(await filesOf(made)))).lines().map((line) => line.class);
    expect(classes).not.toContain(null);
    expect([new Set(classes).size, new Set(classes.map((id, at) => id + made[at].style)).size]).toEqual([5, 5]);
  });

  test("learn writes a template that reads the rest, and names a value that is not on the page", async () => {
    const made = reports(7, { style: "bulletin" });
    const files = saved(await filesOf(made));
    const examples = made
      .slice(0, 3)
      .map(({ truth }, at) => ({ file: files[at], ...truth, ...(at === 2 && { identifiers: ["NOWHERE-77"] }) }));
    const learned = await run(
      "learn",
      ...saved({ "examples.jsonl": examples.map((line) => JSON.stringify(line)).join("\r\n") }),
    );
    expect(learned.err).toMatch(new RegExp(`${made[2].name}.*identifier|identifier.*${made[2].name}`));
    expect(learned.out).not.toContain(made[0].truth.title);
    const read = await run("extract", "--json", "--template", ...saved({ "t.xml": learned.out }), ...files.slice(3));
    expect(read.lines()).toMatchObject(made.slice(3).map(({ truth }) => ({ ...truth, accepted: true })));
  });

  test("learn takes from uncorrected files what stands on every cover, and names one that it cannot read", async () => {
    const made = reports(4, { style: "bulletin" });
    const [first, ...others] = saved({ ...(await filesOf(made)), "empty.pdf": "" });
    const [examples] = saved({ "examples.jsonl": JSON.stringify({ file: first, ...made[0].truth }) });
    expect((await run("learn", examples)).out).not.toContain("<fixed>");
    expect(await run("learn", examples, first, ...others)).toMatchObject({
      status: 1,
      out: expect.stringContaining("<fixed>"),
      err: expect.stringContaining("empty.pdf"),
    });
  });

  test("records chooses the ontology that fits", async () => {
    const pages = saved(Object.fromEntries(sampleListings().map(({ name, html }) => [name, html])));
    expect(
      (await run("records", "--json", ...pages))
        .lines()
        .map(({ ontology }) => ontology)
        .sort(),
    ).toEqual(["car-ads", "publications"]);
  });
});

describe("with a library", () => {
  test("import makes the library and the collection, and accounts for every file", { timeout: 300_000 }, async () => {
    const [folder, data] = [newFolder(), newFolder()];
    const made = reports(2);
    saved({ ...(await filesOf(made)), "empty.pdf": "", "notes.dat": "" }, folder);
    const imported = await run("import", folder, "--collection", "reports", "--approve", "--data", data);
    expect(imported).toMatchObject({ status: 1, out: "3 files: 2 approved, 0 duplicate, 1 failed. Passed over: 1.\n" });
    expect((await run("status", "--json", "--data", data)).lines()).toMatchObject([
      { records: 2, failed: 1, pending: 0 },
    ]);
    expect((await run("user", "admin@example.org", "--data", data)).out).toMatch(/\/setup\?token=/);

    // From here on, the commands find a server running.
    const server = await new HostedRecto({ RECTO_MEILISEARCH: "off" }, data).start();
    onTestFinished(() => server.stop());
    expect((await run("search", made[1].truth.title, "--json", "--data", data)).lines()).toMatchObject([
      { title: made[1].truth.title },
    ]);
    const again = [made[1].name, "empty.pdf", made[0].name];
    expect(
      (
        await run(
          "import",
          ...again.map((name) => join(folder, name)),
          "--collection",
          "reports",
          "--json",
          "--data",
          data,
        )
      )
        .lines()
        .map(({ file }) => file),
    ).toEqual(again);
  });

  test("a server ends with the shell through which npx started it", async () => {
    const data = withMigratedDatabase(newFolder(), {});
    const env = { ...CLEAN_ENVIRONMENT, ...environment, npm_lifecycle_event: "npx" };
    const shell = spawn("sh", ["-c", '"$0" bin/recto.js serve --port 0 --data "$1"; true', process.execPath, data], {
      env,
    });
    await once(shell.stdout, "data");
    expect(existsSync(join(data, "server.json"))).toBe(true);
    shell.kill();
    await once(shell.stdout.resume(), "end");
    expect(existsSync(join(data, "server.json"))).toBe(false);
  });

  test("a taken port, an unwritable folder, a wrong setting and a newer library each give one line", async () => {
    const site = await startSite(() => {});
    const [marker] = saved({ "recto.json": '{"format":99}' });
    const failures = [
      [await run("serve", "--port", String(site.port), "--data", newFolder()), /already in use/],
      [await run("serve", "--data", join(marker, "below")), /Cannot write/],
      [await recto(["serve", "--data", newFolder()], { RECTO_PROCESSES: "many" }), /RECTO_PROCESSES/],
      [await run("serve", "--data", join(marker, "..")), /newer Recto/],
    ];
    await site.stop();
    for (const [{ status, err }, pattern] of failures)
      expect([status, err.trim().split("\n")]).toEqual([1, [expect.stringMatching(pattern)]]);
    expect(readFileSync(marker, "utf8")).toBe('{"format":99}');
  });
});
