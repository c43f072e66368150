import { readFile, stat } from "node:fs/promises";
import { InputError } from "../../input-error.ts";
import { checkedHeadOf } from "../original.ts";
import { damaged, notADocument } from "./errors.ts";
import { openCompoundFile } from "./formats/compound-file.ts";
import { openEpub } from "./formats/epub.ts";
import { openOpenDocument } from "./formats/open-document.ts";
import { openOpenXml } from "./formats/open-xml.ts";
import { openRtf } from "./formats/rtf.ts";
import { openText } from "./formats/text.ts";
import { wrappingOf } from "./kinds.ts";
import type { OfficeFile } from "./model.ts";
import { type Package, withPackage } from "./package.ts";

/** Of the formats that are read whole. */
const LARGEST_MB = 400;

/** Opens a file as what its bytes say it is. One that is in no format at all is taken for plain text. */
export async function withOfficeFile<Result>(
  file: string,
  use: (opened: OfficeFile) => Promise<Result>,
): Promise<Result> {
  const wrapping = wrappingOf(await checkedHeadOf(file));
  if (wrapping === "zip") return withPackage(file, async (parts) => use(await openZipped(parts).catch(refuse)));
  if ((await stat(file)).size > LARGEST_MB * 2 ** 20)
    throw new InputError("TOO_LARGE", `The file is larger than the limit of ${LARGEST_MB} MB for its format.`);
  const open = wrapping === "rtf" ? openRtf : wrapping === "compound file" ? openCompoundFile : openText;
  return use(await open(await readFile(file)).catch(refuse));
}

export const refuse = (error: unknown): Promise<never> => Promise.reject(damaged(error));

async function openZipped(parts: Package): Promise<OfficeFile> {
  if (parts.has("[Content_Types].xml")) return openOpenXml(parts);
  if (parts.has("META-INF/container.xml")) return openEpub(parts);
  if (parts.has("mimetype")) return openOpenDocument(parts);
  throw notADocument("a ZIP archive");
}
