import { Command, InvalidArgumentError, Option } from "commander";

// Names and flags only. Each command's code is imported when it runs, which keeps `--help` quick.
export const program = new Command("recto").description(
  "Turns a pile of PDFs and web listings into a searchable library that others can harvest.",
);

program.commandsGroup("Without a library:");

program
  .command("extract")
  .description("read the title, creators, date and more from documents")
  .argument("<pdf...>", "PDFs, scans, office documents, EPUBs or texts")
  .option("--template <file>", "treat the documents as members of this template's class")
  .option("--no-cache", "read every file afresh, and keep nothing")
  .option("--json", "print a line of JSON for each file")
  .action(async (files, options) => (await import("./standalone/extract.ts")).extractFiles(files, options));

program
  .command("classify")
  .description("sort documents into classes by the look of their title pages")
  .argument("<pdf...>", "PDFs, scans, office documents, EPUBs or texts")
  .option("--json", "print a line of JSON for each file")
  .option("--no-cache", "read every file afresh, and keep nothing")
  .action(async (files, options) => (await import("./standalone/classify.ts")).classifyFiles(files, options));

program
  .command("learn")
  .description("print a template that reproduces some corrected examples")
  .argument("<examples>", "JSON Lines, as `extract --json` prints them, with the right values")
  .argument("[pdf...]", "uncorrected files of the same layout, which show how its pages vary")
  .option("--no-cache", "read every file afresh, and keep nothing")
  .action(async (file, others, options) => (await import("./standalone/learn.ts")).learnFrom(file, others, options));

program
  .command("records")
  .description("find, rearrange and read the records of web listings")
  .argument("<page...>", "saved pages or URLs")
  .option("--ontology <name-or-file>", "the ontology to read with; otherwise the best that fits")
  .option("--follow", "fetch the pages that a saved listing links to")
  .option("--json", "print a line of JSON for each page")
  .action(async (pages, options) => (await import("./standalone/records.ts")).findRecords(pages, options));

program
  .command("learn-ontology")
  .description("print an ontology that reads listings like those of some examples")
  .argument("<examples>", 'JSON Lines, each like {"file": "page.html", "records": [{"Title": "…"}]}')
  .option("--title <field>", "the field that is a record's title; otherwise it is guessed")
  .option("--improve <name-or-file>", "add to this ontology, instead of writing a new one")
  .action(async (file, options) => (await import("./standalone/learn-ontology.ts")).learnOntologyFrom(file, options));

program.commandsGroup("With a library:");

function wholeNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

const oneMore = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const local = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .option("--data <folder>", "the library's folder (default: RECTO_DATA, else ./recto-data)");

const anywhere = (name: string, description: string): Command =>
  local(name, description).option("--url <address>", "a library elsewhere, with its token in RECTO_TOKEN");

local("serve", "run the library: its pages, API, OAI-PMH and jobs")
  .option("--port <number>", "0 takes any free one", process.env.PORT || "3000")
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .action(async (options) => (await import("./admin/serve.ts")).serve(options));

anywhere("import", "catalogue PDFs, scans, office documents, saved pages, zips, folders of them, or URLs")
  .argument("<path-or-url...>")
  .requiredOption("--collection <slug>", "made if need be")
  .option("--public", "make the collection public")
  .option("--approve", "approve all the records in bulk")
  .option("--ontology <name>", "for listings; otherwise the best that fits")
  .option("--fetch-files", "also fetch the PDFs that listings link to")
  .option("--dry-run", "show what its catalogues hold, and change nothing")
  .addOption(
    new Option("--no-catalogues", "pass catalogues over, and catalogue the other files as usual").conflicts("watch"),
  )
  .option("--map <name=field>", "put what a catalogue has no field for into this one", oneMore)
  .option("--local <name[=Field]>", "or into a field of your own, made if need be", oneMore)
  .option("--note <name>", "or publish it as a note", oneMore)
  .option("--omit <name>", "or leave it out; otherwise it is kept for members", oneMore)
  .option("--encoding <name>", "of a catalogue that is not in Unicode, such as windows-1251")
  .option("--attachments", "keep files of other kinds, with the document that each belongs to")
  .option("--folder-records", "make one record of each folder, with all its files")
  .option("--top-folders", "make a collection of each top folder; loose files go to --collection")
  .option("--watch", "keep running, and import the folder's new and changed files")
  .option(
    "--every <seconds>",
    "with --watch: how often to look, and how long a file must rest (default: 10)",
    wholeNumber,
  )
  .option("--json", "print a line of JSON for each file")
  .action(async (inputs, options) =>
    options.watch && !options.dryRun
      ? (await import("./import/watch/watch.ts")).watch(inputs, options)
      : (await import("./import/import.ts")).importInputs(inputs, options),
  );

