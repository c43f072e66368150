import { type Canvas, WIDTH, writeDisclaimer } from "../canvas.ts";
import type { CoverText } from "../model.ts";
import type { Random } from "../random.ts";

const INK = "#22201e";
const PAPER = "#fffdf8";
const TILES = ["#d9482b", "#f0b429", "#27548a", INK, "#efe6d2"];
const TILE = WIDTH / 5;

export function drawMemoCover(canvas: Canvas, text: CoverText, random: Random): void {
  canvas.paint(PAPER);
  for (let tile = 0; tile < 15; tile++) drawTile(canvas.pdf, (tile % 5) * TILE, Math.floor(tile / 5) * TILE, random);
  const column = { x: TILE, width: WIDTH - TILE - 50 };
  const typed = { font: "Courier", size: 12, colour: INK } as const;
  const red = { font: "Courier-Bold", size: 13, colour: "#c23b20" } as const;
  canvas.write(`Technical Memorandum ${text.identifier}`, red, { ...column, y: 398 });
  const y = canvas.write(text.title, { font: "Helvetica-Bold", size: 28, colour: INK }, { ...column, y: 436 });
  canvas.write(text.authors.join(", "), { ...typed, size: 13 }, { ...column, y: y + 20 });
  canvas.rule({ ...column, y: 724 }, INK, 2);
  canvas.write(text.publisher, { ...typed, font: "Courier-Bold" }, { ...column, y: 738 });
  canvas.write("Systems Research Group", typed, { ...column, y: 755 });
  canvas.write(text.date, typed, { ...column, y: 738, align: "right" });
  writeDisclaimer(canvas, "#6b665f");
}

/** A square with a disc or a quarter of one. */
function drawTile(pdf: PDFKit.PDFDocument, x: number, y: number, random: Random): void {
  const ground = random.pick(TILES);
  const figure = random.pick(TILES.filter((colour) => colour !== ground));
  pdf.rect(x, y, TILE, TILE).fill(ground);
  pdf.save().rect(x, y, TILE, TILE).clip();
  if (random.whole(0, 3) === 0) pdf.circle(x + TILE / 2, y + TILE / 2, TILE / 3);
  else pdf.circle(x + TILE * random.whole(0, 1), y + TILE * random.whole(0, 1), TILE);
  pdf.fill(figure).restore();
}
