import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import { InputError } from "../extraction/input-error.ts";
import { extract } from "../extraction/metadata/extract.ts";
import { MODELS_FOLDER, type Models } from "../extraction/metadata/models.ts";
import type { Labelled } from "../extraction/training/document.ts";
import { readFolders } from "../extraction/training/folder.ts";
import type { CrossFitting } from "../extraction/training/folds.ts";
import { madeUpClasses, madeUpDocuments } from "../extraction/training/made-up/documents.ts";
import { classesAmong, teachAndRead, TEACHINGS } from "../extraction/training/teachings.ts";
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

async function saveLines(file: string, lines: object[]): Promise<void> {
  await writeFile(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  report(`Wrote ${file}.`);
}

/** For the first folder, 1.jsonl has what is read untaught, and 1-taught-3-0.jsonl what is read after 3 examples at shift 0. */
async function saveResults(fitting: CrossFitting, folders: string[], into: string): Promise<void> {
  await mkdir(into, { recursive: true });
  const untaught = (one: Labelled): object => extractionLine(extract({ layout: one.layout }, fitting.modelsFor(one)));
  for (const [at, folder] of folders.entries()) {
    const own = fitting.documents.filter((one) => one.folder === folder);
    await saveLines(
      join(into, `${at + 1}.jsonl`),
      own.map((one) => ({ file: one.file, ...untaught(one) })),
    );
    for (const teaching of TEACHINGS) {
      const lines = classesAmong(own)
        .flatMap((members) => [...teachAndRead(members, teaching, fitting.modelsFor(members[0]))])
        .map(([one, extraction]) => ({ file: one.file, ...extractionLine(extraction), untaught: untaught(one) }));
      await saveLines(join(into, `${at + 1}-taught-${teaching.examples}-${teaching.shift}.jsonl`), lines);
    }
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
  const real = await readFolders(command.args, (done, all) => {
    if (done % 100 === 0) report(`Read ${done} of ${all}`);
  });
  const { evaluate } = command.opts<{ evaluate?: string }>();
  const fitting = train([...real, ...madeUpDocuments()], madeUpClasses(), report);
  if (evaluate) await saveResults(fitting, command.args, evaluate);
  else await saveModels(fitting.models);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  command.error(error.message);
}
