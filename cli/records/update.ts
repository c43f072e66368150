import { open } from "node:fs/promises";
import { diffWords } from "diff";
import { InputError } from "../../extraction/input-error.ts";
import { systemMessage } from "../../server/storage/data-folder.ts";
import { type Client, unlessOlder, type Where, withLibrary } from "../library/client.ts";
import { untilApplied } from "../library/waiting.ts";

interface ChangedRow {
  line: number;
  changes: { field: string; before: string[]; after: string[] }[];
}

type SheetPreview = {
  rowCount: number;
  count: number;
  examples: ChangedRow[];
  staleLines: number[];
  problems: string[];
  notes: string[];
  /** A library of an older release does not say. */
  lessons?: { class: { name: string }; rows: number; otherRecords: number }[];
};

/** In a value that is longer than this, a change is hard to spot. */
const LONG_VALUE = 240;

function showChangedWords(before: string, after: string): void {
  if (Math.min(before.length, after.length) <= LONG_VALUE) return;
  for (const { added, removed, value } of diffWords(before, after, { maxEditLength: 50 }) ?? [])
    if (added || removed) console.log(`  ${added ? "+" : "-"} ${JSON.stringify(value.trim())}`);
}

async function previewOf(client: Client, sheet: string): Promise<SheetPreview> {
  const askWith = (more: string): Promise<SheetPreview> =>
    client.ask(
      `{ previewSpreadsheet(${sheet}) { rowCount count problems notes staleLines examples { line changes { field before after } } ${more} } }`,
    );
  const answer = await askWith("lessons { class { name } rows otherRecords }").catch(unlessOlder);
  return answer ?? askWith("");
}

export async function updateFromSheet(
  file: string,
  options: Where & { apply?: boolean; encoding?: string; teach: boolean },
): Promise<void> {
  const handle = await open(file).catch((error: unknown) =>
    Promise.reject(new InputError("UNREADABLE_FILE", `Cannot read ${file}: ${systemMessage(error)}.`)),
  );
  await withLibrary(options, async (client) => {
    const { id } = (await (await client.send("/spreadsheets", handle.createReadStream())).json()) as { id: string };
    // Arguments are left out unless they are given, since a library of an older release does not know them.
    const sheet = `id: ${JSON.stringify(id)} ${options.encoding ? `encoding: ${JSON.stringify(options.encoding)}` : ""}`;
    const preview = await previewOf(client, sheet);
    for (const { line, changes } of preview.examples) {
      for (const { field, before, after } of changes) {
        console.log(`Row ${line}, ${field}: ${JSON.stringify(before)} becomes ${JSON.stringify(after)}`);
        showChangedWords(before.join("; "), after.join("; "));
      }
    }
    if (preview.count > preview.examples.length)
      console.error(`These are the first ${preview.examples.length} of ${preview.count} rows that would change.`);
    const stale = preview.staleLines.map(
      (line) => `Row ${line}: its record has changed since the export, so it is left out.`,
    );
    for (const message of [...preview.notes, ...stale, ...preview.problems]) console.error(message);
    if (preview.problems.length > 0) throw new InputError("BAD_SPREADSHEET", "Nothing was changed.");
    for (const lesson of options.teach ? (preview.lessons ?? []) : [])
      console.error(
        `${lesson.rows} of the rows will teach the class "${lesson.class.name}", and ${lesson.otherRecords} of its other records may be read again. --no-teach prevents that.`,
      );
    if (!options.apply || preview.count === 0)
      return console.log(
        `${preview.count} of ${preview.rowCount} rows would change a record.${preview.count > 0 ? " Add --apply to do so." : ""}`,
      );
    const mutation = `mutation { applySpreadsheet(${sheet} ${options.teach ? "" : "teach: false"}) { id } }`;
    const { count, skipped } = await untilApplied(client, await client.ask(mutation));
    console.log(`${count} of ${preview.rowCount} rows were applied.`);
    if (skipped > 0) console.log(`${skipped} were skipped, since their records were changed in the meantime.`);
  });
}
