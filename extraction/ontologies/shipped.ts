import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../package-path.ts";
import { entriesOf, Lexicon } from "./language/lexicon.ts";
import type { OntologySource } from "./model.ts";

const ONTOLOGY_EXTENSION = ".ontology";

const namesIn = (folder: string, extension: string): string[] =>
  readdirSync(packagePath(folder))
    .filter((file) => file.endsWith(extension))
    .map((file) => file.slice(0, -extension.length))
    .sort();

export function shippedOntologies(): OntologySource[] {
  return namesIn("ontologies", ONTOLOGY_EXTENSION).map((name) => {
    return { name, source: readFileSync(packagePath("ontologies", name + ONTOLOGY_EXTENSION), "utf8") };
  });
}

export function shippedLexiconNames(): string[] {
  return namesIn("ontologies/words", ".txt");
}

const lexicons = new Map<string, Lexicon>();

/** Any ontology may use a word list that ships with Recto. */
export function shippedLexicon(name: string): Lexicon | undefined {
  if (!lexicons.has(name) && shippedLexiconNames().includes(name)) {
    lexicons.set(name, new Lexicon(entriesOf(readFileSync(packagePath("ontologies/words", `${name}.txt`), "utf8"))));
  }
  return lexicons.get(name);
}
