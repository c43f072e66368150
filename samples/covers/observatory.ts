import { type Canvas, WIDTH, writeDisclaimer } from "../canvas.ts";
import type { CoverText } from "../model.ts";
import type { Random } from "../random.ts";

const NIGHT = "#131b3a";
const GOLD = "#e3bd6d";
const WHITE = "#fbf8f0";

export function drawObservatoryCover(canvas: Canvas, text: CoverText, random: Random): void {
  canvas.paint(NIGHT);
  drawOrbits(canvas.pdf, random);
  const column = { x: 70, width: WIDTH - 140, align: "center" } as const;
  const gold = { font: "Times-Roman", size: 13, colour: GOLD } as const;
  canvas.write(`Scientific Report ${text.identifier}`, gold, { ...column, y: 60 });
  let y = canvas.write(text.title, { font: "Times-Roman", size: 34, colour: WHITE }, { ...column, y: 122 });
  y = canvas.write(
    text.authors.join("\n"),
    { font: "Times-Italic", size: 16, colour: WHITE },
    { ...column, y: y + 20 },
  );
  canvas.write(text.date, gold, { ...column, y: y + 20 });
  y = canvas.write(text.publisher, { ...gold, font: "Times-Bold", size: 17 }, { ...column, y: 748 });
  canvas.write("Division of Optical and Radio Astronomy", { ...gold, size: 11, colour: WHITE }, { ...column, y });
  writeDisclaimer(canvas, "#9aa3c7");
}

function drawOrbits(pdf: PDFKit.PDFDocument, random: Random): void {
  const x = WIDTH / 2;
  const y = 560;
  const flatness = random.between(0.36, 0.52);
  pdf.save().rotate(random.between(-20, 20), { origin: [x, y] });
  for (let radius = 70; radius < 250; radius += 42) {
    pdf
      .ellipse(x, y, radius, radius * flatness)
      .lineWidth(1)
      .stroke("#6f7bb0");
    const angle = random.between(0, 2 * Math.PI);
    pdf
      .circle(x + radius * Math.cos(angle), y + radius * flatness * Math.sin(angle), random.between(5, 13))
      .fill(random.pick([WHITE, "#e58f65", "#86b8d9", "#b9a5e0"]));
  }
  pdf.circle(x, y, random.between(20, 28)).fill(GOLD).restore();
  for (let star = 0; star < 50; star++) {
    pdf.circle(random.between(24, WIDTH - 24), random.between(400, 725), random.between(0.5, 1.4)).fill(WHITE);
  }
}
