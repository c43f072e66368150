import { HEIGHT, type Canvas, WIDTH, writeDisclaimer } from "../canvas.ts";
import type { CoverText } from "../model.ts";
import type { Random } from "../random.ts";

const CLARET = "#7a1f2e";
const INK = "#2a2321";

export function drawThesisCover(canvas: Canvas, text: CoverText, random: Random): void {
  const { pdf } = canvas;
  canvas.paint(CLARET);
  pdf.roundedRect(34, 34, WIDTH - 68, HEIGHT - 68, 4).fill("#fbf5e6");
  const column = { x: 90, width: WIDTH - 180, align: "center" } as const;
  const plain = { font: "Times-Roman", size: 13, colour: INK } as const;
  let y = canvas.write(text.title, { font: "Times-Bold", size: 27, colour: CLARET }, { ...column, y: 112 });
  y = canvas.write("by", { ...plain, font: "Times-Italic" }, { ...column, y: y + 22 });
  canvas.write(text.authors.join("\n"), { ...plain, size: 18 }, { ...column, y: y + 12 });
  drawRosette(pdf, WIDTH / 2, 440, random.whole(7, 14));
  const statement =
    "A thesis submitted in partial fulfilment of the requirements\nfor the degree of Doctor of Philosophy";
  canvas.write(statement, { ...plain, font: "Times-Italic" }, { ...column, y: 560 });
  y = canvas.write("Faculty of Arts and Letters", plain, { ...column, y: 632 });
  y = canvas.write(text.publisher, { font: "Times-Bold", size: 16, colour: CLARET }, { ...column, y: y + 2 });
  canvas.write(text.date, plain, { ...column, y: y + 22 });
  canvas.write(`Thesis No. ${text.identifier}`, { ...plain, size: 10 }, { ...column, y: 764 });
  writeDisclaimer(canvas, "#f1d9d4");
}

function drawRosette(pdf: PDFKit.PDFDocument, x: number, y: number, petals: number): void {
  for (let petal = 0; petal < petals; petal++) {
    pdf.save().rotate((360 * petal) / petals, { origin: [x, y] });
    pdf
      .ellipse(x, y - 34, 20, 34)
      .lineWidth(1)
      .stroke("#b08a3e")
      .restore();
  }
  pdf.circle(x, y, 74).lineWidth(2.5).stroke(CLARET);
  pdf.circle(x, y, 9).fill(CLARET);
}
