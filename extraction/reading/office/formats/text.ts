import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
import { encodingOf } from "../../../../common/encoding.ts";
import { InputError } from "../../../input-error.ts";
import { decodeText } from "../../../syntax/text-file.ts";
import { countOf } from "../../../values/text.ts";
import { type OfficeFile, paragraphOf } from "../model.ts";
import { checkLength } from "../plain/typesetting.ts";

/** No encoding takes more for a character. */
const MOST_BYTES_EACH = 4;
const CONTROL = /[^\P{Cc}\s]/gu;
const MOST_CONTROLS = 0.02;
const SIZES = { usual: 10, likelyTitle: 13, title: 16 };
/** A line that is this far in, and not the start of a paragraph, was centred by hand. */
const CENTRED = /^ {9,}\S/;
/** A text has no type sizes, so a first line that is short and no sentence is set a little larger. */
const MAY_BE_A_TITLE = /^\s*\p{Lu}.{3,60}[\p{L}\p{N})?]\s*$/u;
/** A line of signs under another makes that a heading. */
const UNDERLINE = /^\s*([=-])\1{3,}\s*$/;

export async function openText(bytes: Buffer): Promise<OfficeFile> {
  checkLength(bytes.length / MOST_BYTES_EACH);
  // A terminal's output has colour codes, and DOS ended a text with a mark.
  const text = stripVTControlCharacters(decodeText(bytes)).replaceAll("\x1a", "").trimEnd();
  checkLength(text.length);
  if (countOf(text, CONTROL) > MOST_CONTROLS * text.length)
    throw new InputError("NOT_A_DOCUMENT", "The file is not plain text. If it is a text, save it as UTF-8.");
  if (!encodingOf(bytes, { isUtf8: isUtf8(bytes) }))
    throw new InputError(
      "UNKNOWN_ENCODING",
      "The text is not in UTF-8, and does not say what it is in, so its letters could be misread. Save it as UTF-8.",
    );
  const lines = text.replace(/^\s*\n/, "").split("\n");
  const paragraphs = lines.flatMap((line, at) => {
    if (UNDERLINE.test(line)) return [];
    const isHeading = UNDERLINE.test(lines[at + 1] ?? "") && !lines[at - 1]?.trim();
    const sizeIfFirst = isHeading ? SIZES.title : MAY_BE_A_TITLE.test(line) ? SIZES.likelyTitle : SIZES.usual;
    return paragraphOf(line, {
      size: at === 0 ? sizeIfFirst : SIZES.usual,
      bold: isHeading,
      alignment: CENTRED.test(line) ? "centre" : "left",
    });
  });
  return { format: "txt", read: async () => ({ paragraphs, margins: [], properties: {} }) };
}
