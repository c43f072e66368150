import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { findCatalogues } from "../catalogues/finding.ts";
import { partedFromCatalogues } from "../catalogues/parted.ts";
import { watchArguments } from "./beside-server.ts";
import { Company } from "./company.ts";
import { Ledger } from "./ledger.ts";
import { withFile } from "./opening.ts";
import { scanFolder } from "./scan.ts";

const folder = mkdtempSync(join(tmpdir(), "recto-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("a scan leaves out links and what is hidden, temporary or empty, and says when the folder is gone", async () => {
  const root = join(folder, "share");
  for (const path of ["a/b.pdf", "a/~$b.docx", "a/c.pdf.part", ".git/d", "@eaDir/e.jpg", "../outside/f.pdf"]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), "some bytes");
  }
  writeFileSync(join(root, "begun.pdf"), "");
  symlinkSync(join(folder, "outside"), join(root, "linked"));
  symlinkSync(join(folder, "outside/f.pdf"), join(root, "f.pdf"));
  expect(await scanFolder(root)).toMatchObject({ files: [{ path: "a/b.pdf" }], troubles: [] });
  await expect(withFile(root, "linked/f.pdf", async () => {})).rejects.toThrow("through a link");
  expect(await scanFolder(join(folder, "gone"))).toMatchObject({ files: [], troubles: [{ path: "", code: "ENOENT" }] });
});

function watching(keepsTogether: boolean) {
  const ledger = new Ledger({ restMs: 10, keepsTogether });
  function look(now: number, marks: Record<string, string>): string[] {
    const files = Object.entries(marks).map(([path, mark]) => ({ path, mark, touched: 0 }));
    ledger.see(files, now);
    return ledger.ready(now).map(({ path }) => path);
  }
  return { ledger, look };
}

test("a file is sent once it has rested, and again only when it has changed", () => {
  const { ledger, look } = watching(false);
  expect([look(0, { a: "1" }), look(10, { a: "2" }), look(15, { a: "2" }), look(20, { a: "2" })]).toEqual([
    [],
    [],
    [],
    ["a"],
  ]);
  ledger.answered({ path: "a", mark: "2", touched: 0 }, true);
  // The share is away for one look.
  expect([look(30, {}), look(40, { a: "2" }), look(50, { a: "2" })]).toEqual([[], [], []]);
  expect([look(60, { a: "3" }), look(70, { a: "3" })]).toEqual([[], ["a"]]);
  ledger.failed({ path: "a", code: "EACCES", reason: "" }, 100);
  expect([look(80, { a: "3" }), ledger.troubles.length, look(100, { a: "3" })]).toEqual([[], 1, ["a"]]);
});

test("files that belong together wait for each other, but not for ever", () => {
  const { look } = watching(true);
  const marks = (log: string) => ({ "x/a.pdf": "1", "x/data/run.log": log, "y/a.pdf": "1", "z.pdf": "1" });
  look(0, marks("1"));
  expect(look(10, marks("2"))).toEqual(["y/a.pdf", "z.pdf"]);
  expect(look(1e6, marks("3"))).toEqual(["x/a.pdf", "y/a.pdf", "z.pdf"]);
});

