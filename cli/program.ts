import { Command } from "commander";

// Names and flags only. Each command's code is imported when it runs, which keeps `--help` quick.
export const program = new Command("recto").description(
  "Turns a pile of PDFs and web listings into a searchable library that others can harvest.",
);

program.commandsGroup("Without a library:");

// extract

// classify

// learn

// records

program.commandsGroup("With a library:");
