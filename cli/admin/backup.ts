import { mkdirSync } from "node:fs";
import { InputError } from "../../extraction/input-error.ts";
import { checkArchive, checkEmpty, countLaidOut, restoreArchive } from "../../server/backup/restore.ts";
import { connect } from "../../server/database/connect.ts";
import { createLog } from "../../server/log.ts";
import { openStorage } from "../../server/storage/open.ts";
import { type Where, withLibrary } from "../library/client.ts";
import { holdFolder, locateLibrary } from "../library/place.ts";
import { saveAs } from "../save-as.ts";

export function backUp(file: string, where: Where): Promise<void> {
  return withLibrary(where, async (client) => {
    let damaged: string[] = [];
    await saveAs(file, await client.send("/backup"), async (part) => {
      damaged = (await checkArchive(part)).damaged;
    });
    console.log(`The library is in ${file}.`);
    warnOf(damaged);
  });
}

function warnOf(damaged: string[]): void {
  if (damaged.length === 0) return;
  throw new InputError(
    "DAMAGED_FILE",
    `It lacks ${damaged.length} of its originals, which the library had lost. "recto verify" names them.`,
  );
}

export async function restore(file: string, where: Where): Promise<void> {
  const manifest = await checkArchive(file);
  const { settings, folder } = locateLibrary(where);
  const lock = await holdFolder(folder);
  const log = createLog(settings.logLevel);
  const connection = await connect({ url: settings.databaseUrl, folder: folder.database }, log);
  try {
    await checkEmpty(connection.pool);
    mkdirSync(folder.scratch, { recursive: true });
    await restoreArchive(file, manifest, {
      connection,
      log,
      storage: await openStorage(settings, folder),
      scratch: folder.scratch,
    });
    const pageless = settings.libreOffice ? 0 : await countLaidOut(connection.pool);
    if (pageless > 0)
      console.error(
        `LibreOffice is missing, so ${pageless} of the documents cannot be shown or searched in full. Install it, and run "recto verify".`,
      );
  } finally {
    await connection.close();
    lock.release();
  }
  console.log(
    `Restored the library as it was at ${manifest.createdAt}. Its search index and full text are rebuilt when it runs.`,
  );
  warnOf(manifest.damaged);
}
