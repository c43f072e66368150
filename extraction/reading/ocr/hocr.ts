import { SaxesParser } from "saxes";
import { centreX } from "../../layout/geometry.ts";
import type { Box } from "../../layout/model.ts";

/** A word as Tesseract gives it, in pixels. */
export interface OcrWord {
  text: string;
  /** Around its ink. */
  box: Box;
  baseline: number;
  /** From 0 to 1. */
  confidence: number;
  /** It runs up or down the page. */
  upright: boolean;
}

const LINE_CLASSES = new Set(["ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat"]);

/** The lines of an hOCR page (https://kba.github.io/hocr-spec/1.2/), which both engines write. */
export function parseHocr(hocr: string): OcrWord[][] {
  const lines: OcrWord[][] = [];
  let lineTitle = "";
  let word: OcrWord | undefined;
  const parser = new SaxesParser();
  parser.on("opentag", ({ attributes: { class: kind = "", title = "" } }) => {
    if (LINE_CLASSES.has(kind)) {
      lineTitle = title;
      lines.push([]);
    } else if (kind === "ocrx_word") {
      const line = lines.at(-1);
      if (!line) return;
      word = startWord(title, lineTitle);
      line.push(word);
    }
  });
  parser.on("text", (text) => {
    if (word) word.text += text.trim();
  });
  parser.on("closetag", ({ name }) => {
    if (name === "span") word = undefined;
  });
  parser.write(hocr).close();
  return lines.map((line) => line.filter(({ text }) => text !== "")).filter((line) => line.length > 0);
}

function startWord(title: string, lineTitle: string): OcrWord {
  const box = boxIn(title);
  const line = boxIn(lineTitle);
  const [slope = 0, offset = 0] = numbersIn(lineTitle, "baseline");
  return {
    text: "",
    box,
    baseline: line.bottom + offset + slope * (centreX(box) - line.left),
    confidence: (numbersIn(title, "x_wconf")[0] ?? 0) / 100,
    upright: lineTitle.includes("textangle"),
  };
}

function boxIn(title: string): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = numbersIn(title, "bbox");
  return { left, top, right, bottom };
}

function numbersIn(title: string, name: string): number[] {
  const property = title.split(/;\s*/).find((each) => each.startsWith(`${name} `));
  return property?.split(" ").slice(1).map(Number) ?? [];
}
