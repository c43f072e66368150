import { randomBytes } from "node:crypto";
import { createWriteStream, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import PDFDocument from "pdfkit";
import sharp from "sharp";
import { newFolder, type Recto } from "../../e2e/testing/recto.ts";
import { renderPage } from "../../extraction/reading/render.ts";
import { madeUpCreators } from "../../samples/names.ts";
import { seededRandom } from "../../samples/random.ts";
import { show, showSeconds, timed } from "../support/figures.ts";
import { madeUpReport, savedReport } from "../support/files.ts";
import { largestBelow, megabytesByPart, PART_NAMES, sampling } from "../support/memory.ts";
import { type Place, withNewRecto } from "../support/place.ts";
import { englishWords } from "../support/words.ts";

const GIGABYTE = 2 ** 30;
/** A comment of a JPEG holds 65,535 bytes with its length. */
const COMMENT = Buffer.concat([Buffer.of(0xff, 0xfe, 0xff, 0xff), randomBytes(65_533)]);

/** Pictures of pages, each padded to two megabytes as a scanner's would be. */
async function hugeScan(): Promise<{ file: string; title: string }> {
  const report = madeUpReport({ style: "survey" });
  const source = await savedReport(report);
  const pictureOf = async (page: number): Promise<Buffer> => {
    const jpeg = await sharp(await renderPage({ file: source, page, width: 1700, turn: 0 }))
      .jpeg()
      .toBuffer();
    return Buffer.concat([jpeg.subarray(0, 2), ...Array<Buffer>(30).fill(COMMENT), jpeg.subarray(2)]);
  };
  const cover = await pictureOf(1);
  const inside = await pictureOf(2);
  const file = join(newFolder(), "scan.pdf");
  const pdf = new PDFDocument({ autoFirstPage: false });
  const written = pipeline(pdf, createWriteStream(file));
  for (let size = 0; size < GIGABYTE; size += inside.length) {
    pdf.addPage().image(size === 0 ? cover : inside, 0, 0, { width: 612 });
    await setImmediate();
  }
  pdf.end();
  await written;
  return { file, title: report.truth.title };
}

async function measureScan(server: Recto): Promise<void> {
  const { file, title } = await hugeScan();
  const [time, largest] = await sampling(
    () => largestBelow(process.pid),
    () => timed(() => server.run("import", file, "--collection", "scans")),
  );
  const { total } = await server.ask("query($query: String) { search(query: $query) { total } }", { query: title });
  if (total !== 1) throw new Error("The large scan was not catalogued under its title.");
  showSeconds(`a scan of ${(statSync(file).size / GIGABYTE).toFixed(2)} GB, from the folder to found`, time);
  show("  the largest process", Math.max(...largest), "MB");
}

async function measureDrop(server: Recto, count: number): Promise<void> {
  const folder = newFolder();
  for (let at = 0; at < count; at++) {
    const pdf = new PDFDocument();
    const random = seededRandom(at);
    pdf
      .fontSize(22)
      .text(englishWords(5, random), 72, 180)
      .fontSize(12)
      .text(madeUpCreators(1, random).join(), 72, 300);
    pdf.text(`Made-up Report ${at}`, 72, 360).end();
    writeFileSync(join(folder, `${at}.pdf`), await buffer(pdf));
  }
  const start = performance.now();
  const [{ out, err }, memory] = await sampling(
    () => megabytesByPart(server),
    () => server.run("import", folder, "--collection", "drop"),
  );
  if (!new RegExp(`^${count} files: .* 0 duplicate, 0 failed`).test(out)) throw new Error(out + err);
  showSeconds(`a drop of ${count} one-page files, all accounted for`, performance.now() - start);
  const quarter = memory.length / 4;
  for (const part of PART_NAMES) {
    const sizes = memory.map((sample) => sample[part]);
    for (let at = 0; at < 4; at++) {
      const most = Math.max(...sizes.slice(at * quarter, (at + 1) * quarter));
      show(`  ${part}: most memory in quarter ${at + 1}`, most, "MB");
    }
  }
}

export async function benchLimits(place: Place, count: number): Promise<void> {
  await withNewRecto(place, measureScan);
  await withNewRecto(place, (server) => measureDrop(server, count));
}
