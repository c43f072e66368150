import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { newFolder } from "../../e2e/testing/recto.ts";
import { seededRandom } from "../../samples/random.ts";
import { show, showSeconds, timed } from "../support/figures.ts";
import { madeUpPages, realPages } from "../support/pages.ts";
import { type Place, runOrFail, withNewRecto } from "../support/place.ts";
import { englishWords } from "../support/words.ts";
import { bytesIn, HOURS_MS } from "./search.ts";

const PAGES = 50;
const WORKED_OUT_FOR = 20_000;
/** What fits a page in the type that is used here. */
const MOST_CHARACTERS = 5000;

function printed(serial: number, pages: string[]): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false, info: { Title: `Made up ${serial}` } });
  const title = englishWords(6, seededRandom(serial));
  for (const [at, text] of pages.entries()) {
    pdf.addPage();
    if (at === 0) pdf.fontSize(20).text(title);
    const western = text.replace(/[^ -~\u00A0-\u00FF]+/g, " ");
    pdf.fontSize(9).text(western.slice(0, MOST_CHARACTERS), { height: 560 });
  }
  pdf.end();
  return buffer(pdf);
}

/** From a folder of long reports until the last word of each can be found. */
export async function benchFullText(place: Place, count: number, textFolder: string | undefined): Promise<void> {
  const pagesOf = textFolder ? await realPages(textFolder, PAGES) : madeUpPages(PAGES);
  const folder = newFolder();
  for (let serial = 0; serial < count; serial++)
    writeFileSync(join(folder, `${serial}.pdf`), await printed(serial, pagesOf(serial)));
  await withNewRecto(place, async (server) => {
    await server.settled();
    const time = await timed(async () => {
      await runOrFail(server, "import", folder, "--collection", "reports");
      await server.settled({ background: true, limitMs: HOURS_MS });
    });
    showSeconds(`${count} reports of ${PAGES} pages, until all their text is found`, time);
    show(`  worked out for ${WORKED_OUT_FOR}`, (time / count / 3_600_000) * WORKED_OUT_FOR, "h");
    show("  index for each page, with its record's share", bytesIn(server, "search") / count / PAGES / 1000, "KB");
  });
}
