import { HEIGHT, type Canvas, WIDTH, writeDisclaimer } from "../canvas.ts";
import type { CoverText } from "../model.ts";
import type { Random } from "../random.ts";

const GREEN = "#2f4f2a";
const STRAW = "#f6e7b4";

/** Hard to read untaught: the masthead dwarfs the title, officials come first, and the first date is the series'. */
export function drawBulletinCover(canvas: Canvas, text: CoverText, random: Random): void {
  canvas.paint(STRAW);
  canvas.pdf.rect(0, 0, WIDTH, 196).fill(GREEN);
  drawWheat(canvas.pdf, random);
  const page = { x: 48, width: WIDTH - 96 };
  const plain = { font: "Helvetica", size: 11, colour: GREEN } as const;
  canvas.write("Field and Orchard", { font: "Times-Bold", size: 60, colour: STRAW }, { ...page, y: 62 });
  const motto = "Practical research for growers, published since March 1921";
  canvas.write(motto, { font: "Times-Italic", size: 15, colour: STRAW }, { ...page, y: 134 });

  const side = { x: 48, width: 130 };
  let y = 244;
  for (const [name, office] of [
    ["Honoria Blackwood", "Minister"],
    ["Casimir Thorne", "Chief Agronomist"],
  ] as const) {
    y = canvas.write(name, { ...plain, font: "Helvetica-Bold" }, { ...side, y });
    y = canvas.write(office, { ...plain, size: 9 }, { ...side, y }) + 16;
  }
  canvas.write(text.publisher, plain, { ...side, y: y + 14 });

  const main = { x: 222, width: 325 };
  y = canvas.write(text.title, { font: "Times-Bold", size: 23, colour: "#3a2a14" }, { ...main, y: 240 });
  canvas.write(text.authors.join("\n"), { ...plain, size: 12 }, { ...main, y: y + 18 });
  canvas.rule({ ...page, y: 480 }, GREEN);
  canvas.write(`Bulletin ${text.identifier}`, plain, { ...side, y: 492 });
  canvas.write(text.date, plain, { ...main, y: 492 });
  writeDisclaimer(canvas, STRAW);
}

function drawWheat(pdf: PDFKit.PDFDocument, random: Random): void {
  for (let x = 40; x < WIDTH - 20; x += 43) {
    const colour = random.pick(["#c9922e", "#a8702a", "#7d8f3c", "#d9ac45"]);
    const top = random.between(565, 670);
    pdf.save().rotate(random.between(-6, 6), { origin: [x, HEIGHT] });
    pdf
      .moveTo(x, HEIGHT)
      .quadraticCurveTo(x + 9, top + 140, x, top)
      .lineWidth(2)
      .stroke(colour);
    for (let grain = 0; grain < 10; grain++) {
      const y = top + 6 + Math.floor(grain / 2) * 15;
      pdf.save().rotate(grain % 2 ? 30 : -30, { origin: [x + 1, y + 12] });
      pdf
        .ellipse(x + 1, y - 2, 4.5, 11)
        .fill(colour)
        .restore();
    }
    pdf.restore();
  }
  pdf.rect(0, HEIGHT - 42, WIDTH, 42).fill(GREEN);
}
