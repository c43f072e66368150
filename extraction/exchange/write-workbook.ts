import { open } from "node:fs/promises";
import writeExcelFile from "write-excel-file/node";
import { LONGEST_CELL, TOO_LONG } from "./cells.ts";

const COLUMN_WIDTH = 28;

/** Makes a workbook of a file that has a row on each line, as a JSON list. The first row is the headings. */
export async function writeWorkbook({ rowsFile, output }: { rowsFile: string; output: string }): Promise<void> {
  const rows: ReturnType<typeof textCell>[][] = [];
  for await (const line of (await open(rowsFile)).readLines()) rows.push((JSON.parse(line) as string[]).map(textCell));
  const columns = rows[0]?.map(() => ({ width: COLUMN_WIDTH }));
  await writeExcelFile(rows, { sheet: "Records", stickyRowsCount: 1, columns }).toFile(output);
}

/** In the format "@", a cell stays text when it is edited. So empty cells have it too. */
function textCell(text: string): { value: string; type: StringConstructor; format: string } {
  // In a workbook, _x0041_ stands for a letter, and the library leaves it to us to escape that.
  const value = text.length > LONGEST_CELL ? TOO_LONG : text.replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
  return { value, type: String, format: "@" };
}
