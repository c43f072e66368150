import { writeFile } from "node:fs/promises";
import { Command } from "commander";
import { InputError } from "../extraction/input-error.ts";
import { MODELS_FILE } from "../extraction/listings/fit/models.ts";
import { groupBy } from "../extraction/lists.ts";
import { shippedOntologies } from "../extraction/ontologies/shipped.ts";
import { readLabelledPages } from "../extraction/training/listings/folder.ts";
import { madeUpIndexes } from "../extraction/training/listings/made-up-indexes.ts";
import { MADE_UP_ONTOLOGIES, madeUpOthers } from "../extraction/training/listings/made-up-others.ts";
import { type Outcomes, trainOn } from "../extraction/training/listings/train.ts";
import { trialsOf } from "../extraction/training/listings/trials.ts";
import { DEFAULT_THRESHOLD } from "../extraction/values/model.ts";

function report({ pages, records }: Outcomes, realSites: Set<string>): void {
  const isReal = ({ labelled }: { labelled: { site: string } }): boolean => realSites.has(labelled.site);
  const kindOf = (page: (typeof pages)[number]): string =>
    `${isReal(page) ? "Real" : "Made-up"} pages that fit ${page.wanted ? "a" : "no"} ${page.isLearned ? "learned" : "written"} ontology`;
  for (const [kind, own] of groupBy(pages, kindOf)) {
    const wrong = own.filter(({ chosen, wanted }) => chosen !== wanted);
    console.log(`${kind}: ${own.length - wrong.length} of ${own.length} right`);
    for (const { labelled, chosen = "nothing", chance } of wrong)
      console.log(`  ${labelled.name}: ${chosen}, ${chance.toFixed(2)}`);
  }
  const real = records.filter(isReal);
  for (const [fits, own] of groupBy(real, (record) => record.fits)) {
    const accepted = own.filter(({ chance }) => chance >= DEFAULT_THRESHOLD);
    const rightIn = (some: typeof real): number => some.filter(({ right }) => right).length;
    const kind = fits ? "Real records" : "Real records of a wrong ontology";
    console.log(
      `${kind}: ${rightIn(own)} of ${own.length} right; ${rightIn(accepted)} of the ${accepted.length} accepted`,
    );
  }
}

const command = new Command("npm run train-listings --")
  .description(
    "Fits the weights by which an ontology is chosen and a record trusted, and checks them on sites left out.",
  )
  .argument("<folders...>", "each with web pages and a truth.jsonl")
  .option("--evaluate", "only check, and leave the models alone")
  .parse();

try {
  const shipped = shippedOntologies();
  const names = shipped.map(({ name }) => name);
  const real = await Promise.all(command.args.map((folder) => readLabelledPages(folder, names)));
  const { models, outcomes } = trainOn(
    await trialsOf([...real.flat(), ...madeUpIndexes(), ...madeUpOthers()], [...shipped, ...MADE_UP_ONTOLOGIES]),
  );
  report(outcomes, new Set(real.flat().map(({ site }) => site)));
  if (!command.opts<{ evaluate?: boolean }>().evaluate) {
    await writeFile(MODELS_FILE, `${JSON.stringify(models, undefined, 2)}\n`);
    console.error(`Wrote ${MODELS_FILE}.`);
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  command.error(error.message);
}
