import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { saved } from "../../e2e/testing/made-up/reports.ts";
import { makeReport } from "../../samples/reports.ts";
import { extract } from "../metadata/extract.ts";
import { readLayout } from "./read.ts";
import { renderPage } from "./render.ts";

const read = (bytes) => readLayout({ file: saved({ file: bytes })[0], cache: false });
const linesOf = ({ pages: [page] }) => page.blocks.flatMap(({ lines }) => lines.map(({ text }) => text));
const valueOf = (layout, field) => extract({ layout }).values[field]?.map(({ text }) => text);

function drawn(draw, options = {}) {
  const pdf = new PDFDocument({ margin: 0, ...options });
  draw(pdf);
  pdf.end();
  return buffer(pdf);
}

const FILLER = "The river was measured every morning and the readings were entered in the book of the station.";

describe("set type is read as a person reads it", () => {
  test("columns come one after the other, however they were drawn", async () => {
    const pdf = await drawn((page) => {
      for (let row = 0; row < 12; row++) {
        for (const [side, left] of [
          ["right", 320],
          ["left", 60],
        ])
          page.text(`the ${side} column goes on with line ${row} here`, left, 100 + 14 * row);
      }
    });
    expect(linesOf(await read(pdf)).map((line) => line.split(" ")[1])).toEqual([
      ...Array(12).fill("left"),
      ...Array(12).fill("right"),
    ]);
  });

  test("letter-spaced words are joined, and a stamp in the margin is kept apart", async () => {
    const layout = await read(
      await drawn((page) => {
        page.fontSize(18).text("ANNUAL REPORT", 150, 100, { characterSpacing: 6 }).fontSize(10).text(FILLER, 100, 200);
        page.rotate(-90, { origin: [30, 500] }).text("Received by the library in May", 30, 500);
      }),
    );
    expect(linesOf(layout)).toEqual(["ANNUAL REPORT", FILLER]);
    expect(JSON.stringify(layout.pages[0].stamps)).toContain("Received by the library in May");
  });

  test("a blank leaf is passed over, and a long document is not read through", async () => {
    const layout = await read(
      await drawn((pdf) => {
        pdf
          .addPage()
          .fontSize(24)
          .text("Floods of the Lower Valley", 120, 200)
          .fontSize(12)
          .text("Ada Quill", 120, 280)
          .text("March 1998", 120, 330);
        for (let page = 0; page < 200; page++)
          pdf.addPage().text(`On day ${page} it rained. ${FILLER} `.repeat(12), 60, 100, { width: 490 });
      }),
    );
    expect([layout.titlePage, layout.pageCount, layout.pages.length < 10]).toEqual([2, 202, true]);
    expect(["title", "creator", "date"].map((field) => valueOf(layout, field))).toEqual([
      ["Floods of the Lower Valley"],
      ["Quill, Ada"],
      ["1998-03"],
    ]);
  });

  test("a Report Documentation Page at the back is read by its cells, despite slips in its labels", async () => {
    const cells = [
      ["1. AGENCY USE ONLY", "", "2. REPORT DATE", "June 1994"],
      ["4. TITLE AND SUBTlTLE", "Icing of Small Rotors", "5. FUNDING NUMBERS", "WU-505-10"],
      ["6. AUTHOR(S)", "Ada Quill and Tam Brindle", "8. PERFORMING ORGANIZATION REPORT NUMBER", "MU-TR-94-12"],
      [
        "11. SUPPLEMENTARY NOTES",
        "",
        "12a. DISTRIBUTION/AVAILABILITY STATEMENT",
        "Distribution limited to government agencies only",
      ],
      ["14. SUBJECT TERMS", "Icing; Rotors", "15. NUMBER OF PAGES", "12"],
    ];
    const layout = await read(
      await drawn((pdf) => {
        pdf.fontSize(24).text("Icing of Small Rotors", 150, 200);
        for (let page = 0; page < 9; page++) pdf.addPage().fontSize(10).text(FILLER, 60, 100);
        pdf.addPage().fontSize(14).text("REPORT DOCUMENTATION PAGE", 170, 50);
        for (const [row, texts] of cells.entries()) {
          for (const column of [0, 1]) {
            const [left, top] = [40 + 270 * column, 90 + 70 * row];
            pdf
              .rect(left, top, 270, 70)
              .stroke()
              .fontSize(7)
              .text(texts[2 * column], left + 4, top + 4)
              .fontSize(10)
              .text(texts[2 * column + 1], left + 12, top + 22);
          }
        }
      }),
    );
    expect(["creator", "date", "subject"].map((field) => valueOf(layout, field))).toEqual([
      ["Quill, Ada", "Brindle, Tam"],
      ["1994-06"],
      ["Icing", "Rotors"],
    ]);
    expect(extract({ layout }).restriction).toMatch(/limited/i);
  });
});

