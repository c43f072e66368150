import { randomBytes } from "node:crypto";
import { zipSync } from "fflate";
import sharp from "sharp";
import { expect, test } from "vitest";
import { onePage, portfolio } from "../../e2e/testing/made-up/awkward-files.ts";
import { saved } from "../../e2e/testing/made-up/reports.ts";
import { mediaTypeOf, withOriginal } from "./original.ts";
import { passingOver } from "./passing-over.ts";
import { readLayout } from "./read.ts";

const fileOf = (bytes) => saved({ file: bytes })[0];
const read = (bytes) => readLayout({ file: fileOf(bytes), cache: false });
const TEXT = "The river was measured every morning and the readings were entered in the book of the station.";

test.each([
  ["small", 0],
  ["large", 9 * 2 ** 20],
])("a %s PDF reads the same with 3 kB before its header", async (_, size) => {
  const pdf = await onePage(TEXT, (made) => size && made.ref({ Filter: "Unused" }).end(randomBytes(size)));
  const before = Buffer.from("<b>Warning</b>: headers already sent\n".repeat(90));
  expect(await read(Buffer.concat([before, pdf]))).toEqual(await read(pdf));
});

test("neither an archive that holds a PDF nor a text about one is a PDF", async () => {
  expect(mediaTypeOf(zipSync({ "a.pdf": await onePage(TEXT) }, { level: 0 }))).toBeUndefined();
  expect(mediaTypeOf(Buffer.from(`${TEXT.repeat(20)} A file starts with %PDF-1.7 and a comment.`))).toBeUndefined();
});

test("a placeholder names its cause, and a form with a real page or a PDF with an attachment is read", async () => {
  const asForm = (pdf, catalogue) => {
    const XFA = pdf.ref({});
    XFA.end("<xdp:xdp/>");
    pdf.initForm();
    catalogue.AcroForm.data.XFA = XFA;
  };
  const notice = "Bitte warten... Dieses Dokument braucht eine neuere Version von Adobe Reader.";
  await expect(read(await onePage(notice, asForm))).rejects.toMatchObject({ code: "XFA_FORM" });
  await expect(read(await portfolio({ "a.pdf": await onePage(TEXT) }))).rejects.toMatchObject({ code: "PORTFOLIO" });
  const attach = (pdf) => pdf.file(Buffer.from("1,2"), { name: "data.csv" });
  for (const change of [asForm, attach]) expect((await read(await onePage(TEXT, change))).pageCount).toBe(1);
});

test.each([
  ["a standard fax is drawn at its full height", 1078, 98, 1, [610, 792]],
  ["also when it lies on its side", 1078, 98, 6, [792, 610]],
  ["a fine fax is left as it is", 2156, 196, 1, [610, 761]],
])("%s", async (_, height, down, orientation, expected) => {
  const fax = sharp({ create: { width: 1728, height, channels: 3, background: "white" } })
    .withMetadata({ orientation })
    .tiff({ xres: 204 / 25.4, yres: down / 25.4 });
  const drawn = await withOriginal({ file: fileOf(await fax.toBuffer()) }, async (scan) =>
    (await scan.picture(1, () => 1)).metadata(),
  );
  expect([drawn.width, drawn.height]).toEqual(expected);
});

test("a scan of too many pixels is refused by its header, and is not called damaged", async () => {
  const jpeg = await sharp({ create: { width: 8, height: 8, channels: 3, background: "white" } })
    .jpeg()
    .toBuffer();
  const frameHeader = jpeg.indexOf("ffc0", 0, "hex");
  jpeg.writeUInt16BE(16_384, frameHeader + 5);
  jpeg.writeUInt16BE(16_384, frameHeader + 7);
  await expect(read(jpeg)).rejects.toMatchObject({ code: "IMAGE_TOO_LARGE" });
});

test("a TIFF with one strip of 55 MB is drawn", async () => {
  const raw = { width: 4000, height: 3500, channels: 3 } as const;
  const noise = sharp(randomBytes(raw.width * raw.height * 3), { raw });
  // LZW makes noise larger.
  const tiff = await noise.tiff({ compression: "lzw", tileHeight: 3504 }).toBuffer();
  expect(tiff.length).toBeGreaterThan(54e6);
  const drawn = await withOriginal({ file: fileOf(tiff) }, async (scan) =>
    (await scan.picture(1, () => 0.1)).metadata(),
  );
  expect(drawn.width).toBe(84);
});

test("only what is plainly not a document is passed over", () => {
  const causes = {
    "box/scanned_files/1.png": undefined,
    "box/case-files/1.jpg": undefined,
    "box/.draft.pdf": undefined,
    "box/README": undefined,
    ".chosen/a.pdf": undefined,
    "chosen.txt": undefined,
    "box/cars.html": undefined,
    "box/cars_files/frame.html": undefined,
    "box/cars_files/report.pdf": undefined,
    "box/other/cars_files/1.png": undefined,
    "box/cars_files/logo.png": "PAGE_ASSET",
    "box/cars_files/css": "PAGE_ASSET",
    "box/._a.pdf": "SYSTEM_FILE",
    "box/Thumbs.db": "SYSTEM_FILE",
    "box/.Trash/a.pdf": "HIDDEN_FOLDER",
    "box/.profile": "HIDDEN_FILE",
    "box/notes.dat": "OTHER_KIND",
  };
  const paths = Object.keys(causes);
  expect(Object.fromEntries(passingOver(paths).map((one, at) => [paths[at], one?.code]))).toEqual(causes);
});
