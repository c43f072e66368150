import iconv from "iconv-lite";
import { monthNumber } from "../values/dates/dates.ts";

// What a spreadsheet program does to text by merely opening and saving it.

/** Excel counts days from here. */
const EPOCH = Date.UTC(1899, 11, 30);
const NUMBER = /^[+-]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:E[+-]?\d+)?$/i;
const MIDNIGHT = /[ T]0?0:00.*| 12:00.* AM$/;
const DATE_PART = String.raw`(?:\d{1,4}|\p{L}{3,12})`;
/** A month's name needs no separator after it, as in "MARCH1". */
const DATE_SEPARATOR = String.raw`(?:[-/. ]+|(?<=\p{L})(?=\d))`;
const PARTS_OF_A_DATE = new RegExp(String.raw`^${DATE_PART}(?:${DATE_SEPARATOR}${DATE_PART}){1,2}\.?$`, "u");
/** As 1996-12-01, as 01-12-1996 or 1. 12. 1996, and as 12/1/96. */
const DATES_IN_FIGURES = [/^\d{4}([-/.])\d\d?\1\d\d?$/, /^\d\d?([-/.]) ?\d\d?\1 ?\d{4}$/, /^\d\d?([/.])\d\d?\1\d\d$/];

/** Whether a cell is the value after it was taken for a number, a date, a time or a truth value. */
export function isRewritten(value: string, cell: string): boolean {
  if (/^(?:true|false)$/i.test(value)) return cell === value.toUpperCase();
  if (/^\d\d?:\d\d$/.test(value))
    return [value, value.replace(/^0/, "")].some((time) => cell === time || cell.startsWith(`${time}:00`));
  return isSameNumber(value, cell) || isSameDate(value, cell.replace(MIDNIGHT, ""));
}

/** With a point for the decimals, and with a comma. */
function numbersIn(text: string): number[] {
  const bare = text.replace(/(?<=\d)\s(?=\d{3})/g, "").replace(/^\((.*)\)$/, "-$1");
  if (!NUMBER.test(bare)) return [];
  return [bare.replace(/,(?=\d{3}(?!\d))/g, ""), bare.replace(/\.(?=\d{3}(?!\d))/g, "").replace(",", ".")].map(Number);
}

function isSameNumber(value: string, cell: string): boolean {
  // No program adds zeros in front, so a person did.
  if (/^0\d/.test(cell)) return false;
  const exponential = /^-?(\d[.,]?\d*)E[+-]\d+$/i.exec(cell)?.[1];
  const digits = Math.min(15, exponential?.replace(/\D/, "").length ?? 15);
  // Past the fifteenth, digits become zeros.
  const cut = value.replace(/(?<=^\d{15})\d+$/, (rest) => "0".repeat(rest.length));
  if (cut !== value && !exponential) return cell === cut;
  return numbersIn(value).some((number) => numbersIn(cell).includes(Number(number.toPrecision(digits))));
}

interface Day {
  /** Missing where the program supplies the present one. */
  year?: string;
  month: number;
  day: number;
}

/** Every day that the text can be taken for, in one country or another. */
function daysIn(text: string): Day[] {
  if (!PARTS_OF_A_DATE.test(text)) return [];
  const [a = "", b = "", c] = text.match(/\d+|\p{L}+/gu) ?? [];
  const orders: [year: string | undefined, month: string, day: string][] = c
    ? [
        [a, b, c],
        [c, b, a],
        [c, a, b],
      ]
    : [
        [a, b, "1"],
        [b, a, "1"],
        [undefined, a, b],
        [undefined, b, a],
      ];
  return orders
    .map(([year, month, day]) => ({ year, month: monthNumber(month) ?? Number(month), day: Number(day) }))
    .filter(({ year = "0", month, day }) => /^\d+$/.test(year) && month >= 1 && month <= 12 && day >= 1 && day <= 31);
}

