import { uniq } from "es-toolkit";
import { lastOf, splitAt } from "../../../common/non-empty.ts";
import type { SheetRow } from "../../../extraction/exchange/read-sheet.ts";
import { similarity } from "../../../extraction/values/text.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { editableRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { refuse } from "../core/input.ts";
import { textsOf, valuesOf } from "../records/model/draft.ts";
import { termKey } from "../records/store/terms.ts";

const baseName = (path: string): string => lastOf(splitAt(path, /[/\\]/));

/** So alike must two titles be for an identifier alone to make them one work. */
const ALIKE = 0.8;

/** The DOIs and handles of a row from DSpace. */
const lastingIdsOf = ({ addresses, values }: SheetRow): string[] =>
  (addresses && values.identifier?.filter((text) => /^(?:10\.\d+\/|hdl:)/.test(text))) ?? [];

/** Finds the record that a row is about: by its id, even if that was merged since, else by its file, and else by where DSpace showed it. */
export async function finderFor(caller: Caller, rows: SheetRow[]): Promise<(row: SheetRow) => RecordRow | undefined> {
  const { db } = caller.library;
  const names = rows.flatMap(({ file }) =>
    file ? [baseName(file).toLowerCase(), `${baseName(file).toLowerCase()}.pdf`] : [],
  );
  // By the names that their own records have for them, since the same bytes may first have come under another.
  const files = await db.$queryRaw<{ name: string; id: string }[]>`
    SELECT DISTINCT lower(name) AS name, id FROM (
      SELECT "recordId" AS id, coalesce(files #>> ARRAY['entries', "documentId", 'name'], name) AS name
      FROM "Document" JOIN "Source" ON "documentId" = "Document".id AND kind = 'FILE'
      LEFT JOIN ("FileStanding" JOIN "Record" ON "Record".id = "recordId") USING ("recordId", "documentId")
    ) named
    WHERE lower(name) = ANY(${names}) OR name = ANY(${rows.map(({ file }) => baseName(file ?? ""))})`;
  const shown = await db.oldAddress.findMany({
    where: { path: { in: rows.flatMap(({ addresses = [] }) => addresses) } },
  });
  const identified = await db.term.findMany({
    where: { field: "identifier", key: { in: rows.flatMap(lastingIdsOf).map((text) => termKey("identifier", text)) } },
  });
  const named = [...rows.map(({ id }) => id ?? ""), ...idsOf(files)];
  const marked = [...shown, ...identified].map(({ recordId }) => recordId);
  const records = await db.record.findMany({
    where: { id: { in: [...named, ...marked] }, ...editableRecords(caller) },
  });
  const byId = new Map(records.map((record) => [record.id, record]));

  function byOrigin(row: SheetRow): RecordRow | undefined {
    const holders = (marks: { recordId: string }[]): RecordRow[] =>
      uniq(marks.map(({ recordId }) => recordId))
        .flatMap((id) => byId.get(id) ?? [])
        .filter(({ state }) => state !== "WITHDRAWN");
    const ids = lastingIdsOf(row).map((text) => text.toLowerCase());
    // The chapters of a book may all have its DOI.
    const isAlike = (record: RecordRow): boolean =>
      similarity(textsOf(valuesOf(record), "title")[0] ?? "", row.values.title?.[0] ?? "") >= ALIKE;
    const atAddress = holders(shown.filter(({ path }) => row.addresses?.includes(path)));
    const found =
      atAddress.length > 0
        ? atAddress
        : holders(identified.filter(({ text }) => ids.includes(text.toLowerCase()))).filter(isAlike);
    if (found.length > 1) refuse(`${found.length} records are this item of DSpace. Give the record's id instead.`);
    return found[0];
  }

  return (row) => {
    const { id, file } = row;
    if (byId.has(id ?? "") || !file) return byId.get(id ?? "") ?? byOrigin(row);
    const wanted = baseName(file).toLowerCase();
    const holders = files.filter(
      (one) => byId.has(one.id) && [wanted, `${wanted}.pdf`].includes(one.name.toLowerCase()),
    );
    if (holders.length > 1)
      refuse(`${holders.length} records have a file named "${baseName(file)}". Give the record's id instead.`);
    return byId.get(holders[0]?.id ?? "") ?? byOrigin(row);
  };
}
