import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { chunk } from "es-toolkit";
import { readText } from "../../extraction/reading/full-text.ts";
import { seededRandom } from "../../samples/random.ts";
import { englishWords } from "./words.ts";

/** The text of each page of the report with some number. */
export type Pages = (serial: number) => string[];

const WORDS_ON_A_PAGE = 250;
/** A scan without a text layer has fewer on a page. */
const FEWEST_CHARACTERS = 500;

export function madeUpPages(count: number): Pages {
  return (serial) => {
    const random = seededRandom(serial + 1e7);
    return Array.from({ length: count }, () => englishWords(WORDS_ON_A_PAGE, random));
  };
}

async function pagesIn(file: string): Promise<string[]> {
  if (extname(file) === ".txt") return readFileSync(file, "utf8").split("\f").slice(0, -1);
  if (extname(file) !== ".pdf") return [];
  return (await readText({ file, first: 1, last: Infinity })).map(({ text }) => text);
}

/** Every run of so many pages in a folder's PDFs and pdftotext's files, used over and over. */
export async function realPages(folder: string, count: number): Promise<Pages> {
  const runs: string[][] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort())
    runs.push(...chunk(await pagesIn(join(folder, name)), count));
  const whole = runs.filter((run) => run.length === count && run.join("").length >= count * FEWEST_CHARACTERS);
  if (whole.length === 0) throw new Error(`No file in ${folder} has ${count} pages of text.`);
  console.log(`  ${whole.length} different runs of ${count} real pages`);
  return (serial) => whole[serial % whole.length] ?? [];
}
