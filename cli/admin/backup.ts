import { mkdirSync } from "node:fs";
import { InputError } from "../../extraction/input-error.ts";
import { checkArchive, checkEmpty, countLaidOut, restoreArchive } from "../../server/backup/restore.ts";
import { connect } from "../../server/database/connect.ts";
import { createLog } from "../../server/log.ts";
import { openStorage } from "../../server/storage/open.ts";
import { type Where, withLibrary } from "../library/client.ts";
import { holdFolder, locateLibrary } from "../library/place.ts";
import { settledSearch, troubleOf } from "../library/waiting.ts";
import { progressLine } from "../progress.ts";
import { saveAs } from "../save-as.ts";
import { verifyDeposits } from "./verify-deposits.ts";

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

function describeRepair(entries: number | null, isDone: boolean): string {
  if (entries === null) return "There is no search index to check.";
  return `${entries} entries of the search index ${isDone ? "were repaired" : "wait to be repaired"}.`;
}

export function verify(where: Where): Promise<void> {
  return withLibrary(where, async (client) => {
    type Stretch = { checked: number; next: string | null; damaged: { name: string; sha256: string }[] };
    const progress = progressLine();
    let { checked, damaged } = await verifyDeposits(client);
    for (let after: string | null = ""; after !== null;) {
      const stretch: Stretch = (
        await client.ask<{ verifyOriginals: Stretch }>(
          "query($after: String) { verifyOriginals(after: $after) { checked next damaged { name sha256 } } }",
          { after },
        )
      ).verifyOriginals;
      progress.end();
      for (const { name, sha256 } of stretch.damaged) console.log(`Missing or altered: ${name} (${sha256})`);
      checked = checked + stretch.checked;
      damaged = damaged + stretch.damaged.length;
      after = stretch.next;
      progress.show(`Checked ${checked} originals`);
    }
    await settledSearch(client);
    const { repairIndex } = await client.ask<{ repairIndex: number | null }>("mutation { repairIndex }");
    const search = await settledSearch(client);
    const trouble = search && troubleOf(search);
    progress.end();
    console.log(`${checked - damaged} of ${checked} originals are whole. ${describeRepair(repairIndex, !trouble)}`);
    if (trouble) console.error(trouble);
    if (damaged > 0)
      throw new InputError(
        "DAMAGED_FILE",
        "Import the same files again, from a backup or from where they came, to mend them.",
      );
  });
}
