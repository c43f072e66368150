import { constants } from "node:fs";
import { type FileHandle, open, realpath } from "node:fs/promises";
import { join } from "node:path";
import pMap from "p-map";
import { InputError } from "../../../extraction/input-error.ts";
import { checkFileSize } from "../../../server/storage/originals.ts";
import type { Ledger } from "./ledger.ts";
import { troubleOf } from "./scan.ts";

const OPENED_AT_ONCE = 8;
const RETRY_MS = 30_000;

/** For reading only, and only if no link has taken the place of the file or of a folder above it since the scan. */
export async function withFile<Result>(
  root: string,
  path: string,
  use: (handle: FileHandle) => Promise<Result>,
): Promise<Result> {
  const place = join(await realpath(root), path);
  if ((await realpath(place)) !== place) throw new InputError("LINK", "It is reached through a link.");
  const handle = await open(place, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    checkFileSize((await handle.stat()).size);
    return await use(handle);
  } finally {
    await handle.close();
  }
}

/** Tries the files that are about to be sent, so that one which is locked for days makes no import at each look. */
export async function checkReadable(root: string, ledger: Ledger, signal: AbortSignal): Promise<void> {
  await pMap(
    ledger.ready(Date.now()),
    ({ path }) =>
      withFile(root, path, async () => {}).catch((error: unknown) =>
        ledger.failed(troubleOf(path, error), Date.now() + RETRY_MS),
      ),
    { concurrency: OPENED_AT_ONCE, signal },
  );
}
