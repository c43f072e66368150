import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { watchArguments } from "./beside-server.ts";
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
