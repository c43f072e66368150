import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../package-path.ts";

// The word lists are in lists/, a file for each language. lists/README.md gives their form.

const FOLDER = packagePath("extraction/words/lists");

type Lists = Map<string, string[]>;

function parseLists(text: string): Lists {
  const lists: Lists = new Map();
  let entries: string[] = [];
  for (const line of text.split(/\r?\n/).filter((each) => each && !each.startsWith("#"))) {
    const name = /^\[([a-z ]+)\]$/.exec(line)?.[1];
    if (name) {
      entries = [];
      lists.set(name, entries);
    } else entries.push(...line.split(", "));
  }
  return lists;
}

const LANGUAGES = new Map(
  readdirSync(FOLDER)
    .filter((file) => file.endsWith(".txt"))
    .toSorted()
    .map((file) => [file.replace(".txt", ""), parseLists(readFileSync(`${FOLDER}/${file}`, "utf8"))]),
);

/** A list in each language that has it. */
export function listByLanguage(name: string): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const [language, lists] of LANGUAGES) {
    const list = lists.get(name);
    if (list) found.set(language, list);
  }
  if (found.size === 0) throw new Error(`No language has the word list "${name}".`);
  return found;
}

const entriesOf = (names: string[]): string[] => names.flatMap((name) => [...listByLanguage(name).values()].flat());

/** The words of some lists, in all languages. */
export const wordsOf = (...names: string[]): ReadonlySet<string> => new Set(entriesOf(names));

/** The source of a pattern for any entry of some lists, in all languages. */
export const anyOf = (...names: string[]): string => `(?:${entriesOf(names).join("|")})`;

// Patterns for folded text that has an entry somewhere, opens with one, closes with one, or is one.
export const somewhere = (...names: string[]): RegExp => new RegExp(`(?:^| )${anyOf(...names)}(?: |$)`);
export const opening = (...names: string[]): RegExp => new RegExp(`^${anyOf(...names)}(?: |$)`);
export const closing = (...names: string[]): RegExp => new RegExp(`(?:^| )${anyOf(...names)}$`);
export const whole = (...names: string[]): RegExp => new RegExp(`^${anyOf(...names)}$`);
/** As `somewhere`, but it finds each place, and takes no space with it. */
export const everywhere = (...names: string[]): RegExp => new RegExp(`(?<![^ ])${anyOf(...names)}(?![^ ])`, "g");
