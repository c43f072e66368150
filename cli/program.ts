import { Command } from "commander";

// Names and flags only. Each command's code is imported when it runs, which keeps `--help` quick.
export const program = new Command("recto").description(
  "Turns a pile of PDFs and web listings into a searchable library that others can harvest.",
);

program.commandsGroup("Without a library:");

program
  .command("extract")
  .description("read the title, creators, date and more from documents")
  .argument("<pdf...>", "PDFs or scanned images")
  .option("--template <file>", "treat the documents as members of this template's class")
  .option("--no-cache", "read every file afresh, and keep nothing")
  .option("--json", "print a line of JSON for each file")
  .action(async (files, options) => (await import("./extract.ts")).extractFiles(files, options));

program
  .command("classify")
  .description("sort documents into classes by the look of their title pages")
  .argument("<pdf...>", "PDFs or scanned images")
  .option("--json", "print a line of JSON for each file")
  .action(async (files, options) => (await import("./classify.ts")).classifyFiles(files, options));

program
  .command("learn")
  .description("print a template that reproduces some corrected examples")
  .argument("<examples>", "JSON Lines, as `extract --json` prints them, with the right values")
  .option("--no-cache", "read every file afresh, and keep nothing")
  .action(async (file, options) => (await import("./learn.ts")).learnFrom(file, options));

program
  .command("records")
  .description("find, rearrange and read the records of web listings")
  .argument("<page...>", "saved pages or URLs")
  .option("--ontology <name-or-file>", "the ontology to read with; otherwise the best that fits")
  .option("--follow", "fetch the pages that a saved listing links to")
  .option("--json", "print a line of JSON for each page")
  .action(async (pages, options) => (await import("./records.ts")).findRecords(pages, options));

program.commandsGroup("With a library:");
