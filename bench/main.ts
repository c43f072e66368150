import { cpus, totalmem } from "node:os";
import { Argument, type OptionValues, program } from "commander";
import { removeFolders } from "../e2e/testing/recto.ts";
import { benchCatalogue } from "./library/catalogue.ts";
import { benchHarvest } from "./library/exchange.ts";
import { benchFaults } from "./library/faults.ts";
import { benchFullText } from "./library/full-text.ts";
import { benchImport } from "./library/import.ts";
import { benchLibrary } from "./library/library.ts";
import { benchLimits } from "./library/limits.ts";
import { benchModel } from "./library/model.ts";
import { benchRest } from "./library/rest.ts";
import { benchRights } from "./library/rights.ts";
import { benchSearch } from "./library/search.ts";
import { benchExtraction } from "./reading/extraction.ts";
import { benchLearning } from "./reading/learning.ts";
import { benchLoop } from "./reading/loop.ts";
import { benchReading } from "./reading/reading.ts";
import { show } from "./support/figures.ts";

let intoEmpty: number | undefined;
const PARTS: Record<string, (options: OptionValues) => Promise<void>> = {
  reading: (options) => benchReading(options.labels),
  extraction: (options) => benchExtraction(options.pages),
  async import(options) {
    intoEmpty = await benchImport(options, Number(options.files));
  },
  rest: benchRest,
  catalogue: (options) => benchCatalogue(options, Number(options.entries)),
  learning: (options) => benchLearning(options, Number(options.members)),
  async library(options) {
    const intoFull = await benchLibrary(options, options.records.map(Number), Number(options.files));
    if (intoEmpty && intoFull) show("the import's rate, to that into an empty library", intoEmpty / intoFull);
  },
  async search(options) {
    const size = Number(options.records.at(-1));
    const reports = Number(options.reports);
    if (size > 0) await benchSearch(options, { size, files: Number(options.files), textFolder: options.text });
    if (reports > 0) await benchFullText(options, reports, options.text);
  },
  rights: (options) => benchRights(options, Number(options.records[0])),
  harvest: (options) => benchHarvest(options, Number(options.records.at(-1))),
  limits: (options) => benchLimits(options, Number(options.drop)),
  faults: (options) => benchFaults(Number(options.kills)),
  model: (options) => benchModel(Number(options.modelKills), Number(options.seed)),
  loop: async (options) =>
    options.labels ? benchLoop(options.labels, options.results) : console.log("It needs --labels."),
};

program
  .addArgument(new Argument("[part...]", "all that can run, unless told").choices(Object.keys(PARTS)))
  .option("--postgres", "run the libraries on a PostgreSQL of the benchmark's own")
  .option("--records <sizes...>", "of the generated libraries", ["10000", "100000"])
  .option("--keep <folder>", "where they are kept, so that the next run need not make them")
  .option("--drop <count>", "of files in one import, among the limits: an hour's worth at ten a second", "36000")
  .option("--files <count>", "to import", "2000")
  .option("--text <folder>", "of PDFs or pdftotext's files, whose pages are searched instead of made-up ones")
  .option("--reports <count>", "of 50 pages, whose full text is read", "1000")
  .option("--entries <count>", "of the catalogue to import", "50000")
  .option("--members <count>", "of the class that learns", "1000")
  .option("--kills <count>", "in the fault run", "50")
  .option("--model-kills <count>", "in the run against the model of who sees what", "1000")
  .option("--seed <number>", "the first of that run", "1")
  .option("--labels <file>", 'real PDFs, as JSON Lines of "file", "series", "scanned" and the right values')
  .option("--pages <folder>", "real listings, in folders named after their ontologies")
  .option("--results <file>", "where the loop writes its records, to be scored", "loop-results.jsonl")
  .parse();

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
try {
  for (const [name, run] of Object.entries(PARTS)) {
    if (program.args.length > 0 && !program.args.includes(name)) continue;
    console.log(`\n${name}`);
    await run(program.opts());
  }
} finally {
  removeFolders();
}