function isSameDate(value: string, cell: string): boolean {
  const days = daysIn(value);
  if (/^\d{5}$/.test(cell))
    return days.length > 0 && isSameDate(value, new Date(EPOCH + Number(cell) * 86_400_000).toISOString().slice(0, 10));
  // A person who turns 96-12 into 96/12, or "MAY 1996" into "May 1996", has written no spreadsheet's date.
  const isNamed = /\p{L}/u.test(cell) && !(/\p{L}/u.test(value) && /\d{4}/.test(cell));
  if (!isNamed && !DATES_IN_FIGURES.some((form) => form.test(cell))) return false;
  const isSameYear = (one?: string, other?: string): boolean =>
    one === undefined || other === undefined
      ? one === undefined
      : one === other || (Math.min(one.length, other.length) <= 2 && Number(one) % 100 === Number(other) % 100);
  return daysIn(cell).some((shown) =>
    days.some(({ year, month, day }) => month === shown.month && day === shown.day && isSameYear(year, shown.year)),
  );
}

/** Whether a cell has a form that a program gives to what it took for a date or a number, and people do not. */
export function looksRewritten(cell: string): boolean {
  const month = /^(?:(\p{L}{3,4})\.?-\d\d|\d\d?-(\p{L}{3,4})\.?)$/u.exec(cell)?.slice(1).join("");
  return month ? monthNumber(month) !== undefined && month !== month.toUpperCase() : /^\d[.,]\d+E\+\d\d$/.test(cell);
}

const STAND_INS = /[?_\uFFFD]/;

/**
 * Whether a cell is the value with letters lost or garbled. `codePage` is given if the file may have been saved in one.
 * Windows then puts a similar letter for some that the page lacks, such as r for ř.
 */
export function hasLostLetters(value: string, cell: string, codePage?: string): boolean {
  if (!/[^ -~]/.test(value)) return false;
  if (isGarbled(value, cell)) return true;
  let at = 0;
  for (const character of value) {
    if (cell.startsWith(character, at)) at += character.length;
    else if (character <= "~" || at >= cell.length) return false;
    else if (STAND_INS.test(cell.charAt(at))) at += character.length === 2 && cell[at + 1] === "?" ? 2 : 1;
    else if (codePage && /[\p{Script=Latin}\p{P}\p{S}]/u.test(character) && lacks(codePage, character)) at++;
    else return false;
  }
  return at === cell.length;
}

/** UTF-8 that was opened as a code page has a character for each of its bytes. */
function isGarbled(value: string, cell: string): boolean {
  if (cell.length !== Buffer.byteLength(value)) return false;
  return ["windows-1250", "windows-1251", "windows-1252", "macintosh"].some(
    (page) => iconv.decode(Buffer.from(value), page) === cell,
  );
}

function lacks(codePage: string, character: string): boolean {
  return iconv.encodingExists(codePage) && iconv.decode(iconv.encode(character, codePage), codePage) !== character;
}

/** As in "Dvo?ák" and "?????". */
const MARKS_FOR_LETTERS = /\?{3}|\p{L}\?{1,2}\p{Ll}/u;

/**
 * A word of an edited cell that has lost letters, so that saving the edit would save the loss. It is a damaged copy of
 * one of the old words, or a new word that a code page could not hold.
 */
export function damagedWordIn(cell: string, values: string[], codePage?: string): string | undefined {
  if (!/[?\uFFFD]/.test(cell)) return undefined;
  const wordsOf = (text: string): string[] => text.replace(/https?:\S+/g, "").split(/[\s,.;:()"]+/);
  const old = new Set(values.flatMap(wordsOf));
  const vulnerable = [...old].filter((word) => /[^ -~]/.test(word));
  return [...new Set(wordsOf(cell))]
    .filter((word) => /[?\uFFFD]/.test(word) && !old.has(word))
    .find(
      (word) =>
        word.includes("\uFFFD") ||
        (codePage && MARKS_FOR_LETTERS.test(word)) ||
        vulnerable.some((was) => hasLostLetters(was, word, codePage)),
    );
}
