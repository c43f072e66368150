import { describe, expect, test } from "vitest";
import { passingOverOnDrive } from "../../../../extraction/reading/passing-over-drives.ts";
import { likeliest } from "./likeliest.ts";
import { nameOf } from "./paths.ts";
import { type Arranging, type KnownFile, planFiles, topOf } from "./plan.ts";

const file = (path: string, documentId = path) => ({ path, name: nameOf(path), size: 1000, documentId, itemId: path });
const known = (path: string, recordId: string | null): KnownFile => ({ ...file(path), recordId, isCopy: false });

function planned(paths: string[], earlier: KnownFile[], arranging: Partial<Arranging>) {
  const options = { attachments: true, folderRecords: false, top: topOf(paths), ...arranging };
  const arrived = paths.map((path) => file(path));
  const { standalone, bundles } = planFiles(arrived, earlier, options);
  return {
    standalone: standalone.map(({ path }) => path),
    bundles: bundles.map(({ recordId, files }) => [recordId ?? "new", ...files.map(({ path }) => path)].join(" ")),
  };
}

describe("the main file", () => {
  test.each([
    ["Tides", "report.pdf", { "report.pdf": 1e5, "Appendix B.pdf": 9e7, "data.csv": 9e9 }],
    ["Tides", "report.docx", { "report.docx": 1e5, "appendix.pdf": 1e6, "talk.pptx": 1e7 }],
    ["Tides", "report.pdf", { "report.docx": 1e6, "report.pdf": 1e5 }],
    ["Harbour tides", "HarbourTides.pdf", { "HarbourTides.pdf": 1e5, "scan0042.pdf": 1e7 }],
    ["x", "b_final.pdf", { "b_draft.pdf": 2e6, "b.pdf": 2e6, "b_final.pdf": 1e6 }],
    ["Draft standards", "draft standards.pdf", { "draft standards.pdf": 1e5, "minutes.pdf": 1e6 }],
    ["Иванов", "Текст.pdf", { "Текст.pdf": 1e5, "Приложение 1.pdf": 1e7 }],
    ["x", "b.pdf", { "a.pdf": 1e4, "b.pdf": 1e6 }],
    ["x", "a.pdf", { "a.pdf": 1e4, "b.pdf": 1e4 }],
  ])("of the folder %s is %s, in any order", (folder, main, sizes) => {
    const files = Object.entries(sizes).map(([name, size]) => ({ name, size }));
    expect([files, files.toReversed()].map((order) => likeliest(order, folder)?.name)).toEqual([main, main]);
  });

  test("is one that can be read", () => {
    const files = [
      { name: "report.pdf", size: 1e6, isRead: false },
      { name: "appendix.pdf", size: 1e3, isRead: true },
    ];
    expect(likeliest(files, "x")?.name).toBe("appendix.pdf");
  });
});

describe("an attachment", () => {
  test("joins the document of its name, or the only one of its folder, or else stands alone", () => {
    const documents = [known("d/a.pdf", "A"), known("d/b.pdf", "B"), known("d/e/c.pdf", "C"), known("d/e/c.docx", "D")];
    const paths = ["d/A.csv.gz", "d/x.csv", "d/scan.png", "d/e/x.py", "d/e/README.txt"];
    expect(planned(paths, documents, {})).toEqual({
      standalone: ["d/scan.png"],
      bundles: ["A d/A.csv.gz", "new d/x.csv", "C d/e/x.py d/e/README.txt"],
    });
  });

  test("waits until its document has a record", () => {
    expect(planned(["d/a.csv", "d/a.pdf"], [], {})).toEqual({ standalone: ["d/a.pdf"], bundles: [] });
    expect(planned(["d/a.csv"], [known("d/a.pdf", null)], {})).toEqual({ standalone: [], bundles: [] });
  });

  test("is no lock, backup or part of a recycle bin", () => {
    const paths = ["d/x.csv", "d/~$x.docx", "d/x.pdf.part", "d/x.py~", "d/$RECYCLE.BIN/x.pdf", "d/.env"];
    const codes = (attachments: boolean) => passingOverOnDrive(paths, { attachments }).map((one) => one?.code);
    expect(codes(true)).toEqual([
      undefined,
      "LOCK_FILE",
      "TEMPORARY_FILE",
      "TEMPORARY_FILE",
      "SYSTEM_FILE",
      "HIDDEN_FILE",
    ]);
    expect(codes(false)[0]).toBe("OTHER_KIND");
  });
});

describe("a folder's record", () => {
  const byFolder = { folderRecords: true };

  test("takes the folders inside it that have no documents, and leaves the top's own files apart", () => {
    const paths = ["d/a.pdf", "d/b.pdf", "d/x/a.pdf", "d/x/figures/1.png", "d/x/y/a.pdf", "d/z/a.csv", "d/z/b.csv"];
    expect(planned(paths, [], byFolder)).toEqual({
      standalone: ["d/a.pdf", "d/b.pdf"],
      bundles: ["new d/x/a.pdf d/x/figures/1.png", "new d/x/y/a.pdf", "new d/z/a.csv d/z/b.csv"],
    });
  });

  test("is made of a chosen folder or zip that is one work", () => {
    const paths = ["x.zip/a.pdf", "x.zip/b.pdf", "x.zip/data/a.csv"];
    expect(planned(paths, [], byFolder).bundles).toEqual([`new ${paths.join(" ")}`]);
  });

  test("gets what comes later, and nothing of what it has", () => {
    const earlier = [known("d/x/a.pdf", "X"), known("d/x/data/a.csv", "X")];
    const paths = ["d/x/a.pdf", "d/x/b.pdf", "d/x/data/b.csv"];
    expect(planned(paths, earlier, { ...byFolder, top: "d" }).bundles).toEqual(["X d/x/b.pdf d/x/data/b.csv"]);
  });
});
