import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import { InputError } from "../extraction/input-error.ts";
import { MODELS_FOLDER, type Models } from "../extraction/metadata/models.ts";
import type { Labelled } from "../extraction/training/document.ts";
import { readOutOfSource } from "../extraction/training/evaluate.ts";
import { readFolders } from "../extraction/training/folder.ts";
import { madeUpDocuments } from "../extraction/training/made-up/documents.ts";
import { train } from "../extraction/training/train.ts";
import { extractionLine } from "../extraction/values/json-keys.ts";

const report = (step: string): void => console.error(step);

async function saveModels(models: Models): Promise<void> {
  await rm(MODELS_FOLDER, { recursive: true, force: true });
  await mkdir(MODELS_FOLDER);
  for (const [name, model] of Object.entries(models)) {
    await writeFile(join(MODELS_FOLDER, `${name}.json`), `${JSON.stringify(model)}\n`);
  }
  report(`Wrote ${MODELS_FOLDER}. Raise READER_VERSION in extraction/versions.ts before you release them.`);
}

async function saveResults(real: Labelled[], folders: string[], into: string): Promise<void> {
  await mkdir(into, { recursive: true });
  const extractions = [...readOutOfSource(real, madeUpDocuments(), report)];
  for (const [at, folder] of folders.entries()) {
    const lines = extractions
      .filter(([document]) => document.folder === folder)
      .map(([{ file }, extraction]) => `${JSON.stringify({ file, ...extractionLine(extraction) })}\n`);
    const file = join(into, `${at + 1}.jsonl`);
    await writeFile(file, lines.join(""));
    report(`Wrote ${file}, for ${folder}.`);
  }
}

const command = new Command("npm run train --")
  .description("Rebuilds the reader's models from labelled PDFs.")
  .argument("<folders...>", "each with a truth.jsonl")
  .option(
    "--evaluate <folder>",
    "leave the models alone, and write what is read with models that never saw each source",
  )
  .parse();

try {
  const real = await readFolders(command.args, (done, all) => done % 100 === 0 && report(`Read ${done} of ${all}`));
  const { evaluate } = command.opts<{ evaluate?: string }>();
  if (evaluate) await saveResults(real, command.args, evaluate);
  else await saveModels(train([...real, ...madeUpDocuments()], report).models);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  command.error(error.message);
}