describe("a file that a catalogue closes", () => {
  const eprint = (number, name, security) => `<eprint><eprintid>${number}</eprintid><title>Made up</title>
    <eprint_status>archive</eprint_status><documents><document><security>${security}</security>
    <files><file><filename>${name}</filename><url>file:///old/pdf/${name}</url></file></files></document></documents></eprint>`;
  const EXPORT = `<eprints>${eprint(1, "closed.pdf", "staffonly")}${eprint(2, "open.pdf", "public")}</eprints>`;

  function share(options = {}) {
    const root = mkdtempSync(join(folder, "share-"));
    const ledger = new Ledger({ restMs: 10, keepsTogether: false });
    const company = new Company(root, { collection: "inbox", ...options });
    let now = 0;
    /** Writes some files, looks once, and gives what would be sent. */
    async function round(written: Record<string, string> = {}): Promise<string[]> {
      for (const [path, text] of Object.entries(written)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), text);
      }
      now += 10;
      const { files } = await scanFolder(root);
      ledger.see(files, now);
      const chosen = await company.choose(ledger, files, now);
      for (const file of chosen) ledger.answered(file, true);
      return chosen.map(({ path }) => path).toSorted();
    }
    const bring = async (written) => [...(await round(written)), ...(await round())];
    return { root, ledger, round, bring };
  }

  test.each(["export.xml", "meta/export.xml"])("waits while %s is still being copied", async (path) => {
    const { round } = share();
    await round({ "pdf/closed.pdf": "1", [path]: EXPORT.slice(0, 3) });
    expect(await round({ [path]: EXPORT.slice(0, path === "export.xml" ? 5 : 50) })).toEqual([]);
    expect(await round({ [path]: EXPORT })).toEqual([]);
    expect(await round()).toEqual([path, "pdf/closed.pdf"]);
  });

  test("goes with that catalogue whichever came first, and other files go alone", async () => {
    const late = share();
    expect(await late.bring({ "export.xml": EXPORT })).toEqual(["export.xml"]);
    expect(await late.bring({ "other.pdf": "1" })).toEqual(["other.pdf"]);
    expect(await late.bring({ "pdf/closed.pdf": "2" })).toEqual(["export.xml", "pdf/closed.pdf"]);
    const early = share();
    await early.bring({ "pdf/closed.pdf": "1", "pdf/open.pdf": "2" });
    expect(await early.bring({ "export.xml": EXPORT })).toEqual(["export.xml", "pdf/closed.pdf"]);
  });

  test("goes with the whole of its DSpace item, once that is at rest", async () => {
    const { round, bring } = share();
    await bring({ "1/dublin_core.xml": "<dublin_core/>", "2/dublin_core.xml": "<dublin_core/>" });
    await round({ "1/a.pdf": "1" });
    expect(await round({ "1/contents": "a.pdf" })).toEqual([]);
    expect(await round()).toEqual(["1/a.pdf", "1/contents", "1/dublin_core.xml"]);
  });

  test.each([
    ["MAY_BE_CLOSED", {}, EXPORT.slice(0, 100)],
    ["CATALOGUE_APART", { topFolders: true }, EXPORT],
  ])("is kept back as %s", async (code, options, text) => {
    const { root, ledger, bring } = share(options);
    expect(await bring({ "export.xml": text, "pdf/closed.pdf": "1" })).toEqual(["export.xml"]);
    expect(ledger.troubles).toMatchObject([{ path: "pdf/closed.pdf", code }]);

    // By a command that does not watch, too.
    const inputs = ["export.xml", "pdf/closed.pdf"].map((path) => ({ place: join(root, path), name: `share/${path}` }));
    const parts = inputs.map((input) => ({ inputs: [input] }));
    const parted = await partedFromCatalogues(parts, await findCatalogues(inputs, false), {});
    expect([...parted.keys()]).toEqual(["share/pdf/closed.pdf"]);
  });
});

test("the settings of serve are checked", () => {
  const set = { RECTO_WATCH: "/mnt/share", RECTO_WATCH_COLLECTION: "inbox" };
  expect(watchArguments({}, folder)).toBeUndefined();
  expect(watchArguments({ ...set, RECTO_WATCH_OPTIONS: "attachments, --approve" }, folder)?.join(" ")).toBe(
    "import /mnt/share --watch --collection inbox --attachments --approve",
  );
  expect(() => watchArguments({ RECTO_WATCH: "/mnt/share" }, folder)).toThrow("RECTO_WATCH_COLLECTION");
  expect(() => watchArguments({ ...set, RECTO_WATCH_OPTIONS: "publish" }, folder)).toThrow('has "publish"');
  expect(() => watchArguments(set, "/mnt/share/data")).toThrow("one within the other");
});
