import { createWriteStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { InputError } from "../extraction/input-error.ts";
import { systemMessage } from "../server/storage/data-folder.ts";
import { type Where, withLibrary } from "./library/client.ts";
import { ensureCollection, progressLine, until, untilApplied, untilSearchable } from "./library/waiting.ts";

/** The file appears whole or not at all, and an earlier one stays until then. */
export async function saveAs(
  file: string,
  bytes: Readable,
  check?: (draft: string) => Promise<unknown>,
): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(bytes, createWriteStream(draft, { flush: true, mode: check ? 0o600 : undefined }));
    await check?.(draft);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error instanceof InputError
      ? error
      : new InputError("UNWRITABLE", `${file} could not be written: ${systemMessage(error)}.`);
  }
}

export function exportRecords(
  words: string[],
  options: Where & { format: string; collection?: string; output?: string },
): Promise<void> {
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

interface Planned {
  line: number;
  changes: { field: string; before: string[]; after: string[] }[];
}

type Preview = {
  rowCount: number;
  count: number;
  examples: Planned[];
  stale: Planned[];
  problems: string[];
  notes: string[];
};

export async function updateFromSheet(file: string, options: Where & { apply?: boolean }): Promise<void> {
  const handle = await open(file).catch((error: unknown) =>
    Promise.reject(new InputError("UNREADABLE_FILE", `Cannot read ${file}: ${systemMessage(error)}.`)),
  );
  await withLibrary(options, async (client) => {
    const { id } = (await (await client.send("/spreadsheets", handle.createReadStream())).json()) as { id: string };
    const query =
      "query($id: ID!) { preview: previewSpreadsheet(id: $id) { rowCount count problems notes stale { line } examples { line changes { field before after } } } }";
    const { preview } = await client.ask<{ preview: Preview }>(query, { id });
    for (const { line, changes } of preview.examples) {
      for (const { field, before, after } of changes)
        console.log(`Row ${line}, ${field}: ${JSON.stringify(before)} becomes ${JSON.stringify(after)}`);
    }
    const stale = preview.stale.map(
      ({ line }) => `Row ${line}: its record has changed since the export, so it is left out.`,
    );
    for (const message of [...preview.notes, ...stale, ...preview.problems]) console.error(message);
    if (preview.problems.length > 0) throw new InputError("BAD_SPREADSHEET", "Nothing was changed.");
    if (!options.apply || preview.count === 0)
      return console.log(
        `${preview.count} of ${preview.rowCount} rows would change a record.${preview.count > 0 ? " Add --apply to do so." : ""}`,
      );
    await untilApplied(
      client,
      (
        await client.ask<{ applySpreadsheet: { id: string } }>(
          "mutation($id: ID!) { applySpreadsheet(id: $id) { id } }",
          { id },
        )
      ).applySpreadsheet.id,
    );
    console.log(`${preview.count} of ${preview.rowCount} rows were applied.`);
  });
}

export function harvest(
  repository: string,
  options: Where & { collection: string; set?: string; public?: boolean; every?: number },
): Promise<void> {
  return withLibrary({ ...options, creates: true }, async (client) => {
    await ensureCollection(client, options.collection, options.public);
    const start =
      "mutation($repository: String!, $collection: String!, $set: String, $every: Int) { startHarvest(url: $repository, collection: $collection, set: $set, everyHours: $every) { id } }";
    const { id } = (await client.ask<{ startHarvest: { id: string } }>(start, { ...options, repository })).startHarvest;
    type Run = { id: string; running: boolean; received: number; failure: string | null };
    const progress = progressLine();
    let run: Run | undefined;
    await until(async () => {
      run = (await client.ask<{ harvests: Run[] }>("{ harvests { id running received failure } }")).harvests.find(
        (one) => one.id === id,
      );
      progress.show(`Received ${run?.received} records`);
      return !run?.running;
    });
    await untilSearchable(client);
    progress.end();
    console.log(`${run?.received ?? 0} records were added, changed or withdrawn.`);
    if (run?.failure) throw new InputError("HARVEST_FAILED", `${run.failure} Run it again to go on from there.`);
  });
}
