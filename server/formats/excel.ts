import { monthNumber } from "../../extraction/values/dates.ts";

// What spreadsheets do to text, and how that is guarded against and taken back.

/** Several values share a cell as they do in DSpace. */
const SEPARATOR = "||";
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** An apostrophe keeps a cell from running as a formula. A value that starts with one gets another, so that it comes back whole. */
export function toCell(values: string[]): string {
  const joined = values.map((value) => value.replace(/\\(?=\\*(?:\||$))|\|/g, "\\$&")).join(SEPARATOR);
  return FORMULA.test(joined) ? `'${joined}` : joined;
}

export function fromCell(cell: string): string[] {
  const bare = cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
  const values = [""];
  for (const [token] of bare.matchAll(/\\\\(?=\\*(?:\||$))|\\\||\|\||[^]/g)) {
    if (token === SEPARATOR) values.push("");
    else values[values.length - 1] += token.length === 2 ? token[1]! : token;
  }
  return values.map((value) => value.trim()).filter(Boolean);
}

/** Excel counts days from here. */
const EPOCH = Date.UTC(1899, 11, 30);

/** Whether a cell is what a spreadsheet makes of a value by merely opening and saving it. */
export function isRewritten(value: string, cell: string): boolean {
  if (/^\d+(?:\.\d+)?$/.test(value) && /^\d[\d,. ]*(?:E\+\d+)?$/i.test(cell)) {
    const readings = [cell.replace(/[, ]/g, ""), cell.replace(/[. ]/g, "").replace(",", ".")].map(Number);
    return readings.some((number) =>
      /E/i.test(cell) ? Math.abs(number / Number(value) - 1) < 1e-2 : number === Number(value),
    );
  }
  const [year, month, day = 1] = /^\d{4}-\d\d(?:-\d\d)?$/.test(value) ? value.split("-").map(Number) : [];
  if (!year || !month) return false;
  if (cell === String((Date.UTC(year, month - 1, day) - EPOCH) / 86_400_000)) return true;
  const parts = (cell.replace(/[ T]0?0:00.*| 12:00.* AM$/, "").match(/\d+|\p{L}+/gu) ?? []).map(
    (part) => monthNumber(part) ?? Number(part),
  );
  const spellings = [year, year % 100].flatMap((y) => [
    [y, month, day],
    [day, month, y],
    [month, day, y],
    ...(value.length === 7
      ? [
          [month, y],
          [y, month],
        ]
      : []),
  ]);
  return spellings.some((spelling) => spelling.join() === parts.join());
}
