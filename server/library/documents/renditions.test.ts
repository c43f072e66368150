import { execFile, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import sharp from "sharp";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { saved } from "../../../e2e/testing/made-up/reports.ts";
import { eventually, newFolder } from "../../../e2e/testing/recto.ts";
import { restoreAfterEach } from "../../../e2e/testing/restoring.ts";
import { onOneDatabase } from "../../../e2e/testing/suites.ts";
import { createPool } from "../../../extraction/pool/pool.ts";
import {
  CREATORS,
  docx,
  odt,
  pptx,
  rtf,
  text,
  TITLE,
  UNPRINTED,
} from "../../../extraction/reading/office/testing/documents.ts";
import { countLaidOut } from "../../backup/restore.ts";
import { derivedKey } from "../../storage/derived.ts";
import { createCollection } from "../collections/collections.ts";
import { visitor } from "../core/caller.ts";
import { addRecordFile } from "../files/add.ts";
import { startImport } from "../intake/imports/imports.ts";
import { addFile } from "../intake/imports/uploads.ts";
import { allTexts, valuesOf } from "../records/model/draft.ts";
import { countOutdated } from "../rereading/outdated.ts";
import { startRereading } from "../rereading/rereadings.ts";
import { getPageImage } from "./documents.ts";
import { fullTextOf } from "./full-text.ts";
import { openPagesAsPdf } from "./pages-as-pdf.ts";
import { pagesOf } from "./renditions.ts";
import { getPageWords } from "./text-layer.ts";

onOneDatabase(["soffice"], "office documents", (environment) => {
  const admin = useLibrary(environment);
  const db = () => admin.library.db;
  const settled = () =>
    eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0, 110_000);
  let program: string;
  const install = (isInstalled) => (admin.library.settings.libreOffice = isInstalled ? program : undefined);
  beforeAll(async () => {
    program = admin.library.settings.libreOffice;
    await createCollection(admin, { slug: "drive", name: "Drive", public: true });
  });

  async function found(name) {
    await settled();
    const document = await db().document.findFirstOrThrow({ where: { name } });
    const record = await db().record.findFirst({ where: { sources: { some: { documentId: document.id } } } });
    let fullText = "";
    for await (const pages of fullTextOf(admin.library, document))
      fullText += pages.map((page) => page.text).join("\n");
    return { document, record, fullText, values: record && allTexts(valuesOf(record)) };
  }
  async function bring(path, bytes) {
    await addFile(admin, { importId: (await startImport(admin, "drive")).id, path, bytes: [bytes] });
    return found(path);
  }
  const pdfOf = async (document) => readFileSync((await pagesOf(admin.library, document, admin.library.pool)).file);
  async function pictureElsewhere() {
    const picture = sharp({ create: { width: 37, height: 23, channels: 3, background: "red" } });
    return pathToFileURL(saved({ "map.png": await picture.png().toBuffer() })[0]).href;
  }

  restoreAfterEach(admin);

  test("one that was read without LibreOffice is read again once that is there, and its pages are made once", async () => {
    install(false);
    const plain = await bring("tides.docx", docx({ link: await pictureElsewhere() }));
    await bring("tides.txt", Buffer.from(text()));
    const { id } = plain.document;
    expect(plain.values).toMatchObject({ title: [TITLE], creator: CREATORS, date: ["2001-05-03"] });
    const plainCover = await getPageImage(admin, id, "title", "small");
    expect(await countOutdated(admin, undefined)).toBe(0);
    expect(readFileSync((await openPagesAsPdf(admin, id)).file, "latin1")).toContain(
      `/Count ${plain.document.pageCount}`,
    );

    install(true);
    expect(await countOutdated(admin, undefined)).toBe(1);
    await startRereading(admin, undefined);
    const { document, values, fullText } = await found("tides.docx");
    expect(await countLaidOut(admin.library.connection.pool)).toBe(1);
    expect(await countOutdated(admin, undefined)).toBe(0);
    expect(document).toMatchObject({
      laidOut: true,
      textPages: 2,
      mediaType: expect.stringContaining("wordprocessing"),
    });
    expect(values).toMatchObject({ title: [TITLE], creator: CREATORS, date: ["2001-05-03"] });
    // Plain pages have the footer only once.
    expect(fullText).toMatch(/Harbour Board[^]*counted cormorants[^]*Harbour Board/);
    expect(fullText).not.toMatch(UNPRINTED);
    expect(await getPageImage(admin, id, "title", "small")).not.toEqual(plainCover);

    install(false);
    expect(readFileSync((await openPagesAsPdf(admin, id)).file)).toEqual(await pdfOf(document));
    expect((await pdfOf(document)).toString("latin1")).not.toMatch(/Subtype ?\/Image/);
    await admin.library.storage.remove(derivedKey(document, ""));
    await expect(getPageImage(admin, id, 2, "small")).rejects.toThrow("LibreOffice");
    install(true);
    expect((await getPageWords(admin, id, 2)).map((word) => word.text)).toContain("cormorants");
  });

  test("an added presentation is searched, and a stamp on its master closes its pages", async () => {
    install(true);
    const { record } = await bring("tides.txt", Buffer.from(text()));
    const bytes = [pptx({ footer: "Company Confidential" })];
    const { id } = await addRecordFile(admin, { recordId: record.id, name: "talk.pptx", bytes });
    const { document, fullText } = await found("talk.pptx");
    expect([document.laidOut, fullText]).toEqual([true, expect.stringContaining("cormorants")]);
    expect(fullText).not.toMatch(UNPRINTED);
    const anyone = visitor(admin.library);
    await expect(getPageImage(anyone, (await found("tides.txt")).document.id, 1, "small")).resolves.toBeDefined();
    await expect(getPageImage(anyone, id, 1, "small")).rejects.toThrow("no such document");
  });

  test("a picture that an RTF file only names stays out of its pages", async () => {
    install(true);
    const { document, values, fullText } = await bring("tides.rtf", rtf({ link: await pictureElsewhere() }));
    expect([document.laidOut, values.date]).toEqual([true, ["2001-05-03"]]);
    expect(fullText).not.toMatch(UNPRINTED);
    expect((await pdfOf(document)).toString("latin1")).not.toMatch(/Subtype ?\/Image/);
  });

  test("a Word 97 file is read either way, without its deletions, its comments or a request for its link", async () => {
    let requests = 0;
    const site = createServer((_, response) => response.writeHead(404).end(String(requests++)));
    await new Promise((listening) => site.listen(0, "127.0.0.1", listening));
    const link = `http://127.0.0.1:${site.address().port}/map.png`;
    const folder = newFolder();
    const [source] = saved({ "old.odt": odt({ footer: "CONFIDENTIAL", link }) });
    const converting = [`-env:UserInstallation=${pathToFileURL(folder)}`, "--convert-to", "doc", "--outdir", folder];
    await promisify(execFile)(program, [...converting, source]);
    const bytes = readFileSync(join(folder, "old.doc"));
    onTestFinished(() => site.close());
    requests = 0;

    install(false);
    const plain = await bring("old.doc", bytes);
    install(true);
    await startRereading(admin, undefined);
    const laidOut = await found("old.doc");
    expect([plain.document.laidOut, laidOut.document.laidOut, requests]).toEqual([false, true, 0]);
    for (const { record, values, fullText } of [plain, laidOut]) {
      expect([record.filesPublic, values.title]).toEqual([false, [TITLE]]);
      expect(fullText).toContain("counted cormorants");
      expect(fullText).not.toMatch(UNPRINTED);
    }
  });

  test("all that LibreOffice started ends with the process that reads, and so does its folder", async () => {
    const trace = join(newFolder(), "trace");
    const [file, libreOffice] = saved({
      "a.docx": docx(),
      hanging: `#!/bin/sh\nsleep 600 &\necho "$! $HOME" > ${trace}.new && mv ${trace}.new ${trace}\nwait\n`,
    });
    chmodSync(libreOffice, 0o755);
    const pool = createPool({ size: 1 });
    const laying = pool.run("layOut", { file, output: `${file}.pdf`, libreOffice }).catch(() => "ended");
    await eventually(async () => existsSync(trace));
    const [pid, folder] = readFileSync(trace, "utf8").trim().split(" ");
    const isRunning = () => /sleep 600/.test(spawnSync("ps", ["-o", "args=", "-p", pid], { encoding: "utf8" }).stdout);
    await eventually(async () => isRunning());
    await pool.close();
    expect(await laying).toBe("ended");
    await eventually(async () => !isRunning() && !existsSync(folder));
  });
});
