import { curveThrough, HEIGHT, type Canvas, WIDTH, writeDisclaimer } from "../canvas.ts";
import type { CoverText } from "../model.ts";
import type { Random } from "../random.ts";

const INK = "#0d3b45";
const WATER = ["#cde8e4", "#9fd3cf", "#68b5b6", "#3b929b", "#1f6c7b", INK];

export function drawSurveyCover(canvas: Canvas, text: CoverText, random: Random): void {
  canvas.paint("#f7faf8");
  drawSea(canvas.pdf, random);
  const column = { x: 60, width: 475 };
  canvas.write(text.publisher, { font: "Helvetica-Bold", size: 14, colour: INK }, { ...column, y: 58 });
  const small = { font: "Helvetica", size: 11, colour: INK } as const;
  canvas.write(`Open-File Report ${text.identifier}`, small, { ...column, y: 60, align: "right" });
  canvas.rule({ ...column, y: 84 }, INK, 1.5);
  let y = canvas.write(text.title, { font: "Helvetica-Bold", size: 33, colour: INK }, { ...column, y: 146 });
  y = canvas.write(text.authors.join("\n"), { ...small, size: 15 }, { ...column, y: y + 26 });
  canvas.write(text.date, { ...small, size: 13, colour: "#1f6c7b" }, { ...column, y: y + 24 });
  canvas.write("Charting the shore for those who live by it", { ...small, colour: "#ffffff" }, { ...column, y: 780 });
  writeDisclaimer(canvas, "#9fd3cf");
}

function drawSea(pdf: PDFKit.PDFDocument, random: Random): void {
  pdf
    .circle(random.between(330, 500), random.between(520, 560), random.between(44, 70))
    .fill(random.pick(["#f2a65a", "#ee7b5b", "#f4c95d"]));
  for (const [depth, colour] of WATER.entries()) {
    const crests = Array.from({ length: 7 }, (_, step): [number, number] => [
      (step * WIDTH) / 6,
      560 + depth * 37 + random.between(-26, 26),
    ]);
    curveThrough(pdf, crests).lineTo(WIDTH, HEIGHT).lineTo(0, HEIGHT).fill(colour);
  }
}
