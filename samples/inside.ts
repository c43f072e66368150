import { HEIGHT, type Canvas, WIDTH } from "./canvas.ts";
import type { Series, Topic } from "./model.ts";
import type { Random } from "./random.ts";

const COLUMN = { x: 80, width: WIDTH - 160 };
const BODY = { font: "Times-Roman", size: 11.5, colour: "#222222" } as const;

const CAUTIONS =
  "These results come from a limited span of years and should be carried elsewhere with care. Gaps in the record " +
  "were left as gaps, and nothing was filled in by estimate. Where two sources disagreed we went back to the " +
  "original, and the few cases that could not be settled are left out of the totals.";
const THANKS =
  "We thank the volunteers, technicians and archivists who gave their time, and the colleagues who read the drafts. " +
  "The notes and tables behind this work are deposited with the publisher and may be consulted on request.";

/** Draws a page after the cover: the abstract, the results, the conclusions, then appendices. */
export function drawInsidePage(canvas: Canvas, number: number, topic: Topic, series: Series, random: Random): void {
  let y = 90;
  const paragraph = (text: string): void => {
    y = canvas.write(text, BODY, { ...COLUMN, y, align: "justify" }) + 24;
  };
  const section = (heading: string, text: string): void => {
    y = canvas.write(heading, { font: "Helvetica-Bold", size: 13, colour: series.accent }, { ...COLUMN, y }) + 6;
    paragraph(text);
  };

  if (number === 2) {
    section("Abstract", topic.abstract);
    paragraph(`Keywords: ${topic.keywords}`);
    section("1. Sources and method", series.method);
  } else if (number === 3) {
    const count = random.whole(120, 900);
    section("2. Results", `In all, ${count} observations passed our checks and are shown below. ${topic.finding}`);
    drawChart(canvas, y, series.accent, random);
    y += 190;
    paragraph("Figure 1. Observations in each period of the study.");
  } else if (number === 4) {
    section("3. Discussion", CAUTIONS);
    section("Acknowledgements", THANKS);
  } else {
    const readings = Array.from({ length: 60 }, () => random.between(1, 99).toFixed(1));
    section(`Appendix ${number - 4}`, `The readings of this period, in the order taken: ${readings.join(", ")}.`);
  }
  canvas.write(String(number), { ...BODY, size: 9 }, { ...COLUMN, y: HEIGHT - 56, align: "center" });
}

function drawChart(canvas: Canvas, top: number, colour: string, random: Random): void {
  const bars = 12;
  const height = 170;
  const pitch = COLUMN.width / bars;
  for (let bar = 0; bar < bars; bar++) {
    const length = 30 + bar * 7 + random.between(0, 60);
    canvas.pdf.rect(COLUMN.x + bar * pitch + 5, top + height - length, pitch - 10, length).fill(colour);
  }
  canvas.rule({ ...COLUMN, y: top + height }, BODY.colour);
}