anywhere("undo-import", "take back an import that had catalogues")
  .argument("[id]", "as the import printed it")
  .option("--collection <slug>", "instead, this collection's latest")
  .action(async (id, options) => (await import("./import/catalogues/undo.ts")).undoImport(id, options));

anywhere("search", "find records; with no words, list them all")
  .argument("[query...]")
  .option("--collection <slug>", "only in this collection")
  .option("--limit <number>", "at most so many (default: 20, or all with --json)", wholeNumber)
  .option("--json", "print a line of JSON for each hit")
  .action(async (words, options) => (await import("./records/search.ts")).search(words, options));

anywhere("status", "say what the library holds and is doing")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./admin/status.ts")).showStatus(options));

anywhere("export", "write records to standard output")
  .argument("[query...]", "only those that this finds")
  .option("--format <name>", "csv, xlsx, jsonl, bibtex, ris, csl, mods or marcxml", "csv")
  .option("--collection <slug>", "only this collection")
  .option("--output <file>", "write to a file instead")
  .action(async (words, options) => (await import("./records/export.ts")).exportRecords(words, options));

anywhere("update", "show what an edited export, or another catalogue, would change")
  .argument("<sheet>", "an .xlsx or CSV file")
  .option("--encoding <name>", "of a CSV file that is not in UTF-8, such as windows-1252")
  .option("--apply", "and change it")
  .option("--no-teach", "change only its own rows, and teach no class")
  .action(async (file, options) => (await import("./records/update.ts")).updateFromSheet(file, options));

anywhere("harvest", "take the records of another OAI-PMH repository")
  .argument("<repository>", "its base URL")
  .requiredOption("--collection <slug>", "made if need be")
  .option("--set <spec>", "only this set")
  .option("--public", "make the collection public")
  .option("--format <name>", "mods, marcxml, oai_dc, or best: the richest that it offers (default: best)")
  .option("--fetch-files", "also fetch the PDFs of its open items")
  .option("--every <hours>", "and again this often, while the library runs", wholeNumber)
  .action(async (url, options) => (await import("./records/harvest.ts")).harvest(url, options));

anywhere("reread", "have the present reader read the documents that an older one read")
  .option("--collection <slug>", "only this collection")
  .option("--preview", "show what would change in a sample, and change nothing")
  .option("--sample <number>", "how many documents a preview tries (default: 10)", wholeNumber)
  .option("--json", "print JSON")
  .action(async (options) => (await import("./admin/reread.ts")).reread(options));

anywhere("evaluate", "score what Recto read against what people verified")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./admin/evaluate.ts")).evaluate(options));

anywhere("backup", "write the whole library to one archive, while it runs")
  .argument("<file>")
  .action(async (file, options) => (await import("./admin/backup.ts")).backUp(file, options));

local("restore", "fill an empty library from an archive")
  .argument("<file>")
  .action(async (file, options) => (await import("./admin/backup.ts")).restore(file, options));

anywhere("verify", "check every original and the search index, and repair the index").action(async (options) =>
  (await import("./admin/verify.ts")).verify(options),
);

anywhere("user", "print a link that creates an admin, or recovers one")
  .argument("<email>")
  .action(async (email, options) => (await import("./admin/user.ts")).recoverAdmin(email, options));

local("worker", "run jobs for a library that several machines share").action(async (options) =>
  (await import("./admin/serve.ts")).work(options),
);

local("doctor", "say what was found and what is missing").action(async (options) =>
  (await import("./admin/doctor.ts")).doctor(options),
);
