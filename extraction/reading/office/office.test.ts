import { chmodSync } from "node:fs";
import { join } from "node:path";
import CFB from "cfb";
import { unzipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { filesOf, reports, saved } from "../../../e2e/testing/made-up/reports.ts";
import { newFolder } from "../../../e2e/testing/recto.ts";
import { linesOf } from "../../layout/text.ts";
import { extract } from "../../metadata/extract.ts";
import { readText } from "../full-text.ts";
import { passingOver } from "../passing-over.ts";
import { readLayout } from "../read.ts";
import { findLibreOffice } from "./libreoffice/find.ts";
import { withOfficeFile } from "./open.ts";
import { layOut } from "./rendition.ts";
import * as made from "./testing/documents.ts";

const { docx, epub, odp, odt, pptx, rtf, text, zipOf, CREATORS, TITLE, UNPRINTED } = made;

async function read(bytes, libreOffice?) {
  const [[file], output] = [saved({ file: bytes }), join(newFolder(), "pages")];
  const paged = { file: output, rendition: await layOut({ file, output, libreOffice }) };
  const layout = await readLayout(paged);
  const extraction = extract({ layout });
  const values = Object.entries(extraction.values).map(([field, own]) => [field, own.map((value) => value.text)]);
  const pages = (await readText({ ...paged, first: 1, last: 99 })).map((page) => page.text);
  return { layout, extraction, pages, values: Object.fromEntries(values) };
}

describe.each([
  ["docx", docx, "application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
  ["pptx", pptx, "application/vnd.openxmlformats-officedocument.presentationml.presentation"],
  ["odt", odt, "application/vnd.oasis.opendocument.text"],
  ["odp", odp, "application/vnd.oasis.opendocument.presentation"],
  ["rtf", rtf, "application/rtf"],
  ["txt", text, "text/plain"],
])("a %s file without LibreOffice", (_, make, mediaType) => {
  test("gives what it prints, and nothing that it does not", async () => {
    const { layout, extraction, values, pages } = await read(make());
    expect(layout).toMatchObject({ mediaType, pageCount: 2, laidOut: false });
    expect(values).toMatchObject({ title: [TITLE], creator: CREATORS, date: ["2001-05-03"] });
    expect(pages[1]).toContain("The gauges counted cormorants in Tromsø.");
    expect(JSON.stringify([pages, extraction])).not.toMatch(UNPRINTED);
    expect(extraction.restriction).toBeUndefined();
  });

  test("is restricted by its footer", async () => {
    expect((await read(make({ footer: "CONFIDENTIAL" }))).extraction.restriction).toBe("CONFIDENTIAL");
  });
});

test("a watermark restricts a document, and so does the footer of one whose last page is not read", async () => {
  const body = '<w:p><w:r><w:t>The gauges counted cormorants at high water.</w:t><w:br w:type="page"/></w:r></w:p>';
  for (const options of [{ watermark: "Internal" }, { footer: "Internal" }])
    expect((await read(docx({ ...options, body: body.repeat(20) }))).extraction.restriction).toBe("Internal");
});

test("properties are not published even where nothing is printed", async () => {
  const { extraction, layout } = await read(docx({ body: "<w:p><w:r><w:t>17</w:t></w:r></w:p>", footer: "" }));
  expect(layout.properties).toEqual({ title: "Microsoft Word - tides_v3.doc", author: "admin" });
  expect(JSON.stringify(extraction)).not.toMatch(UNPRINTED);
});

test("a table's label stays on the line of its value", async () => {
  const cell = (words) => `<w:tc><w:p><w:r><w:t>${words}</w:t></w:r></w:p></w:tc>`;
  const { layout } = await read(docx({ body: `<w:tbl><w:tr>${cell("Author:")}${cell("Ada Quill")}</w:tr></w:tbl>` }));
  const [label, name] = linesOf(layout.pages[0]).flatMap(({ words }) => words);
  expect([label.text, name.text, name.box.top]).toEqual(["Author:", "Ada", label.box.top]);
});

test("RTF is decoded by the code page of each font, and by its Unicode escapes", async () => {
  expect((await read(rtf())).pages[1]).toContain("море λίμνη");
});

test.each([docx, odt, odp, rtf])("what LibreOffice is given has no link, deletion or changing date", async (make) => {
  const [file] = saved({ file: make({ link: "file:///elsewhere/map.png" }) });
  const copy = await withOfficeFile(file, (opened) => opened.cleanCopy());
  const whole = Buffer.concat(make === rtf ? [copy] : Object.values(unzipSync(copy))).toString();
  expect(whole).toContain("3 May 2001");
  expect(whole).not.toMatch(/elsewhere|struckout|DATE|text:date/);
});

test("plain pages stand in where LibreOffice cannot open a file", async () => {
  expect((await read(docx(), "true")).layout).toMatchObject({ laidOut: false, pageCount: 2 });
});

test("plain pages stand in where LibreOffice's have lost the letters", async () => {
  // It stands for a LibreOffice that has Latin fonts alone.
  const [pdf] = saved({ "latin.pdf": Object.values(await filesOf(reports(1)))[0] });
  const [program] = saved({ soffice: `#!/bin/sh\nmkdir -p "$8" && cp "${pdf}" "$8/document.pdf"` });
  chmodSync(program, 0o755);
  const saying = (words) => docx({ body: `<w:p><w:r><w:t>${words}</w:t></w:r></w:p>` });
  expect((await read(saying("Tides"), program)).layout.laidOut).toBe(true);
  const { layout, pages } = await read(saying("河口的潮汐"), program);
  expect([layout.laidOut, pages[0]]).toEqual([false, expect.stringContaining("河口的潮汐")]);
});

describe("an EPUB", () => {
  test("is catalogued from its package, and searched in the order of its chapters", async () => {
    const { extraction, values, pages } = await read(epub());
    expect(values).toMatchObject({
      title: [`${TITLE}: A Field Guide`],
      creator: CREATORS,
      contributor: ["Varga, Ines"],
      date: ["2001-05-03"],
      identifier: ["ISBN 9780306406157"],
      publisher: ["Norhaven Press"],
      abstract: ["How the water moves."],
      subject: ["Tides"],
      language: ["en-GB"],
    });
    expect(extraction.values.contributor[0].role).toBe("translator");
    expect(pages).toEqual([expect.stringContaining(TITLE), "The gauges counted cormorants in Tromsø."]);
  });

  test("is read from its pages where a program filled in its package", async () => {
    const metadata = `<dc:title>Microsoft Word - tides</dc:title><dc:creator>Unknown</dc:creator>
      <dc:date>0101-01-01T00:00:00+00:00</dc:date><dc:identifier>1234567890</dc:identifier>`;
    const { layout, values } = await read(epub({ metadata }));
    expect(layout.stated).toEqual({});
    expect(values).toMatchObject({ title: [TITLE], creator: CREATORS });
  });
});

describe("a text", () => {
  test.each([
    ["Windows line ends and a byte order mark", () => `\uFEFF${text().replaceAll("\n", "\r\n")}`],
    ["UTF-16", () => iconv.encode(text(), "utf-16")],
    ["the end mark of DOS", () => `${text()}\x1a`],
    ["a terminal's colours", () => `\x1b[32m${text()}\x1b[0m`],
    ["empty lines before it", () => `\n \n${text()}`],
  ])("reads the same with %s", async (_, variant) => {
    expect((await read(variant())).layout).toEqual((await read(text())).layout);
  });

  test.each([
    ["cp1251", "Отчёт о работе станции"],
    ["cp866", "Отчёт о работе станции"],
    ["koi8-r", "Отчёт о работе станции"],
    ["cp1253", "Οι παλίρροιες του λιμανιού"],
    ["cp1255", "גאות ושפל בנמלים"],
    ["cp1256", "المد والجزر في الميناء"],
    ["gbk", "河口的潮汐"],
    ["big5", "河口的潮汐與海水觀測報告"],
    ["shift_jis", "河口の潮汐について"],
    ["euc-kr", "하구의 조석"],
    ["cp1250", "Pływy w ujściu rzeki Wisły"],
    ["cp1250", "Dvořák"],
    ["cp1252", "Tromsø"],
  ])("is refused in %s, and not misread", async (codePage, words) => {
    await expect(read(iconv.encode(words, codePage))).rejects.toMatchObject({ code: "UNKNOWN_ENCODING" });
    for (const unicode of ["utf-8", "utf-16"])
      expect((await read(iconv.encode(words, unicode))).pages).toEqual([words]);
  });

  test("keeps the order of words that run from the right, and all of a line without spaces", async () => {
    const [hebrew, chinese] = ["גאות ושפל של Norhaven Harbour בשפך הנהר", "河口的潮汐".repeat(30)];
    const [page] = (await read(`${hebrew}\n\n${chinese}`)).pages;
    expect(page).toContain(hebrew);
    expect(page.replace(/\s/g, "")).toContain(chinese);
  });
});

function compound(streams: Record<string, number[]>): Buffer {
  const container = CFB.utils.cfb_new();
  for (const [name, bytes] of Object.entries(streams)) CFB.utils.cfb_add(container, name, Buffer.from(bytes));
  return CFB.write(container, { type: "buffer" });
}
const wordHeader = (version, flags) => [0xec, 0xa5, version, 0, 0, 0, 0, 0, 0, 0, 0, flags];
const lockedChapter = '<encryption><CipherReference URI="book/title.xhtml"/></encryption>';
function bomb(): Buffer {
  const zip = docx();
  zip.writeUInt32LE(2 ** 30, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test.each([
  ["PASSWORD_LOCKED", /password/, () => compound({ EncryptionInfo: [4], EncryptedPackage: [1] })],
  ["PASSWORD_LOCKED", /password/, () => compound({ WordDocument: wordHeader(0xc1, 1) })],
  ["PASSWORD_LOCKED", /password/, () => made.openDocument("text", "", "", "<m:encryption-data/>")],
  ["PASSWORD_LOCKED", /DRM/, () => epub({ more: { "META-INF/encryption.xml": lockedChapter } })],
  ["NEEDS_LIBREOFFICE", /PowerPoint 2003.*Install/, () => compound({ "PowerPoint Document": [1] })],
  ["NEEDS_LIBREOFFICE", /Word 95/, () => compound({ WordDocument: wordHeader(0x65, 0) })],
  ["TRUNCATED_FILE", /cut short/, () => docx().subarray(0, 900)],
  ["TRUNCATED_FILE", /cut short/, () => rtf().subarray(0, 300)],
  ["DAMAGED_FILE", /damaged: word\/document.xml:\d+/, () => docx({ body: "<w:p>" })],
  ["DAMAGED_FILE", /damaged/, () => compound({ WordDocument: wordHeader(0xc1, 0) })],
  ["EMPTY_FILE", /no text/, () => docx({ body: "<w:p/>" })],
  ["EMPTY_FILE", /no text/, () => " \r\n"],
  ["TOO_LARGE", /100 times its size/, bomb],
  ["TOO_LARGE", /10 million characters/, () => "a".repeat(10_000_001)],
  ["NOT_A_DOCUMENT", /spreadsheet/, () => made.openXml("xl/a.xml", "spreadsheetml.sheet", { "xl/a.xml": "<a/>" })],
  ["NOT_A_DOCUMENT", /ZIP archive/, () => zipOf({ "a.txt": "A" })],
  ["NOT_A_DOCUMENT", /not plain text/, () => Uint8Array.from({ length: 256 }, (_, at) => at)],
])("%s: %s", async (code, cause, make) => {
  await expect(read(make())).rejects.toMatchObject({ code, message: expect.stringMatching(cause) });
});

test("lock files are passed over, and the documents beside them are not", () => {
  const paths = ["in/~$tides.docx", "in/.~lock.tides.odt#", "~$tides.docx", "in/tides.docx", "in/a.ODP", "in/a.txt"];
  const codes = passingOver(paths).map((omission) => omission?.code ?? "taken");
  expect(codes).toEqual(["LOCK_FILE", "LOCK_FILE", "LOCK_FILE", "taken", "taken", "taken"]);
});

test("a setting names LibreOffice or turns it off", () => {
  expect([findLibreOffice("off"), findLibreOffice(process.execPath)]).toEqual([undefined, process.execPath]);
  expect(() => findLibreOffice("/no/such/program")).toThrow("RECTO_LIBREOFFICE");
});
