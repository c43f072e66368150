// How a field's values stand in one cell.

/** Excel holds no more, and cuts a longer cell of a CSV file short. */
export const LONGEST_CELL = 32_767;
/** What a workbook says in place of a longer one. It comes back as no edit. */
export const TOO_LONG = "[Too long for a cell. Edit this field in Recto.]";

/** Several values share a cell as they do in DSpace. */
const SEPARATOR = "||";
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** An apostrophe keeps a cell from running as a formula. A value that starts with one gets another, so that it comes back whole. */
export function toCell(values: string[]): string {
  const cell = joined(values);
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

/** A workbook's text cell never runs, so it needs the apostrophe only to keep one of its own. */
export function toTextCell(values: string[]): string {
  return values[0]?.startsWith("'") ? toCell(values) : joined(values);
}

function joined(values: string[]): string {
  return values.map((value) => value.replace(/\\(?=\\*(?:\||$))|\|/g, "\\$&")).join(SEPARATOR);
}

export function fromCell(cell: string): string[] {
  const bare = cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
  if (!/[|\\]/.test(bare)) return bare.trim() ? [bare.trim()] : [];
  const values = [""];
  for (const [token] of bare.matchAll(/\\\\(?=\\*(?:\||$))|\\\||\|\||[^]/g)) {
    if (token === SEPARATOR) values.push("");
    else values[values.length - 1] += token.length === 2 ? token.charAt(1) : token;
  }
  return values.map((value) => value.trim()).filter(Boolean);
}
