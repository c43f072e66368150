import type { Transaction } from "../library.ts";
import { type RecordValues, textsOf } from "../records/draft.ts";
import type { Written } from "../records/write.ts";

/** The fields that name a record's document. A `Link` may also turn out to be a web page. */
const FILE_FIELDS = ["PDF", "Link"];

function filesIn(values: RecordValues): string[] {
  const links = FILE_FIELDS.map((field) => textsOf(values, field).filter((url) => /^https?:/.test(url)));
  return links.find((urls) => urls.length > 0) ?? [];
}

/** A publication's PDF joins the import, and then that publication's record. */
export async function fetchLinkedFiles(tx: Transaction, importId: string, records: Written[]): Promise<void> {
  const ids = records.map(({ id }) => id);
  const served = new Set(
    [
      ...(await tx.db.source.findMany({ where: { recordId: { in: ids }, kind: "FILE" }, select: { recordId: true } })),
      ...(await tx.db.importItem.findMany({ where: { importId, recordId: { in: ids } }, select: { recordId: true } })),
    ].map(({ recordId }) => recordId),
  );
  const wanted = records
    .filter(({ id, state }) => !served.has(id) && state !== "WITHDRAWN")
    .flatMap(({ id, values }) =>
      filesIn(values).map((path) => ({ importId, path, recordId: id, kind: "URL" as const })),
    );
  const items = await tx.db.importItem.createManyAndReturn({ data: wanted });
  await tx.enqueue(
    "fetch",
    items.map(({ id }) => ({ itemId: id })),
  );
}
