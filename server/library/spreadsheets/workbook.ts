import { createWriteStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../../extraction/input-error.ts";
import { countOf } from "../../../extraction/values/text.ts";
import { Gate } from "../../database/gate.ts";
import type { ExportFormat } from "../../formats/export-formats.ts";
import { withScratchFile } from "../../storage/storage.ts";
import type { Caller } from "../core/caller.ts";
import { exportRecords, type ExportRequest } from "../exchange/exports.ts";

/** Unlike the other exports, a workbook is made in memory. */
const MOST = { records: 20_000, characters: 50_000_000 };
/** Any visitor may ask for one, and the pool has other work. */
const oneAtATime = new Gate(1);

export function exportWorkbook(
  caller: Caller,
  format: ExportFormat,
  request: ExportRequest,
  origin: string,
): Promise<Buffer> {
  const { scratch, pool } = caller.library;
  return withScratchFile(scratch, async (rowsFile) => {
    await pipeline(withinLimits(exportRecords(caller, format, request, origin)), createWriteStream(rowsFile));
    return withScratchFile(scratch, async (output) => {
      await oneAtATime.pass(() => pool.run("writeWorkbook", { rowsFile, output }));
      return readFile(output);
    });
  });
}

/** Passes on a workbook's rows, which are a line each. */
export async function* withinLimits(pieces: AsyncIterable<string>): AsyncIterable<string> {
  // The headings are no record.
  let records = -1;
  let characters = 0;
  for await (const piece of pieces) {
    records += countOf(piece, /\n/g);
    characters += piece.length;
    if (records > MOST.records || characters > MOST.characters) {
      throw new InputError(
        "TOO_LARGE",
        `A workbook holds at most ${MOST.records.toLocaleString("en")} records and ${MOST.characters / 1e6} million characters. Export a collection or a search, or export CSV.`,
      );
    }
    yield piece;
  }
}
