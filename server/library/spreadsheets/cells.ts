import { LONGEST_CELL } from "../../../extraction/exchange/cells.ts";
import { damagedWordIn, hasLostLetters, isRewritten, looksRewritten } from "../../../extraction/exchange/damage.ts";
import type { FieldType } from "../../../extraction/values/fields.ts";
import { tidy } from "../../../extraction/values/text.ts";
import { refuse } from "../core/input.ts";

/** How the cell came, which decides what may have happened to it. */
export interface Journey {
  /** A workbook's text cell is never taken for a number or a date. */
  kind: "csv" | "text" | "converted";
  codePage?: string;
}

const FORMULA_ERROR = /^#(?:NAME\?|N\/A|NULL!|NUM!|REF!|VALUE!|DIV\/0!|#{3,})$/;

/** A workbook's date, or a number with more digits than it keeps. */
const DATE_OR_ROUNDED = /^\d{4}-\d\d-\d\d|e\+|^\d{16}/;

const NUMBERINGS = ["volume", "issue", "pages", "seriesNumber", "grant"];

/** A cell's values as the person meant them: a damaged copy of what was exported stands for that. */
export function asMeant(
  cells: string[],
  exported: string[],
  journey: Journey,
): { texts: string[]; isDamaged: boolean } {
  const cell = cells.join("||");
  const whole = exported.join("||");
  if (cell === whole) return { texts: exported, isDamaged: false };
  const wasCutShort = whole.length > LONGEST_CELL && cell.length > 0.9 * LONGEST_CELL && whole.startsWith(cell);
  // Only a whole cell is taken for a number, a date or a formula.
  const wasConverted =
    journey.kind !== "text" &&
    cells.length === 1 &&
    (FORMULA_ERROR.test(cell) ? /^[=+\-@]/.test(whole) : exported.length === 1 && isRewritten(whole, cell));
  if (wasCutShort || wasConverted) return { texts: exported, isDamaged: true };

  const unchanged = new Map(exported.map((text) => [tidy(text), text]));
  const given = new Set(cells.map(tidy));
  const missing = exported.filter((text) => !given.has(tidy(text)));
  let isDamaged = false;
  const texts = cells.map((text) => {
    const same = unchanged.get(tidy(text));
    if (same !== undefined) return same;
    const damaged = missing.find((value) => hasLostLetters(value, text, journey.codePage));
    if (damaged === undefined) return text;
    // Two names may be damaged alike, so each stands for one cell only.
    missing.splice(missing.indexOf(damaged), 1);
    isDamaged = true;
    return damaged;
  });
  return { texts, isDamaged };
}

/** Refuses an edit that a spreadsheet program has had a hand in, or that can be read in two ways. */
export function checkEdit(
  { name: field, type }: { name: string; type: FieldType | undefined },
  text: string,
  exported: string[],
  { kind, codePage }: Journey,
): void {
  const lost = damagedWordIn(text, exported, codePage);
  if (lost) refuse(`"${lost}" in ${field} has lost letters. Type them again, and save as .xlsx or as "CSV UTF-8".`);
  if (FORMULA_ERROR.test(text)) refuse(`"${text}" in ${field} is a spreadsheet's error, and no value.`);
  const isConverted = kind === "converted" ? DATE_OR_ROUNDED.test(text) : kind === "csv" && looksRewritten(text);
  if (field === "identifier" && isConverted)
    refuse(
      `The identifier "${text}" was taken for a date or a number. Type it again in a cell that is formatted as text.`,
    );
  // "3-5" for pages becomes the fifth of March.
  if (NUMBERINGS.includes(field) && isConverted)
    refuse(
      `"${text}" in ${field} was taken for a date or a number. Type it again in a cell that is formatted as text.`,
    );
  if (type === "date" && isConverted && kind === "csv")
    refuse(
      `The date "${text}" does not say its year in full. Write it like 1996-03, in a cell that is formatted as text.`,
    );
  const [, first = 0, second = 0] =
    (type === "date" && /^(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b/.exec(text)?.map(Number)) || [];
  if (first > 0 && first <= 12 && second <= 12 && first !== second)
    refuse(`The date "${text}" could have its day or its month first. Write it like 1996-03-14.`);
}
