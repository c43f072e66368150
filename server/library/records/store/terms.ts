import { differenceBy, uniq, uniqBy } from "es-toolkit";
import { withPlainLetters } from "../../../../common/letters.ts";
import { LINK_FIELDS } from "../../../../extraction/values/fields.ts";
import { isOntologyField } from "../../../../extraction/values/model.ts";
import { fold, foldWords } from "../../../../extraction/values/text.ts";
import { rowsOf } from "../../../database/rows.ts";
import type { Term, TermCount } from "../../../generated/prisma/client.ts";
import { isFindable, isPublished } from "../../access/visibility.ts";
import type { Database } from "../../core/library.ts";
import { type Draft, textsOf } from "../model/draft.ts";

/** An index entry of PostgreSQL holds about 2,700 bytes. */
const LONGEST_KEY = 300;
const LONGEST_COUNTED = 300;

export type TermField = "creator" | "contributor" | "subject" | "publisher" | "year" | "title" | "identifier";

export function termKey(field: string, text: string): string {
  const folded = field === "identifier" || field === "title" ? fold(text) : foldWords(text);
  const key = withPlainLetters(folded);
  return key.length > LONGEST_KEY ? [...key].slice(0, LONGEST_KEY).join("") : key;
}

export const yearOf = (date: string | undefined): string | undefined => /^\d{4}/.exec(date ?? "")?.[0];

type TermedRecord = Draft & { id: string; classId: string | null; collection: { deleted: boolean } };

const FIELDS: TermField[] = ["creator", "contributor", "subject", "publisher", "year", "title", "identifier"];

type TermName = Pick<Term, "field" | "key" | "text">;

/** The key of an "agent" term is the ORCID iD or ROR id of a name, and that of a link is the other record's id. */
function namedIn({ values, classId }: TermedRecord): TermName[] {
  const ofFields = FIELDS.flatMap((field) => {
    const texts = field === "year" ? [yearOf(textsOf(values, "date")[0]) ?? ""] : textsOf(values, field);
    return texts.map((text) => ({ field, key: termKey(field, text), text })).filter(({ key }) => key);
  });
  const agents = [...(values.creator ?? []), ...(values.contributor ?? [])].flatMap(({ text, agent }) => {
    const key = agent?.orcid ?? agent?.ror;
    return key ? { field: "agent", key, text } : [];
  });
  const links = LINK_FIELDS.flatMap((field) => textsOf(values, field).map((key) => ({ field, key, text: "" })));
  // The fields that are not built in are counted by name, which is how a library knows that it has them.
  const added = Object.keys(values)
    .filter(isOntologyField)
    .map((key) => ({ field: "field", key, text: "" }));
  return [...ofFields, ...agents, ...links, ...added, { field: "class", key: classId ?? "", text: "" }];
}

/** Of two spellings that have one key, the first stands. */
function termsOf(record: TermedRecord): Term[] {
  const { id: recordId, collectionId } = record;
  const published = isPublished(record);
  const terms = uniqBy(namedIn(record), ({ field, key }) => `${field} ${key}`);
  return terms.map((term) => ({ ...term, recordId, collectionId, published }));
}

/** A term that differs in any column is another term. */
const wholeOf = ({ recordId, field, key, text, collectionId, published }: Term): string =>
  [recordId, field, key, text, collectionId, published].join("\0");

async function deleteTerms(db: Database, terms: Term[]): Promise<void> {
  if (terms.length === 0) return;
  const recordIds = uniq(terms.map(({ recordId }) => recordId));
  const names = terms.map(({ recordId, field, key }) => `${recordId} ${field} ${key}`);
  // As one text, or the planner may take the index of keys and go through every record of a common term.
  await db.$executeRaw`
    DELETE FROM "Term" WHERE "recordId" = ANY(${recordIds})
      AND concat_ws(' ', "recordId", field, key) IN (SELECT unnest(${names}::text[]))`;
}

/** Brings the terms of some locked records up to date, and moves the counts by the difference. */
export async function writeTerms(db: Database, records: TermedRecord[]): Promise<void> {
  if (records.length === 0) return;
  const wanted = records.filter(isFindable).flatMap(termsOf);
  const stored = await db.term.findMany({ where: { recordId: { in: records.map(({ id }) => id) } } });
  const added = differenceBy(wanted, stored, wholeOf);
  const gone = differenceBy(stored, wanted, wholeOf);
  if (added.length + gone.length === 0) return;
  await deleteTerms(db, gone);
  // In one statement and in order, so that two writers never wait for each other.
  const emptied = await db.$queryRaw<TermCount[]>`
    WITH added AS (
      INSERT INTO "Term" SELECT * FROM ${rowsOf("Term", added)} RETURNING *
    ), moved AS (
      INSERT INTO "TermCount" (field, key, text, "collectionId", published, count)
      SELECT field, key, CASE WHEN by_key THEN '' ELSE left(text, ${LONGEST_COUNTED}::int) END,
        CASE WHEN by_key THEN '' ELSE "collectionId" END, published AND NOT by_key, sum(step)
      FROM (
        SELECT *, 1 AS step FROM added
        UNION ALL SELECT *, -1 FROM ${rowsOf("Term", gone)}
      ) steps, LATERAL (SELECT field IN ('title', 'identifier') AS by_key) counting
      GROUP BY 1, 2, 3, 4, 5 HAVING sum(step) <> 0 ORDER BY 1, 2, 3, 4, 5
      ON CONFLICT (field, key, text, "collectionId", published) DO UPDATE SET count = "TermCount".count + excluded.count
      RETURNING *
    )
    SELECT * FROM moved WHERE count = 0`;
  if (emptied.length === 0) return;
  await db.$executeRaw`
    DELETE FROM "TermCount" own USING ${rowsOf("TermCount", emptied)} gone
    WHERE (own.field, own.key, own.text, own."collectionId", own.published)
      = (gone.field, gone.key, gone.text, gone."collectionId", gone.published)`;
}
