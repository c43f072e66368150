import { InputError } from "../../extraction/input-error.ts";
import type { DamagedDeposit } from "../../server/library/deposits/verify.ts";
import type { CheckedFiles } from "../../server/storage/originals.ts";
import { unlessOlder, type Where, withLibrary } from "../library/client.ts";
import { settledSearch, troubleOf } from "../library/waiting.ts";
import { progressLine } from "../progress.ts";

const DEPOSITS =
  "query($after: String) { verifyDeposits(after: $after) { checked next damaged { id depositor sha256 } } }";
const ORIGINALS = "query($after: String) { verifyOriginals(after: $after) { checked next damaged { name sha256 } } }";

export function verify(where: Where): Promise<void> {
  return withLibrary(where, async (client) => {
    const progress = progressLine();
    let checked = 0;
    let damaged = 0;
    async function checkAll<File extends { sha256: string }>(
      query: string,
      nameOf: (file: File) => string,
    ): Promise<void> {
      for (let after: string | null = ""; after !== null;) {
        const stretch: CheckedFiles<File> = await client.ask(query, { after });
        progress.end();
        for (const file of stretch.damaged) console.log(`Missing or altered: ${nameOf(file)} (${file.sha256})`);
        checked += stretch.checked;
        damaged += stretch.damaged.length;
        after = stretch.next;
        progress.show(`Checked ${checked} originals`);
      }
    }
    await checkAll(DEPOSITS, nameOfDeposited).catch(unlessOlder);
    await checkAll<{ name: string; sha256: string }>(ORIGINALS, ({ name }) => name);

    await settledSearch(client);
    const repaired = await client.ask<number | null>("mutation { repairIndex }");
    const search = await settledSearch(client);
    const trouble = search && troubleOf(search);
    progress.end();
    console.log(`${checked - damaged} of ${checked} originals are whole. ${describeRepair(repaired, !trouble)}`);
    if (trouble) console.error(trouble);
    if (damaged > 0)
      throw new InputError(
        "DAMAGED_FILE",
        "Import the same files again, from a backup or from where they came, to mend them.",
      );
  });
}

const nameOfDeposited = ({ id, depositor }: DamagedDeposit): string =>
  `a file that ${depositor} has to add again at /deposits/${id}`;

function describeRepair(entries: number | null, isDone: boolean): string {
  if (entries === null) return "There is no search index to check.";
  return `${entries} entries of the search index ${isDone ? "were repaired" : "wait to be repaired"}.`;
}
