import { execFile } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { z } from "zod";

const dataIn = (folder: string): string => join(folder, "data.ms");
const versionFileIn = (folder: string): string => join(dataIn(folder), "VERSION");

/** What LMDB, in which Meilisearch stores everything, calls a broken file. */
const BROKEN_FILE = /MDB_(?:INVALID|CORRUPTED|PAGE_NOTFOUND)/;
/** ENOENT. */
const MISSING_FILE = /\(os error 2\)/;

/** Errors of the other types may quote a record or a query, and so could say anything. */
const InternalError = z.object({
  cause: z.object({ type: z.literal("internal"), code: z.string(), message: z.string() }),
});

/** Changes when the data is removed or replaced. Meilisearch does not notice that, since it keeps its files open. */
export function identityOfData(folder: string): string | undefined {
  const file = statSync(versionFileIn(folder), { throwIfNoEntry: false });
  return file && `${file.ino} ${file.birthtimeMs}`;
}

export const discardData = (folder: string): Promise<void> => rm(dataIn(folder), { recursive: true, force: true });

/** An index opens only in the version that wrote it. Without its version, it opens in none. */
export async function discardForeignData(binary: string, folder: string): Promise<void> {
  if (!existsSync(versionFileIn(folder))) return discardData(folder);
  const written = readFileSync(versionFileIn(folder), "utf8").trim();
  const { stdout } = await promisify(execFile)(binary, ["--version"]);
  if (!stdout.trim().endsWith(` ${written}`)) await discardData(folder);
}

/** A full disk or a lack of rights is no damage: it can pass, and a rebuild would not cure it. */
export const tellsOfDamage = (message: string): boolean => BROKEN_FILE.test(message) || MISSING_FILE.test(message);

/** Whether Meilisearch refused something because its files are broken or missing. */
export function isDamage(error: unknown): boolean {
  const refusal = InternalError.safeParse(error).data?.cause;
  return refusal !== undefined && (refusal.code === "invalid_store_file" || tellsOfDamage(refusal.message));
}
