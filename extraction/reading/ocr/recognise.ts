import { type Cache, digestOf } from "../cache.ts";
import { type Bitmap, toPgm } from "./bitmap.ts";
import { type OcrWord, parseHocr } from "./hocr.ts";
import { chooseEngine, type Segmentation } from "./tesseract.ts";

/** Tesseract's answer is cached by the very pixels that it was shown, so it outlasts any change to layout analysis. */
export async function recognise(bitmap: Bitmap, mode: Segmentation, cache: Cache): Promise<OcrWord[][]> {
  const engine = await chooseEngine();
  const image = toPgm(bitmap);
  const key = digestOf("hocr", engine.name, mode, image);
  let hocr = await cache.get<string>(key);
  if (hocr === undefined) {
    hocr = await engine.recognise(image, { dpi: Math.max(70, Math.round(72 * bitmap.scale)), mode });
    await cache.set(key, hocr);
  }
  return parseHocr(hocr);
}
