import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

export interface Label {
  file: string;
  path: string;
  series: string;
  scanned?: boolean;
  title?: string;
  creators?: string[];
  date?: string;
  identifier?: string;
  publisher?: string;
}

/** Real documents and their right values. Files are named from the folder of the list. */
export function readLabels(list: string): Label[] {
  const lines = readFileSync(list, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line)).map((label) => ({ ...label, path: resolve(dirname(list), label.file) }));
}
