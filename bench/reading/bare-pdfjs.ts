// The least that any reader on pdfjs must do: the text alone of three pages of each file.
import { readFileSync } from "node:fs";
import { pdfjs, RESOURCES } from "../../extraction/reading/pdf/pdfjs.ts";

for (const file of process.argv.slice(2)) {
  const task = pdfjs.getDocument({ data: new Uint8Array(readFileSync(file)), verbosity: 0, ...RESOURCES });
  const pdf = await task.promise;
  for (let page = 1; page <= Math.min(3, pdf.numPages); page++) await (await pdf.getPage(page)).getTextContent();
  await task.destroy();
}
