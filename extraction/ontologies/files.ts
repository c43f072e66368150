import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { InputError } from "../input-error.ts";
import { didYouMean } from "../syntax/problem.ts";
import { cleanText, readTextFile } from "../syntax/text-file.ts";
import { compileOntology } from "./language/compile.ts";
import { entriesOf } from "./language/lexicon.ts";
import { parseOntology } from "./language/parser.ts";
import type { OntologySource } from "./model.ts";
import { shippedOntologies } from "./shipped.ts";

/** Writes word lists into the end of an ontology, so that one text holds all of it. */
function withWordLists(source: string, lists: { name: string; text: string }[]): string {
  const quoted = (text: string): string => `"${text.replace(/["\\\n]/g, " ").trim()}"`;
  const blocks = lists.map(({ name, text }) => {
    const entries = entriesOf(cleanText(text));
    if (entries.length === 0) throw new InputError("BAD_ONTOLOGY", `The word list "${name}" is empty.`);
    return `\nlexicon ${quoted(name)} has\n  ${entries.map(quoted).join(",\n  ")};\n`;
  });
  return [source, ...blocks].join("");
}

/** Reads an ontology with the word lists that lie beside it, as NAME.txt or words/NAME.txt. */
async function readOntologyFile(path: string): Promise<OntologySource> {
  const name = basename(path, extname(path));
  const source = await readTextFile(path);
  const { frames, lexicons } = parseOntology(source, name);
  const used = frames.flatMap(({ constants, reject }) => [
    ...constants.flatMap(({ finders }) =>
      finders.filter(({ kind }) => kind === "lexicon").map(({ token }) => token.text),
    ),
    ...reject.filter(({ kind }) => kind === "lexicon").flatMap(({ tokens }) => tokens.map(({ text }) => text)),
  ]);
  const lists = [];
  for (const list of new Set(used)) {
    const places = ["", "words"].map((folder) => join(dirname(path), folder, `${basename(list, ".txt")}.txt`));
    const file = places.find((place) => existsSync(place));
    if (file && !lexicons.has(list)) lists.push({ name: list, text: await readTextFile(file) });
  }
  const whole = { name, source: withWordLists(source, lists) };
  compileOntology(whole);
  return whole;
}

/** A shipped ontology by its name, or any other by its path. */
export async function findOntology(nameOrFile: string): Promise<OntologySource> {
  const shipped = shippedOntologies();
  const found = shipped.find(({ name }) => name === nameOrFile);
  if (found) return found;
  if (existsSync(nameOrFile) || /[./\\]/.test(nameOrFile)) return readOntologyFile(nameOrFile);
  const names = shipped.map(({ name }) => name);
  const advice = didYouMean(nameOrFile, names) || ` Give a file, or one of ${names.join(", ")}.`;
  throw new InputError("UNKNOWN_ONTOLOGY", `There is no ontology "${nameOrFile}".${advice}`);
}
