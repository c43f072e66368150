import { pipeline } from "node:stream/promises";
import { InputError } from "../../extraction/input-error.ts";
import { type Where, withLibrary } from "../library/client.ts";
import { untilSearchable } from "../library/waiting.ts";
import { saveAs } from "../save-as.ts";

export function exportRecords(
  words: string[],
  options: Where & { format: string; collection?: string; output?: string },
): Promise<void> {
  if (options.format === "xlsx" && !options.output && process.stdout.isTTY)
    throw new InputError("BAD_INPUT", "A workbook is not text. Name a file for it with --output.");
  return withLibrary(options, async (client) => {
    if (words.length > 0) await untilSearchable(client);
    const parameters = new URLSearchParams({
      q: words.join(" "),
      ...(options.collection && { collection: options.collection }),
    });
    const bytes = await client.send(`/export/${encodeURIComponent(options.format)}?${parameters}`);
    await (options.output ? saveAs(options.output, bytes) : pipeline(bytes, process.stdout, { end: false }));
  });
}
