import { copyFile, writeFile } from "node:fs/promises";
import { hasCode, InputError } from "../../input-error.ts";
import { tidy } from "../../values/text.ts";
import { needsLibreOffice } from "./errors.ts";
import { openOpenDocument } from "./formats/open-document.ts";
import { OFFICE_TYPES, TYPES_FOR_LIBREOFFICE } from "./kinds.ts";
import { type Convert, withLibreOffice } from "./libreoffice/convert.ts";
import { losesLetters } from "./libreoffice/lost-letters.ts";
import { type Manuscript, type OfficeFile, type Rendition, textOfParagraph } from "./model.ts";
import { refuse, withOfficeFile } from "./open.ts";
import { withPackage } from "./package.ts";
import { writePlainPages } from "./plain/pages.ts";

export interface LayOutRequest {
  file: string;
  /** Where the pages are written. */
  output: string;
  /** The program. Without it the pages are plain. */
  libreOffice?: string;
  /** Plain pages will not do where LibreOffice fails. */
  insists?: boolean;
}

/** Gives pages to an office document, an EPUB or a text. */
export function layOut({ file, output, libreOffice, insists }: LayOutRequest): Promise<Rendition> {
  return withOfficeFile(file, async (opened) => {
    const mediaType = OFFICE_TYPES[opened.format];
    const describe = ({ margins, properties, stated }: Manuscript, laidOut: boolean): Rendition => {
      const lines = margins.flatMap((text) => text.split(/[\n\f\t]/)).map(tidy);
      return { mediaType, laidOut, properties, stated, margins: [...new Set(lines)].filter(Boolean) };
    };
    let failure: InputError | undefined;
    if (libreOffice && TYPES_FOR_LIBREOFFICE.includes(mediaType)) {
      try {
        return describe(await withLibreOffice(libreOffice, (convert) => toPdf(opened, file, output, convert)), true);
      } catch (error) {
        if (insists || !hasCode(error, "NOT_LAID_OUT")) throw error;
        failure = error;
      }
    }
    const manuscript = await plainManuscriptOf(opened).catch((error: unknown) => Promise.reject(failure ?? error));
    await writeFile(output, writePlainPages(manuscript));
    return describe(manuscript, false);
  });
}

const hasText = ({ paragraphs }: Manuscript): boolean => paragraphs.some((one) => /\S/.test(textOfParagraph(one)));

async function manuscriptOf(opened: OfficeFile): Promise<Manuscript> {
  const manuscript = await opened.read().catch(refuse);
  if (hasText(manuscript) || manuscript.hasPictures || manuscript.stated?.title) return manuscript;
  throw new InputError("EMPTY_FILE", "The document is empty: it has no text and no pictures.");
}

async function plainManuscriptOf(opened: OfficeFile): Promise<Manuscript> {
  const manuscript = await manuscriptOf(opened);
  if (hasText(manuscript) || manuscript.stated?.title) return manuscript;
  throw needsLibreOffice("The document has only pictures, which are read once it is laid out.");
}

async function toPdf(opened: OfficeFile, file: string, output: string, convert: Convert): Promise<Manuscript> {
  const { format, cleanCopy } = opened;
  if (!cleanCopy) {
    // An old binary file cannot be cleaned as it is.
    const newer = await convert((input) => copyFile(file, input), format, format === "ppt" ? "odp" : "odt");
    return withPackage(newer, async (parts) =>
      toPdf(await openOpenDocument(parts, { hasFreshDates: true }), newer, output, convert),
    );
  }
  const manuscript = await manuscriptOf(opened);
  const pdf = await convert(async (input) => writeFile(input, await cleanCopy().catch(refuse)), format, "pdf");
  if (await losesLetters(pdf, manuscript.paragraphs.map(textOfParagraph).join("\n")))
    throw new InputError(
      "NOT_LAID_OUT",
      "LibreOffice has no font for the document's letters. Install one for its script, such as Noto.",
    );
  await copyFile(pdf, output);
  return manuscript;
}
