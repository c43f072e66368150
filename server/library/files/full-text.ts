import { seesFile } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import { findRecord, sourcesOf } from "../records/read.ts";
import { filesOf } from "./model.ts";

/** The id of a record's main file, if that is a PDF and the caller may have it. No other file stands in for it. */
export async function fullTextOf(caller: Caller, recordId: string): Promise<string> {
  const record = (await findRecord(caller, recordId)) ?? notFound("record");
  const [sources = []] = await sourcesOf(caller, [record.id]);
  const main = filesOf(record, sources).find((file) => file.main);
  return main?.entry.mediaType === "application/pdf" && seesFile(caller, record, main) ? main.id : notFound("PDF");
}
