import { sumBy } from "es-toolkit";
import { type Library, transaction } from "../../../core/library.ts";
import { transactionWithTurn, turnUnderWay } from "../../../records/store/turns.ts";
import { WRITE_BATCH } from "../../../records/store/write.ts";
import { refusingOwnRecords } from "../keys.ts";
import type { Mapping } from "../mapping.ts";
import type { ListedEntry, ListedLine, PackagePreview } from "../model.ts";
import { jsonLines } from "../reading/lines.ts";
import { listKey, type OpenPackage } from "../reading/reading.ts";
import { examineFiles } from "./attach.ts";
import { writeEntries } from "./write-entries.ts";

/** Files are read before their batch is written, and take several statements each. */
const FILES_AT_ONCE = 8;
const BYTES_AT_ONCE = 2 ** 20;

/** An entry that has a key of an earlier one has to find that one's record, and so comes in a later batch. */
async function* batchesOf(
  file: string,
  start: number,
): AsyncIterable<{ lines: ListedLine[]; start: number; end: number }> {
  let batch = { lines: [] as ListedLine[], start, end: start };
  let keys = new Set<string>();
  let files = 0;
  for await (const { line, end } of jsonLines<ListedLine>(file, start)) {
    const entry = "failure" in line ? undefined : line;
    const isFull =
      batch.lines.length === WRITE_BATCH || files >= FILES_AT_ONCE || batch.end - batch.start > BYTES_AT_ONCE;
    if (isFull || entry?.keys.some((key) => keys.has(key))) {
      yield batch;
      batch = { lines: [], start: batch.end, end };
      keys = new Set();
      files = 0;
    }
    batch.lines.push(line);
    batch.end = end;
    for (const key of entry?.keys ?? []) keys.add(key);
    files += entry?.files.filter((one) => "path" in one).length ?? 0;
  }
  if (batch.lines.length > 0) yield batch;
}

function summaryOf({ catalogues }: PackagePreview): string {
  const more = sumBy(catalogues, ({ count }) => count) - 1;
  return `Imported from ${catalogues[0]?.path}${more > 0 ? ` and ${more} more` : ""}`;
}

/**
 * Writes a package's entries from where it has got to, until `isOver`. Each batch notes that place in its own transaction.
 * Gives whether it has to wait for a bulk change, such as the undoing of an earlier import of the same records.
 */
export async function writeMore(
  library: Library,
  found: OpenPackage,
  isOver: () => boolean,
): Promise<{ waits: boolean }> {
  const { importId, import: batch } = found;
  const writing = { importId, stage: "WRITING" } as const;
  const list = await library.storage.stream(listKey(importId));
  list?.bytes.destroy();
  if (!list) {
    await transaction(library, ({ db }) =>
      db.package.updateMany({ where: writing, data: { stage: "GATHERING", arrivedAt: new Date() } }),
    );
    return { waits: false };
  }
  const file = await library.storage.localFile(listKey(importId));
  for await (const { lines: listed, start, end } of batchesOf(file, Number(found.written))) {
    const lines = await refusingOwnRecords(library.db, batch.collectionId, listed);
    const entries = lines.filter((line): line is ListedEntry => !("failure" in line));
    const attachments = await examineFiles(library, importId, entries);
    const outcome = await transactionWithTurn(library, async (tx, turn) => {
      if ((await turnUnderWay(tx.db)) !== null) return "waits";
      const where = { ...writing, written: start, import: { collection: { deleted: false } } };
      if ((await tx.db.package.updateMany({ where, data: { written: end } })).count === 0) return "stopped";
      if (start === 0) {
        const summary = summaryOf(found.preview as unknown as PackagePreview);
        const data = { id: importId, kind: "INTAKE", summary, actor: batch.actor, details: { importId } } as const;
        await tx.db.changeSet.createMany({ data, skipDuplicates: true });
      }
      await writeEntries(tx, { batch, mapping: found.mapping as Mapping, lines, attachments, turn });
      return "written";
    });
    if (outcome !== "written" || isOver()) return { waits: outcome === "waits" };
  }
  await transaction(library, ({ db }) => db.package.updateMany({ where: writing, data: { stage: "RELEASING" } }));
  return { waits: false };
}
