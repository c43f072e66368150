import { readFile } from "node:fs/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { createCanvas } from "@napi-rs/canvas";
import type { Sharp } from "sharp";
import { boxOnBaseline } from "../../../layout/content.ts";
import { composePage } from "../../../layout/page.ts";
import { type Original, pixelsFor } from "../../original.ts";
import { type Manuscript, paragraphOf } from "../model.ts";
import { fontOf, IN_FONT } from "./font.ts";
import { type PlainPage, typeset } from "./typesetting.ts";

/** A line of JSON for each page, so that opening one does not parse the others. */
export function writePlainPages(manuscript: Manuscript): Uint8Array {
  const pages = Array.from(typeset(manuscript), (page) => JSON.stringify(page));
  if (pages.length > 0) return gzipSync(pages.join("\n"), { level: 3 });
  // A book of pictures still has a title.
  const title = manuscript.stated?.title?.[0]?.text ?? "…";
  return writePlainPages({ ...manuscript, paragraphs: [paragraphOf(title, { size: 22, alignment: "centre" })] });
}

export async function openPlainPages(file: string): Promise<Omit<Original, "mediaType" | "properties">> {
  const pages = gunzipSync(await readFile(file))
    .toString()
    .split("\n");
  const pageAt = (number: number): PlainPage => JSON.parse(pages[number - 1]!);
  return {
    pageCount: pages.length,
    page(number) {
      const { words: set, ...size } = pageAt(number);
      const words = set.map(({ left, baseline, width, ...word }) => ({
        ...word,
        box: boxOnBaseline(left, left + width, baseline, word.size),
      }));
      return composePage({ number, ...size, turn: 0, readFrom: "text", words, stamps: [], images: [], rules: [] });
    },
    size: pageAt,
    content: () => Promise.reject(new Error("A plain page has words, and no drawing.")),
    picture: (number, scaleFor) => draw(pageAt(number), scaleFor),
    close: async () => {},
  };
}

async function draw(page: PlainPage, scaleFor: (size: PlainPage) => number): Promise<Sharp> {
  const { width, height } = pixelsFor(page, scaleFor(page));
  const canvas = createCanvas(width, height);
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.fillStyle = "black";
  context.scale(width / page.width, height / page.height);
  for (const word of page.words) {
    context.font = fontOf(word, !IN_FONT.test(word.text));
    context.fillText(word.text, word.left, word.baseline, word.width);
  }
  const { default: sharp } = await import("sharp");
  return sharp(Buffer.from(canvas.data()), { raw: { width, height, channels: 4 } }).removeAlpha();
}
