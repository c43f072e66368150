// Writes one small made-up file of each kind that Recto imports, to try an installed release on.
// Usage: write-samples.js FOLDER
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import sharp from "sharp";
import { renderPage } from "../extraction/reading/render.ts";
import { sampleListings } from "../samples/listings.ts";
import { makeReport } from "../samples/reports.ts";

const [folder = "."] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
process.chdir(folder);

writeFileSync("report.pdf", await makeReport({ seed: 0, style: "survey", title: "Tides of the Packed Estuary" }).pdf());

writeFileSync("scan.pdf", await makeReport({ seed: 1, style: "survey", title: "Silt in the Scanned Harbour" }).pdf());
await sharp(await renderPage({ file: "scan.pdf", page: 1, width: 1300, turn: 0 })).toFile("scan.tif");
rmSync("scan.pdf");

writeFileSync(
  "note.rtf",
  String.raw`{\rtf1\ansi\qc\fs44 Frost in the Typed Orchard\par\fs24 Ada Quill\par May 2011\par}`,
);
writeFileSync(
  "books.bib",
  '@book{meadow, title = {Bees of the Listed Meadow}, author = {M{\\"u}ller, Tam}, year = 2012}',
);
for (const { name, html } of sampleListings()) writeFileSync(name, html);
