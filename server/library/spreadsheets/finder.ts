import type { SheetRow } from "../../../extraction/exchange/read-sheet.ts";
import { InputError } from "../../../extraction/input-error.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";

const baseName = (path: string): string => path.split(/[/\\]/).at(-1)!;

/** Finds the record that a row is about: by its id, even if that was merged since, and else by its file. */
export async function finderFor(
  { library: { db } }: Caller,
  rows: SheetRow[],
): Promise<(row: SheetRow) => RecordRow | undefined> {
  const names = rows.flatMap(({ file }) =>
    file ? [baseName(file).toLowerCase(), `${baseName(file).toLowerCase()}.pdf`] : [],
  );
  const files = await db.$queryRaw<{ name: string; id: string }[]>`
    SELECT DISTINCT lower(name) AS name, "recordId" AS id FROM "Document" JOIN "Source" ON "documentId" = "Document".id AND kind = 'FILE'
    WHERE lower(name) = ANY(${names}) OR name = ANY(${rows.map(({ file }) => baseName(file ?? ""))})`;
  const records = await db.record.findMany({
    where: {
      id: { in: [...rows.map(({ id }) => id ?? ""), ...files.map(({ id }) => id)] },
      collection: { deleted: false },
    },
  });
  const byId = new Map(records.map((record) => [record.id, record]));
  return ({ id, file }) => {
    if (byId.has(id ?? "") || !file) return byId.get(id ?? "");
    const wanted = baseName(file).toLowerCase();
    const holders = files.filter(
      (one) => byId.has(one.id) && [wanted, `${wanted}.pdf`].includes(one.name.toLowerCase()),
    );
    if (holders.length > 1)
      throw new InputError(
        "BAD_INPUT",
        `${holders.length} records have a file named "${baseName(file)}". Give the record's id instead.`,
      );
    return byId.get(holders[0]?.id ?? "");
  };
}
