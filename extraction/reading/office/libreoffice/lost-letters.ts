// LibreOffice draws every letter that no font has as the same box, and its PDF says that this box is the first of them.
// So without a Chinese font, "河口的潮汐" reads as "河河河河河".

/** The fonts that come with LibreOffice have these scripts. */
const MAY_LACK_A_FONT = /[^\P{L}\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}]/gu;

/** A PDF may give a joined form or a radical for a letter. */
const lettersIn = (text: string): Set<string> => new Set(text.normalize("NFKC").match(MAY_LACK_A_FONT));

/** Whether a PDF lacks the letters of the text that it was made of. A few may be missing for other reasons. */
export async function losesLetters(pdf: string, text: string): Promise<boolean> {
  const unseen = lettersIn(text);
  const half = unseen.size / 2;
  if (unseen.size < 2) return false;
  const { withPdf } = await import("../../pdf/open.ts");
  return withPdf(pdf, async (document) => {
    for (let number = 1; number <= document.numPages && unseen.size >= half; number++) {
      const { items } = await (await document.getPage(number)).getTextContent();
      for (const letter of lettersIn(items.map((item) => ("str" in item ? item.str : "")).join("")))
        unseen.delete(letter);
    }
    return unseen.size >= half;
  });
}
