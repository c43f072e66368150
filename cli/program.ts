import { Command } from "commander";

// Names and flags only. Each command's code is imported when it runs, which keeps `--help` quick.
export const program = new Command("recto").description(
  "Turns a pile of PDFs and web listings into a searchable library that others can harvest.",
);

program.commandsGroup("Without a library:");

// extract

program
  .command("classify")
  .description("sort documents into classes by the look of their title pages")
  .argument("<pdf...>", "PDFs or scanned images")
  .option("--json", "print a line of JSON for each file")
  .action(async (files, options) => (await import("./classify.ts")).classifyFiles(files, options));

// learn

// records

program.commandsGroup("With a library:");
