import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../input-error.ts";
import { withPdf } from "./open.ts";

const MOST_FILES = 5000;
const MOST_BYTES = 4 * 2 ** 30;

export interface PortfolioFile {
  /** Only ever a label. */
  name: string;
  /** Where its bytes were written. Missing if they could not be read. */
  file?: string;
}

/** Writes the files of a portfolio into a folder. */
export function unpackPortfolio({ file, folder }: { file: string; folder: string }): Promise<PortfolioFile[]> {
  return withPdf(file, async (document) => {
    const attachments = [...((await document.getAttachments()) ?? [])];
    if (attachments.length > MOST_FILES)
      throw new InputError("TOO_LARGE", `The portfolio holds more than the limit of ${MOST_FILES} files.`);
    const files: PortfolioFile[] = [];
    let size = 0;
    for (const [at, [id, { filename }]] of attachments.entries()) {
      const bytes = await document.getAttachmentContent(id).catch(() => null);
      size += bytes?.length ?? 0;
      if (size > MOST_BYTES) throw new InputError("TOO_LARGE", "The portfolio expands to more than the limit of 4 GB.");
      const path = join(folder, String(at));
      if (bytes) await writeFile(path, bytes);
      files.push({ name: filename || id, ...(bytes && { file: path }) });
    }
    return files;
  });
}
