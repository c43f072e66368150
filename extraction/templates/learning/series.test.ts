import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { saved } from "../../../e2e/testing/made-up/reports.ts";
import { seededRandom } from "../../../samples/random.ts";
import { linesOf } from "../../layout/text.ts";
import { extract } from "../../metadata/extract.ts";
import { withOriginal } from "../../reading/original.ts";
import { readLayout } from "../../reading/read.ts";
import { madeUpSeries, SERIES_KINDS } from "../../training/made-up/series.ts";
import { exampleOf } from "../../training/teachings.ts";
import { DEFAULT_THRESHOLD, MAIN_FIELDS } from "../../values/model.ts";
import { isReproduced } from "./examples/example.ts";
import { learn } from "./learn.ts";

// The models were trained on series with seeds below 100.
const SEEDS = [200, 201, 202];

function readWith(template, { layout, values: truth }) {
  const { values, confidence } = extract({ layout, template });
  const textsOf = (field) => values[field]?.map(({ text }) => text) ?? [];
  const isWhole = MAIN_FIELDS.every((field) => isReproduced(field, textsOf(field), truth[field]));
  return { isWhole, isAccepted: confidence >= DEFAULT_THRESHOLD };
}

function afterThreeCorrections(issues) {
  const rest = issues.slice(3);
  const { xml } = learn({ examples: issues.slice(0, 3).map(exampleOf), members: rest.map(({ layout }) => layout) });
  return rest.map((issue) => ({
    name: issue.id,
    ...readWith(xml, issue),
    wasWhole: readWith(undefined, issue).isWhole,
  }));
}

const shareThatIs = (key, all) => all.filter((one) => one[key]).length / all.length;

describe.each(Object.keys(SERIES_KINDS))("a made-up series of the kind %s", (kind) => {
  test("is taught by three corrections, and what is accepted is right", { timeout: 240_000 }, () => {
    const read = SEEDS.flatMap((seed) => afterThreeCorrections(madeUpSeries(kind, seed, 12)));
    expect(shareThatIs("wasWhole", read)).toBeLessThan(0.5);
    expect(shareThatIs("isWhole", read)).toBeGreaterThanOrEqual(0.8);
    expect(shareThatIs("isAccepted", read)).toBeGreaterThan(0);
    expect(read.filter(({ isWhole, isAccepted }) => isAccepted && !isWhole)).toEqual([]);
  });
});

const UNPACKED = { compressionLevel: 0 };

/** A page printed, and scanned a little askew on a dirty glass. */
async function scanOf({ pages: [page] }, seed) {
  const pdf = new PDFDocument({ size: [page.width, page.height], margin: 0 });
  for (const { text, box, size } of linesOf(page))
    pdf.font("Times-Roman").fontSize(size).text(text, box.left, box.top, { lineBreak: false });
  const random = seededRandom(seed);
  for (let speck = 0; speck < 150; speck++) pdf.circle(random.whole(0, 612), random.whole(0, 400), 0.3).fill();
  pdf.end();
  const picture = await withOriginal({ file: saved({ "page.pdf": await buffer(pdf) })[0] }, async (printed) =>
    (await printed.picture(1, () => 250 / 72)).toColourspace("b-w").png(UNPACKED).toBuffer(),
  );
  const scan = sharp(picture).rotate(random.between(-0.5, 0.5), { background: "white" }).blur(0.6);
  return saved({ "scan.png": await scan.toColourspace("b-w").withDensity(250).png(UNPACKED).toBuffer() })[0];
}

test(
  "labelled rows in two columns are taught from scans, with their stamps and noise",
  { timeout: 600_000 },
  async () => {
    const issues = [];
    for (const [at, issue] of madeUpSeries("labelledRows", 203, 8).entries())
      issues.push({ ...issue, layout: await readLayout({ file: await scanOf(issue.layout, at), cache: false }) });
    const read = afterThreeCorrections(issues);
    expect(issues[0].layout.pages[0].readFrom).not.toBe("text");
    expect(shareThatIs("isWhole", read)).toBeGreaterThanOrEqual(0.8);
    expect(read.filter(({ isWhole, isAccepted }) => isAccepted && !isWhole)).toEqual([]);
  },
);
