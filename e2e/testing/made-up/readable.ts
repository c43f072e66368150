import { randomBytes } from "node:crypto";
import sharp from "sharp";
import { onePage } from "./awkward-files.ts";

/** Twelve made-up pages with an outline and a script. Each has a picture of noise, so the whole takes 3 MB. */
export async function longReport(): Promise<Buffer> {
  const raw = { width: 290, height: 290, channels: 3 } as const;
  const noise = (): Promise<Buffer> =>
    sharp(randomBytes(raw.width * raw.height * 3), { raw })
      .png()
      .toBuffer();
  const pictures = await Promise.all(Array.from({ length: 11 }, noise));
  return onePage("A Made-up Survey of the Harbour and of All the Birds That Nest There", (pdf, catalogue) => {
    const script = { S: "JavaScript", JS: new String("app.alert('The script ran')") };
    Object.assign(catalogue, { OpenAction: script });
    for (const [at, picture] of pictures.entries()) {
      const page = at + 2;
      pdf.addPage().image(picture, 72, 72, { width: 100 });
      pdf.outline.addItem(`Chapter ${page}`);
      pdf.text(`Page ${page} tells of the harbour, and of the birds that nest on the wall.`, 72, 200);
      if (page % 4 === 0) pdf.text("The keepers who live here forbid the use\nof nets in the spring.", 72, 650);
    }
  });
}

/** A made-up TIFF with a line of text on each page, and no text layer. */
export async function scanOf(lines: string[]): Promise<Buffer> {
  const pages = lines.map((line) => {
    const text = `<text x="100" y="200" font-family="serif" font-size="40">${line}</text>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="500">${text}</svg>`;
    return sharp(Buffer.from(svg)).flatten({ background: "white" }).png().toBuffer();
  });
  const pixelsToTheMillimetre = 300 / 25.4;
  return sharp(await Promise.all(pages), { join: { animated: true } })
    .tiff({ compression: "lzw", xres: pixelsToTheMillimetre, yres: pixelsToTheMillimetre })
    .toBuffer();
}