describe("what a reader does not see is not read", () => {
  const TITLE = "Floods of the Lower Valley";
  const cover = (pdf) => pdf.fillColor("black").fontSize(18).text(TITLE, 100, 200).fontSize(10).text(FILLER, 100, 300);

  test("white text on white paper, and text that is wholly transparent", async () => {
    const pdf = await drawn((page) => {
      cover(page.fillColor("white").fontSize(30).text("Type your title here", 100, 100));
      page.fillOpacity(0).text("An older draft of it", 100, 400);
    });
    expect(linesOf(await read(pdf))).toEqual([TITLE, FILLER]);
  });

  test("but white text on a coloured band is", async () => {
    const pdf = await drawn((page) => {
      cover(page.rect(80, 80, 400, 70).fill("navy").fillColor("white").fontSize(30).text("River Notes", 100, 100));
    });
    expect(linesOf(await read(pdf))).toEqual(["River Notes", TITLE, FILLER]);
  });

  test("a layer that is switched off", async () => {
    const pdf = await drawn((page) => {
      const [off, on] = ["Notes", "Print"].map((name) => page.ref({ Type: "OCG", Name: new String(name) }));
      page._root.data.OCProperties = { OCGs: [off, on], D: { OFF: [off] } };
      page.page.resources.data.Properties = { off, on };
      page.addContent("/OC /off BDC").fontSize(30).text("Notes for the printer", 100, 100).addContent("EMC");
      cover(page.addContent("/OC /on BDC")).addContent("EMC");
      for (const layer of [off, on]) layer.end();
    });
    expect(linesOf(await read(pdf))).toEqual([TITLE, FILLER]);
  });

  test("the numbers of a manuscript's lines are kept apart from them", async () => {
    const rows = ["Floods of the", "Lower Valley", "Ada Quill", ...Array(9).fill(FILLER)];
    const pdf = await drawn((page) => {
      rows.forEach((row, at) =>
        page
          .fontSize(10)
          .text(`${at + 41}`, 72, 100 + 24 * at)
          .text(row, 92, 100 + 24 * at),
      );
    });
    expect(linesOf(await read(pdf))).toEqual(rows);
  });

  test("a watermark is no part of the text, and yet restricts the document", async () => {
    const layout = await read(
      await drawn((page) =>
        cover(page)
          .rotate(-45, { origin: [300, 400] })
          .fontSize(60)
          .text("CONFIDENTIAL", 80, 400),
      ),
    );
    expect([linesOf(layout), extract({ layout }).restriction]).toEqual([[TITLE, FILLER], "CONFIDENTIAL"]);
  });
});

describe("further pages are read only while something is missing", () => {
  const numbersOf = ({ pages }) => pages.map(({ number }) => number);
  const prose = (pdf, top, sentences) => pdf.fontSize(10).text(`${FILLER} `.repeat(sentences), 60, top, { width: 400 });
  const article = (head, more = "") =>
    drawn((pdf) => {
      pdf.fontSize(9).text(head, 60, 30).fontSize(20).text("Floods of the Lower Valley", 60, 90);
      prose(pdf.fontSize(11).text("Ada Quill", 60, 130).text("Abstract", 60, 170), 190, 16);
      for (let page = 0; page < 4; page++) prose(pdf.addPage().text(more, 60, 30), 100, 20);
    });

  test("an article that says it all on its first page needs no other", async () => {
    expect(numbersOf(await read(await article("Made-up Journal 4, March 1998")))).toEqual([1]);
  });

  test("one without a date has its second page read, and no more", async () => {
    expect(numbersOf(await read(await article("Made-up Journal", "March 1998")))).toEqual([1, 2]);
  });

  test("a thesis is read to the end of its abstract, which goes on overleaf", async () => {
    const layout = await read(
      await drawn((pdf) => {
        pdf.fontSize(22).text("Floods of the Lower Valley", 150, 200).fontSize(12).text("Ada Quill", 150, 280);
        pdf.addPage().text("Abstract", 280, 520);
        prose(pdf, 550, 12).text("At the end of the spring the water in the lower valley had risen by a");
        pdf.addPage().text("metre and more over the old mark on the wall of the mill by the bridge.", 60, 100);
        for (let page = 0; page < 12; page++) prose(pdf.addPage(), 100, 20);
      }),
    );
    expect(numbersOf(layout)).toEqual([1, 2, 3]);
    const { values, offered } = extract({ layout });
    expect((values.abstract ?? offered.abstract)[0].text).toMatch(
      /^The river .* risen by a metre and more .* by the bridge\.$/,
    );
  });
});

describe("scans", () => {
  const report = makeReport({ seed: 3, style: "survey" });
  const picture = async () =>
    sharp(await renderPage({ file: saved({ file: await report.pdf() })[0], page: 1, width: 1700, turn: 0 }));

  test.each([
    ["png", 180],
    ["jpeg", 90],
    ["tiff", 1.5],
  ])("a %s turned by %d degrees is read by OCR", async (format, angle) => {
    const layout = await read(
      await (await picture()).rotate(angle, { background: "white" }).toFormat(format).toBuffer(),
    );
    expect(valueOf(layout, "title")).toEqual([report.truth.title]);
  });

  test("the slips of someone else's OCR are mended by a second reading", async () => {
    const cover = (title, author) => (page) =>
      page
        .font("Times-Roman")
        .fontSize(22)
        .text(title, 120, 200)
        .fontSize(14)
        .text(author, 120, 280)
        .text("Norhaven University, March 1998", 120, 330);
    const file = saved({ file: await drawn(cover("Floods of the Lower Valley", "Margaret Holloway")) })[0];
    const image = await sharp(await renderPage({ file, page: 1, width: 1700, turn: 0 }))
      .png()
      .toBuffer();
    const layout = await read(
      await drawn((page) =>
        cover("Fl0ods of the Lovver Valley", "Margaret HoIIoway")(page).image(image, 0, 0, { width: 612 }),
      ),
    );
    expect(layout.pages[0].readFrom).toBe("hidden-text");
    expect([valueOf(layout, "title"), valueOf(layout, "creator")]).toEqual([
      ["Floods of the Lower Valley"],
      ["Holloway, Margaret"],
    ]);
  });

  test("a text layer of garbage is replaced by OCR", async () => {
    const image = await (await picture()).png().toBuffer();
    const pdf = await drawn((page) =>
      page.text("~#q ;;}{ xz#@ %^^k j|}~ ".repeat(30), 50, 100).image(image, 0, 0, { width: 612 }),
    );
    expect(valueOf(await read(pdf), "title")).toEqual([report.truth.title]);
  });
});
