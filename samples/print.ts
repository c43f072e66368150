import { buffer } from "node:stream/consumers";
import { type Canvas, canvasOf, HEIGHT, WIDTH } from "./canvas.ts";
import { drawInsidePage } from "./inside.ts";
import type { Series, Topic, Truth } from "./model.ts";
import { seededRandom } from "./random.ts";

export interface PrintOptions {
  seed: number;
  /** With the cover; 4 unless told. The abstract is on page 2. */
  pages?: number;
  /** A restriction stamped on the cover, such as "CONFIDENTIAL". */
  stamp?: string;
  /** Needed to open the file. */
  password?: string;
  /** The file opens without a password, but forbids copying. */
  restrictCopying?: boolean;
}

export async function print(series: Series, topic: Topic, truth: Truth, options: PrintOptions): Promise<Uint8Array> {
  const { default: PDFDocument } = await import("pdfkit");
  const pdf = new PDFDocument({
    size: [WIDTH, HEIGHT],
    margin: 0,
    // The file's id follows from these, and the clock must not enter it.
    info: { CreationDate: new Date(0), Creator: "Recto sample generator" },
    userPassword: options.password,
    ...(options.restrictCopying && { ownerPassword: "owner", permissions: { copying: false } }),
  });
  const canvas = canvasOf(pdf);
  const random = seededRandom(options.seed);
  const text = {
    ...truth,
    authors: truth.creators.map((name) => name.split(", ").reverse().join(" ")),
    date: printedDate(truth.date),
    identifier: truth.identifiers[0] ?? "",
  };
  series.drawCover(canvas, text, random);
  if (options.stamp) drawStamp(canvas, options.stamp);
  for (let number = 2; number <= (options.pages ?? 4); number++) {
    pdf.addPage();
    drawInsidePage(canvas, number, topic, series, random);
  }
  pdf.end();
  return buffer(pdf);
}

function printedDate(iso: string): string {
  const [year, month, day] = iso.split("-");
  const monthName = month && new Date(`2000-${month}-15`).toLocaleString("en", { month: "long" });
  return [day && Number(day), monthName, year].filter(Boolean).join(" ");
}

function drawStamp(canvas: Canvas, words: string): void {
  const red = "#c1121f";
  canvas.pdf.roundedRect(60, 8, WIDTH - 120, 38, 4).fillAndStroke("#ffffff", red);
  const frame = { x: 66, y: 14, width: WIDTH - 132, align: "center" } as const;
  canvas.write(words, { font: "Helvetica-Bold", size: 11, colour: red }, frame);
}
