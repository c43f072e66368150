import type { Style } from "../../layout/model.ts";

/** The part of pdfjs's font object that is read here. */
export interface PdfFont {
  name?: string;
  loadedName?: string;
  bold?: boolean;
  black?: boolean;
  italic?: boolean;
  vertical?: boolean;
  isType3Font?: boolean;
  fontMatrix?: number[];
}

// pdfjs leaves `bold` and `italic` unset for embedded fonts, so the name has to tell. TeX's fonts abbreviate.
const BOLD_IN_WORDS = /bold|black|heavy|demi|-medi(?!um)|hei\b/i;
const BOLD_SUFFIX = /[-,.](bd?|bi|sb)$|(TB|TBI)$/i;
const BOLD_IN_TEX = /^(cm|ec|sf|tc|lm)\w*?(bx|b\d|ssdc|sx)/i;
const ITALIC = /ital|obli|slant|kursiv|[-,.](\w*it|b?i)$|^(cm|ec|sf|tc)\w*?(ti|sl|mi|ssi|bi)\d|(TI|TBI)$/i;

export function faceOf(font: PdfFont): Omit<Style, "size"> {
  // Bitmap fonts have no names, and must still be told apart.
  const name =
    (font.isType3Font ? font.loadedName?.replace(/.*_/, "Type3-") : font.name?.replace(/^[A-Z]{6}\+/, "")) ?? "";
  return {
    bold: Boolean(font.bold || font.black) || [BOLD_IN_WORDS, BOLD_SUFFIX, BOLD_IN_TEX].some((sign) => sign.test(name)),
    italic: Boolean(font.italic) || ITALIC.test(name),
    ...(name && { font: name }),
  };
}
