import type { PDFDocumentProxy } from "pdfjs-dist";
import { InputError } from "../../input-error.ts";

/** In whatever language, a placeholder is a few lines that name the program to get. */
const ASKS_FOR_READER = /adobe|acrobat|please wait/i;
const LONGEST_PLACEHOLDER = 2000;

/** Throws for a PDF whose one page only stands in for its content, since that page would give the record its title. */
export async function refusePlaceholder(document: PDFDocumentProxy): Promise<void> {
  if (document.numPages > 1) return;
  const found = await document.getMetadata().catch(() => undefined);
  const info = (found?.info ?? {}) as { IsCollectionPresent?: boolean; IsXFAPresent?: boolean };
  if (info.IsCollectionPresent && (await document.getAttachments())?.size) {
    throw new InputError(
      "PORTFOLIO",
      "The PDF is a portfolio of other files. Import it into a library, and each of them gets its own record.",
    );
  }
  if (info.IsXFAPresent && (await showsOnlyNotice(document))) {
    throw new InputError(
      "XFA_FORM",
      "The PDF is an XFA form, whose pages only Adobe Reader can draw. Print it to a PDF there, and import that.",
    );
  }
}

/** Many XFA forms also have ordinary pages, and those can be read. */
async function showsOnlyNotice(document: PDFDocumentProxy): Promise<boolean> {
  const page = await document.getPage(1);
  const { items } = await page.getTextContent();
  const text = items.map((item) => ("str" in item ? item.str : "")).join(" ");
  if (text.length > LONGEST_PLACEHOLDER || !ASKS_FOR_READER.test(text)) return false;
  return !(await page.getAnnotations()).some(({ fieldType }) => fieldType && fieldType !== "Sig");
}
