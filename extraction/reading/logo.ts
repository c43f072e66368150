import sharp from "sharp";
import { InputError } from "../input-error.ts";

export interface DrawnLogo {
  /** In base64. */
  png: string;
  width: number;
  height: number;
  /** The pages on which it would be hard to see, since they show through it and are of its own tone. */
  faintOn: "light" | "dark" | null;
}

const FORMATS = ["svg", "png", "jpeg", "webp", "gif"];
/** Four times the room that it has on a page, which is sharp on any screen. */
const LARGEST = { width: 960, height: 160 };
const MOST_PIXELS = 50_000_000;
/** Mean greys, from 0 to 255, past which a picture sinks into a page. */
const TONES = { dark: 100, light: 210 };

/** Draws a picture anew as a PNG. So nothing but its pixels is ever served: no script, no link and no metadata. */
export async function drawLogo({ base64 }: { base64: string }): Promise<DrawnLogo> {
  const picture = sharp(Buffer.from(base64, "base64"), { limitInputPixels: false, autoOrient: true });
  try {
    const header = await picture.metadata();
    if (!FORMATS.includes(header.format)) throw new Error("It is in another format.");
    if (header.width * header.height > MOST_PIXELS)
      throw new InputError("BAD_INPUT", "The logo has more than 50 million pixels.");
    const { data, info } = await picture
      .resize({ ...LARGEST, fit: "inside" })
      .toColourspace("srgb")
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const { width, height } = info;
    const png = await sharp(data, { raw: { width, height, channels: 4 } })
      .png()
      .toBuffer();
    return { png: png.toString("base64"), width, height, faintOn: faintOn(data) };
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError("BAD_INPUT", "The logo cannot be read. It has to be an SVG, PNG, JPEG, WebP or GIF picture.");
  }
}

function faintOn(rgba: Buffer): DrawnLogo["faintOn"] {
  let cover = 0;
  let grey = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    const opacity = rgba.readUInt8(at + 3) / 255;
    cover += opacity;
    grey += (opacity * (rgba.readUInt8(at) + rgba.readUInt8(at + 1) + rgba.readUInt8(at + 2))) / 3;
  }
  if (cover === 0) throw new InputError("BAD_INPUT", "The logo is blank. An SVG has to hold all that it shows.");
  const hasOwnGround = cover > 0.95 * (rgba.length / 4);
  if (hasOwnGround) return null;
  return grey / cover < TONES.dark ? "dark" : grey / cover > TONES.light ? "light" : null;
}
