import type { Transaction } from "../core/library.ts";
import { queueLinkedFiles } from "../intake/imports/linked-files.ts";
import { type RecordValues, textsOf } from "../records/model/draft.ts";
import type { Written } from "../records/store/write.ts";

/** The fields that name a record's document. A `Link` may also turn out to be a web page. */
const FILE_FIELDS = ["PDF", "Link"];

function filesIn(values: RecordValues): string[] {
  const links = FILE_FIELDS.map((field) => textsOf(values, field).filter((url) => /^https?:/.test(url)));
  return links.find((urls) => urls.length > 0) ?? [];
}

/** A publication's PDF joins the import, and then that publication's record. */
export function fetchLinkedFiles(tx: Transaction, importId: string, records: Written[]): Promise<void> {
  const standing = records.filter(({ state }) => state !== "WITHDRAWN");
  const links = standing.map(({ id, values }) => ({ recordId: id, urls: filesIn(values) }));
  return queueLinkedFiles(tx, importId, links);
}
