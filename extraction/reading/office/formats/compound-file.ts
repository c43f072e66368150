import CFB from "cfb";
// @ts-expect-error It has no types.
import WordExtractor from "word-extractor";
import { splitAt } from "../../../../common/non-empty.ts";
import type { Properties } from "../../../layout/model.ts";
import { locked, needsLibreOffice, notADocument } from "../errors.ts";
import { type Manuscript, type OfficeFile, paragraphOf } from "../model.ts";
import { propertiesOf } from "../properties.ts";
import { decodeIn } from "./code-pages.ts";

// The numbers are those of Microsoft's specifications [MS-DOC], [MS-PPT], [MS-ODRAW] and [MS-OLEPS].

const WORD = { versionAt: 2, versionOf97: 0xc0, flagsAt: 10, encrypted: 0x100 };
const POWERPOINT = { tokenAt: 12, encrypted: 0xf3d1c4df };
const SHAPE = { settings: Buffer.of(0x0b, 0xf0), idBits: 0x3fff, hasData: 0x8000, wordArt: 0xc0 };
const SUMMARY = { setOffsetAt: 44, codePage: 1, title: 2, subject: 3, author: 4, keywords: 5 };

/** The wrapping of Word and PowerPoint files before 2007, and of later ones that have a password. */
export async function openCompoundFile(bytes: Buffer): Promise<OfficeFile> {
  const container = CFB.parse(bytes);
  function stream(name: string): Buffer | undefined {
    const content = CFB.find(container, `/${name}`)?.content;
    return content && Buffer.from(content);
  }
  if (stream("EncryptedPackage")) throw locked();
  const word = stream("WordDocument");
  if (word) {
    if (word.readUInt16LE(WORD.flagsAt) & WORD.encrypted) throw locked();
    const read = async (): Promise<Manuscript> => {
      if (word.readUInt16LE(WORD.versionAt) < WORD.versionOf97)
        throw needsLibreOffice("The file is from Word 95 or earlier, which only LibreOffice reads.");
      const { paragraphs, margins } = await readWord97(bytes);
      const watermarks = [stream("0Table"), stream("1Table")].flatMap((table) => (table ? wordArtIn(table) : []));
      const properties = summaryIn(stream("\x05SummaryInformation"));
      return {
        paragraphs,
        margins: [...margins, ...watermarks],
        properties,
        hasPictures: Boolean(stream("Data")?.length),
      };
    };
    return { format: "doc", read };
  }
  if (!CFB.find(container, "/PowerPoint Document"))
    throw notADocument("a spreadsheet, an e-mail or another program's file");
  if (stream("Current User")?.readUInt32LE(POWERPOINT.tokenAt) === POWERPOINT.encrypted) throw locked();
  const cause = "The file is from PowerPoint 2003 or earlier, which only LibreOffice reads.";
  return { format: "ppt", read: () => Promise.reject(needsLibreOffice(cause)) };
}

/** The library gives the text without its type sizes. It leaves out tracked deletions, and keeps comments apart. */
async function readWord97(bytes: Buffer): Promise<Omit<Manuscript, "properties">> {
  const document = await new WordExtractor().extract(bytes);
  const asTyped = { filterUnicode: false };
  const texts: string[] = [
    document.getBody(asTyped),
    document.getTextboxes({ ...asTyped, includeHeadersAndFooters: false }),
    document.getFootnotes(asTyped),
    document.getEndnotes(asTyped),
  ];
  const lines = texts.flatMap((text) => text.trimEnd().split("\n"));
  return {
    paragraphs: lines.map((line) => paragraphOf(line, { spaceAfter: 8 })),
    margins: [document.getHeaders(asTyped), document.getTextboxes({ ...asTyped, includeBody: false })],
  };
}

/**
 * The words of watermarks, which are settings of shapes. Before the mark of a shape's settings stands their count, and
 * after it their length. Then each has two bytes of id and four of value, and the data of those that have any follow.
 */
function wordArtIn(table: Buffer): string[] {
  const texts: string[] = [];
  for (let at = table.indexOf(SHAPE.settings, 2); at >= 0; at = table.indexOf(SHAPE.settings, at + 1)) {
    const first = at + 6;
    const end = first + 6 * (table.readUInt16LE(at - 2) >> 4);
    if (end > table.length) continue;
    for (let setting = first, data = end; setting < end; setting += 6) {
      const id = table.readUInt16LE(setting);
      const length = table.readUInt32LE(setting + 2);
      if (!(id & SHAPE.hasData)) continue;
      if ((id & SHAPE.idBits) === SHAPE.wordArt && data + length <= first + table.readUInt32LE(at + 2))
        texts.push(splitAt(table.toString("utf16le", data, data + length), "\0")[0]);
      data += length;
    }
  }
  return texts;
}

/** Damage here costs only the properties. */
function summaryIn(summary: Buffer | undefined): Properties {
  if (!summary) return {};
  try {
    const set = summary.subarray(summary.readUInt32LE(SUMMARY.setOffsetAt));
    const values = new Map<number, Buffer>();
    // After the set's size and count come pairs of an id and an offset. A value follows four bytes that give its type.
    for (let at = 8; at < 8 + 8 * set.readUInt32LE(4); at += 8)
      values.set(set.readUInt32LE(at), set.subarray(set.readUInt32LE(at + 4) + 4));
    const codePage = values.get(SUMMARY.codePage)?.readUInt16LE() ?? 1252;
    const text = (id: number): string | undefined => {
      const value = values.get(id);
      return value && decodeIn(codePage, value.subarray(4, 4 + value.readUInt32LE()));
    };
    const { title, subject, author, keywords } = SUMMARY;
    return propertiesOf({ title: text(title), subject: text(subject), author: text(author), keywords: text(keywords) });
  } catch {
    return {};
  }
}
