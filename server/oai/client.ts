import { open, writeFile } from "node:fs/promises";
import type { ForeignRecord, OaiPage, OfferedFormat, RichFormat } from "../../extraction/exchange/oai-page.ts";
import { InputError } from "../../extraction/input-error.ts";
import type { Pool } from "../../extraction/pool/pool.ts";
import { PassingFailure, passingStatus } from "../fetch/failures.ts";
import type { Fetcher } from "../fetch/fetcher.ts";
import { stampOf } from "../formats/phrases.ts";
import { withScratchFile } from "../storage/storage.ts";

export type Reply =
  | { failure: PassingFailure }
  | {
      responseDate: string;
      bySecond: boolean;
      error?: { code: string; message: string };
      formats: OfferedFormat[];
      records: ForeignRecord[];
      token?: string;
    };

const LARGEST_PAGE = 100 * 2 ** 20;

/** One request to another repository. A failure that may pass is a reply, and any other is thrown. */
export async function askRepository(
  { fetcher, pool, scratch }: { fetcher: Fetcher; pool: Pool; scratch: string },
  baseUrl: string,
  query: Record<string, string | undefined>,
  format?: RichFormat,
): Promise<Reply> {
  const url = new URL(baseUrl);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  const fetched = await fetcher
    .get(url.href, { mostBytes: LARGEST_PAGE, ignoreRobots: true, anyStatus: true })
    // An address that has not answered at all is more likely mistyped than down.
    .catch((error: unknown) =>
      error instanceof PassingFailure && query.verb !== "Identify" ? error : Promise.reject(error),
    );
  if (fetched instanceof PassingFailure) return { failure: fetched };
  const { status, bytes, retryAfter } = fetched;
  const failure = passingStatus(baseUrl, status, retryAfter);
  if (failure) return { failure };

  const { isWhole, granularity, error, formats, records, token, ...page } = await pageIn(bytes, pool, scratch, format);
  const responseDate = new Date(page.responseDate);
  if (Number.isNaN(responseDate.getTime()))
    throw new InputError("HARVEST_FAILED", `${baseUrl} answered with status ${status}, and not in OAI-PMH.`);
  // A page that was cut short has lost its token too, and would pass for the last.
  if (!isWhole) return { failure: new PassingFailure("HARVEST_FAILED", "Its answer was cut short.") };
  // The protocol says "nothing" by the error noRecordsMatch, and "nothing more" by an empty token.
  const saysNoMore = token === "" && query.resumptionToken !== undefined;
  if (query.verb === "ListRecords" && records.length === 0 && !error && !token && !saysNoMore) {
    throw new InputError(
      "HARVEST_FAILED",
      "The repository answered with neither records nor an error, so the harvest may not be complete.",
    );
  }
  return {
    responseDate: stampOf(responseDate),
    bySecond: granularity.includes("ss"),
    error,
    formats,
    records,
    token: token || undefined,
  };
}

function pageIn(bytes: Buffer, pool: Pool, scratch: string, format: RichFormat | undefined): Promise<OaiPage> {
  return withScratchFile(scratch, (file) =>
    withScratchFile(scratch, async (output) => {
      await writeFile(file, bytes);
      const page = await pool.run("readOaiFile", { file, output, format });
      const records: ForeignRecord[] = [];
      for await (const line of (await open(output)).readLines()) records.push(JSON.parse(line));
      return { ...page, records };
    }),
  );
}
