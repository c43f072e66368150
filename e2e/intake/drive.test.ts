import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { reports } from "../testing/made-up/reports.ts";
import { type Answer, eventually, newFolder, type Recto } from "../testing/recto.ts";
import { restoreAfterEach, restoreAfterwards } from "../testing/restoring.ts";
import { needing, onOneDatabase, useRecto, useRectoProcess } from "../testing/suites.ts";

let seed = 0;
const pdf = (stamp?: string) => reports(1, { seed: ++seed, pages: 2, stamp })[0].pdf();

function put(folder: string, files: Record<string, Uint8Array | string>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The main file has a star, and closed ones are in brackets. */
const filesIn = ({ files }: Answer): string =>
  files.map(({ name, main, access }) => (access === "OPEN" ? name : `[${name}]`) + (main ? "*" : "")).join(" ");

const FIELDS = "id title state restriction filesPublic files { id name main access }";
const recordsOf = async (server: Recto, slug: string): Promise<Answer[]> =>
  (await server.ask(`{ records(collection: "${slug}") { nodes { ${FIELDS} } } }`)).nodes;

onOneDatabase([], "a shared drive", (environment) => {
  const server = useRecto(Object.assign(environment, { RECTO_MEILISEARCH: "off" }));
  const recordsIn = (slug: string) => recordsOf(server, slug);

  needing(["chromium"], "on the Imports page", () => {
    const tab = useTab(server);

    test("files that are dropped before there is a collection wait for one", async () => {
      await restoreAfterwards(server);
      await tab.page.goto("/work/imports");
      await tab.see("Make the first one");
      const dataTransfer = await tab.page.evaluateHandle(() => {
        const dropped = new DataTransfer();
        dropped.items.add(new File(["1 2 3"], "tide_readings.dat"));
        return dropped;
      });
      await tab.page.dispatchEvent("body", "drop", { dataTransfer });
      await tab.see("1 file is waiting");
      await tab.page.getByLabel("Keep other files as attachments").check();
      await tab.page.getByLabel("Name of a new collection").fill("Данные");
      await tab.press("Create a collection");
      await tab.see("In review 1");
      expect(await recordsIn("dannye")).toMatchObject([{ title: "tide readings", state: "NEEDS_REVIEW" }]);
      expect((await recordsIn("dannye")).map(filesIn)).toEqual(["[tide_readings.dat]*"]);
    });
  });

  describe("by command", () => {
    const drive = join(newFolder(), "drive");
    const flags = ["--collection", "loose", "--top-folders", "--folder-records"];

    restoreAfterEach(server);

    test("top folders become private collections, and each folder one record, which a second import updates", async () => {
      put(drive, {
        "C# notes/Tides/Appendix.pdf": await pdf(),
        "C# notes/Tides/data/run.dat": "1",
        "C# notes/Tides/~$lock.docx": "x",
        "C++ notes/Weir.zip": zipSync({ "report.pdf": await pdf(), "annex.pdf": await pdf("CONFIDENTIAL") }),
      });
      expect(await server.run("import", drive, ...flags)).toMatchObject({ status: 0 });
      const [[tides], [weir]] = [await recordsIn("c-sharp-notes"), await recordsIn("c-plus-plus-notes")];
      expect(filesIn(tides)).toBe("Appendix.pdf* [run.dat]");
      expect(weir).toMatchObject({ restriction: "CONFIDENTIAL", filesPublic: false, state: "NEEDS_REVIEW" });
      expect(weir.files.find(({ main }) => main).name).toBe("report.pdf");
      expect((await server.ask("{ collections { nodes { slug } } }", {}, null)).nodes).toEqual([]);

      await server.ask(`mutation { removeFile(recordId: "${tides.id}", id: "${tides.files[1].id}") { id } }`);
      put(drive, { "C# notes/Tides/Tides.pdf": await pdf(), "C# notes/Tides/data/run.dat": "5" });
      const { lines } = await server.run("import", drive, ...flags, "--json");
      expect(lines().filter(({ outcome }) => outcome !== "duplicate")).toMatchObject([
        { file: "drive/C# notes/Tides/Tides.pdf", id: tides.id },
        { file: "drive/C# notes/Tides/data/run.dat", reason: expect.stringContaining("A person removed") },
        { file: "drive/C# notes/Tides/~$lock.docx", outcome: "passed over" },
      ]);
      expect((await recordsIn("c-sharp-notes")).map(filesIn)).toEqual(["Tides.pdf* [Appendix.pdf]"]);
    });

    test("names that come to one slug are told apart, and the same name is refused", async () => {
      const create = (name: string) => server.ask(`mutation { createCollection(input: { name: "${name}" }) { slug } }`);
      expect([await create("Maps"), await create("Maps!")]).toEqual([{ slug: "maps" }, { slug: "maps-2" }]);
      await expect(create("Maps!")).rejects.toThrow("CONFLICT");
    });

    test("a folder does not fall into a public collection of its name", async () => {
      await server.collection("open");
      const other = put(join(newFolder(), "drive"), { "new/a.dat": "6", "open/a.dat": "7" });
      const { status, err } = await server.run("import", other, ...flags);
      expect([status, err]).toEqual([1, expect.stringContaining('the public collection "open"')]);
      expect(await server.ask('{ collection(slug: "new") { slug } }')).toBeNull();
    });
  });
});

onOneDatabase([], "a share that is watched", (environment) => {
  const share = join(newFolder(), "share");
  const watching = { RECTO_WATCH: share, RECTO_WATCH_COLLECTION: "inbox", RECTO_WATCH_EVERY: "1" };
  Object.assign(environment, watching, { RECTO_MEILISEARCH: "off", RECTO_WATCH_OPTIONS: "attachments,approve" });
  const server = useRectoProcess(environment);
  const recordsIn = (slug: string) => recordsOf(server, slug);
  const record = (id: string) => server.ask(`{ record(id: "${id}") { ${FIELDS} } }`);

  test("a watched folder brings new files and versions, outlasts its share and a restart, and keeps decisions", async () => {
    const watched = async () => (await server.ask("{ watchedFolders { id state waiting } }"))[0];
    const rounds = async () =>
      (await server.ask(`{ imports(watchId: "${(await watched()).id}") { nodes { counts { total } } } }`)).nodes;
    await eventually(async () => (await watched())?.state === "UNREACHABLE");
    const listed = await server.ask("{ imports { nodes { id } } }");
    expect((await server.run("status")).out).toContain(`${share} into inbox: cannot be read`);
    const made = put(join(newFolder(), "share"), { "a.pdf": await pdf(), "a.dat": "8", "b.pdf": await pdf() });
    renameSync(made, share);
    await eventually(async () => (await rounds()).length > 0);
    await eventually(async () => (await watched()).waiting === 0);
    await server.settled();
    const [a, b] = (await recordsIn("inbox")).toSorted((one, other) => other.files.length - one.files.length);
    expect([filesIn(a), filesIn(b), a.state]).toEqual(["a.pdf* [a.dat]", "b.pdf*", "APPROVED"]);
    await server.edit(b.id, {}, "state: WITHDRAWN");

    await server.stop();
    put(share, { "a.dat": "99", "b.pdf": await pdf() });
    await server.start();
    await eventually(async () => (await record(a.id)).files[1].id !== a.files[1].id);
    await server.settled();
    expect((await rounds()).map(({ counts }) => counts.total)).toEqual([2, 3]);
    expect((await recordsIn("inbox")).map(filesIn)).toEqual(["a.pdf* [a.dat]"]);
    expect(await record(b.id)).toMatchObject({ state: "WITHDRAWN" });
    expect(await server.ask("{ imports { nodes { id } } }")).toEqual(listed);

    // A catalogue closes a file that came in an earlier round, and one that comes in a later one.
    const entries = ["c.pdf", "d.pdf"].map(
      (
        name,
        at,
      ) => `<eprint><eprintid>${at + 1}</eprintid><eprint_status>archive</eprint_status><title>Closed</title><documents>
        <document><security>staffonly</security><files><file><filename>${name}</filename></file></files></document></documents></eprint>`,
    );
    const files = async () => (await recordsIn("inbox")).map(filesIn).toSorted();
    put(share, { "c.pdf": await pdf() });
    await eventually(async () => (await files()).includes("c.pdf*"));
    put(share, { "export.xml": `<eprints>${entries.join("")}</eprints>` });
    await eventually(async () => (await files()).includes("[c.pdf]*"));
    put(share, { "d.pdf": await pdf() });
    await eventually(async () => (await files()).join().includes("d.pdf"));
    await server.settled();
    expect(await files()).toEqual(["[c.pdf]*", "[d.pdf]*", "a.pdf* [a.dat]"]);
    rmSync(share, { recursive: true });
    await eventually(async () => (await watched()).state === "UNREACHABLE");
  });
});
