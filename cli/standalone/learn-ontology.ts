import { existsSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { InputError } from "../../extraction/input-error.ts";
import { parseHtml } from "../../extraction/listings/page/html.ts";
import { findOntology } from "../../extraction/ontologies/files.ts";
import { type ExampleLine, parseExampleLines } from "../../extraction/ontologies/learning/examples-file.ts";
import { learnOntology } from "../../extraction/ontologies/learning/learn.ts";
import type { ExamplePage, Unplaced } from "../../extraction/ontologies/learning/model.ts";
import { compileSparingly } from "../../extraction/pool/v8-flags.ts";
import { readTextFile } from "../../extraction/syntax/text-file.ts";
import { readSaved } from "./saved-page.ts";

interface Options {
  title?: string;
  improve?: string;
}

const FAULTS: Record<Unplaced["code"], string> = {
  "not-on-page": "is not on the page",
  "not-reproduced": "is on the page, but the ontology does not read it",
};

export async function learnOntologyFrom(examplesFile: string, { title, improve }: Options): Promise<void> {
  compileSparingly();
  const lines = parseExampleLines(await readTextFile(examplesFile), examplesFile);
  async function pageOf({ file, records }: ExampleLine): Promise<ExamplePage> {
    try {
      const page = await readSaved(existsSync(file) ? file : resolve(dirname(examplesFile), file));
      // Here, a page that is none can still be named.
      parseHtml(page);
      return { page, records };
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.code, `${file}: ${error.message}`) : error;
    }
  }
  const { source, counts, unplaced } = await learnOntology({
    name: basename(examplesFile, extname(examplesFile)),
    pages: await Promise.all(lines.map(pageOf)),
    dublinCore: { title },
    improving: improve === undefined ? undefined : await findOntology(improve),
  });
  for (const [at, { file }] of lines.entries())
    for (const { record, field, text, code } of unplaced.filter(({ page }) => page === at))
      console.error(`${file}, record ${record + 1}: ${field} "${text}" ${FAULTS[code]}.`);
  for (const [at, { file }] of lines.entries())
    console.error(`${file}: the ontology reads ${counts[at]} record${counts[at] === 1 ? "" : "s"}.`);
  process.stdout.write(source);
}
