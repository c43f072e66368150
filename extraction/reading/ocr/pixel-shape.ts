import { fromFile } from "geotiff";

/** A fine fax, at 204 by 196 dpi, reads well as it is. */
const NEARLY_SQUARE = 1.1;
/** Past this, the resolutions are nonsense. */
const MOST_OBLONG = 5;

/**
 * How many times as tall as wide the pixels of a TIFF's page are: about 2 for a fax at 204 by 98 dpi. sharp tells only
 * the resolution across. Where none can be read, pixels are square.
 */
export async function pixelShape(file: string, page: number): Promise<number> {
  const shape = await statedShape(file, page).catch(() => 1);
  const oblong = Math.max(shape, 1 / shape);
  return oblong > NEARLY_SQUARE && oblong <= MOST_OBLONG ? shape : 1;
}

async function statedShape(file: string, page: number): Promise<number> {
  const tiff = await fromFile(file);
  try {
    const { fileDirectory } = await tiff.getImage(page - 1);
    const resolution = async (tag: "XResolution" | "YResolution"): Promise<number> => {
      const [dots, length] = (await fileDirectory.loadValue(tag)) as unknown as [number, number];
      return dots / length;
    };
    return (await resolution("XResolution")) / (await resolution("YResolution"));
  } finally {
    await tiff.close();
  }
}
