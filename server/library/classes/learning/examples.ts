import { uniq } from "es-toolkit";
import pMap from "p-map";
import { type Example, isReproduced } from "../../../../extraction/templates/learning/examples/example.ts";
import { isOntologyField, MAIN_FIELDS, type Texts } from "../../../../extraction/values/model.ts";
import { type Class, type Document, Prisma } from "../../../generated/prisma/client.ts";
import { idsOf } from "../../core/ids.ts";
import type { Database, Library } from "../../core/library.ts";
import { layoutOf } from "../../documents/layouts.ts";
import { mainSourceOf } from "../../files/model.ts";
import {
  allTexts,
  constantsOf,
  draftOf,
  extractionOf,
  fieldOf,
  type FieldState,
  qualifiersTaughtBy,
  taughtBy,
} from "../../records/model/draft.ts";

/** A record with a PDF, and fields that a person verified. */
export interface Verified {
  recordId: string;
  classId: string | null;
  document: Document;
  verified: Texts;
  qualifiers: Example["qualifiers"];
  /** What Recto last read from the document. */
  read: Texts;
}

/** The latest first. Only fields that are verified whole count, each with the texts that `textsIn` gives, if any. */
export async function verifiedRecords(
  library: Library,
  where: Prisma.RecordWhereInput,
  textsIn: (state: FieldState, field: string) => string[] | undefined = ({ values }) => values.map(({ text }) => text),
): Promise<Verified[]> {
  const records = await library.db.record.findMany({
    where: { ...where, verified: { isEmpty: false }, mergedIntoId: null, sources: { some: { kind: "FILE" } } },
    include: { sources: { where: { kind: "FILE" }, include: { document: true } } },
    orderBy: [{ updatedAt: "desc" }, { id: "desc" }],
  });
  return records.flatMap((record) => {
    const source = mainSourceOf(record, record.sources);
    if (!source?.document) return [];
    const fields = record.verified.flatMap((field) => {
      const texts = !isOntologyField(field) && textsIn(fieldOf(draftOf(record), field), field);
      return texts ? [[field, texts] as const] : [];
    });
    const qualifiers = fields.map(([field]) => [field, qualifiersTaughtBy(fieldOf(draftOf(record), field))]);
    return {
      recordId: record.id,
      classId: record.classId,
      document: source.document,
      verified: Object.fromEntries(fields),
      qualifiers: Object.fromEntries(qualifiers),
      read: allTexts(extractionOf(source).values),
    };
  });
}

export function examplesOf(library: Library, records: Verified[]): Promise<Example[]> {
  async function exampleOf({ document, verified, qualifiers }: Verified): Promise<Example> {
    return { name: document.name, layout: await layoutOf(library, document), values: verified, qualifiers };
  }
  return pMap(records, exampleOf, { concurrency: 8 });
}

/**
 * A row for each field that teaches a class: `taughtBy` and `qualifiersTaughtBy`, in SQL. No bulk change alters any of
 * its columns.
 */
export const taughtIn = (classId: string, borrowedIds: string[] = []): Prisma.Sql => Prisma.sql`
  SELECT id, field,
    coalesce(mark #> '{taught,texts}', jsonb_path_query_array("values" -> field, '$[*].text')) AS texts,
    (
      SELECT string_agg(concat(place, one ->> 'role', one ->> 'scheme'), '' ORDER BY place)
      FROM jsonb_array_elements(CASE WHEN mark IS NULL THEN "values" -> field ELSE mark #> '{taught,qualifiers}' END)
        WITH ORDINALITY listed (one, place)
      WHERE coalesce(one -> 'role', one -> 'scheme') IS NOT NULL
    ) AS qualifiers,
    coalesce(mark #> '{taught,turn}', turns -> field, '0')::int AS turn
  FROM "Record", unnest(verified) field, jsonb_extract_path("bulkMarks", field) mark
  WHERE ("classId" = ${classId} AND cardinality(verified) > 0 OR id = ANY(${borrowedIds})) AND "mergedIntoId" IS NULL
    AND (mark IS NULL OR mark -> 'taught' IS NOT NULL)`;

/** Of all that a class has or borrows to learn from, whichever records are chosen as examples. Empty if there is nothing. */
export async function digestOf(db: Database, { id, borrowedIds }: Class): Promise<string> {
  const [{ digest }] = await db.$queryRaw<[{ digest: string | null }]>`
    SELECT sum(hashtextextended(concat(id, field, nullif(texts, '[]'), qualifiers), 0))::text AS digest
    FROM (${taughtIn(id, borrowedIds)}) taught`;
  return digest ?? "";
}

/** The examples that a split left in other classes, the latest first. */
export async function borrowedRecords(library: Library, { id, borrowedIds }: Class): Promise<Verified[]> {
  if (borrowedIds.length === 0) return [];
  const lent = await library.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM (${taughtIn("", borrowedIds)}) taught GROUP BY id ORDER BY max(turn) DESC, id DESC`;
  return (await asTaught(library, id, lent)).filter(({ classId }) => classId !== id);
}

/** In the order given, each with just what it teaches a class. */
async function asTaught(library: Library, classId: string, rows: { id: string }[]): Promise<Verified[]> {
  const ids = idsOf(rows);
  const constants = constantsOf(await library.db.class.findUniqueOrThrow({ where: { id: classId } }));
  const records = await verifiedRecords(library, { id: { in: ids } }, (state, field) => {
    const texts = taughtBy(state);
    // Confirming a record confirms its class's constants too, which need not be printed. No rule must answer for them.
    return texts?.length === 1 && texts[0] === constants[field] ? undefined : texts;
  });
  return records
    .filter(({ verified }) => Object.keys(verified).length > 0)
    .toSorted((a, b) => ids.indexOf(a.recordId) - ids.indexOf(b.recordId));
}

/** More examples than this slow the search, and raise no rule's record any further. */
export const MOST_EXAMPLES = 12;
/** A template is scored on so many of its class's most fully verified records, and so many of the latest. */
const SCORED = { fullest: 12, latest: 6 };
/** So many of the latest corrections are examples, however few their fields. */
const LATEST_CORRECTIONS = 2;

const fullness = ({ verified }: Verified): number => MAIN_FIELDS.filter((field) => verified[field]).length;
const wasRight = ({ verified, read }: Verified): boolean =>
  Object.entries(verified).every(([field, given = []]) => isReproduced(field, read[field] ?? [], given));

/**
 * The records on which a class's template is scored, starting with the `MOST_EXAMPLES` to learn it from. A spreadsheet
 * may verify one field of hundreds, and must not crowd out those that were checked whole, nor the examples in `kept`.
 */
export async function tellingRecords(library: Library, classId: string, kept: string[] = []): Promise<Verified[]> {
  const chosen = await library.db.$queryRaw<{ id: string }[]>`
    WITH checked AS (
      SELECT id, max(turn) AS turn, count(*) FILTER (WHERE field = ANY(${MAIN_FIELDS})) AS fullness
      FROM (${taughtIn(classId)}) taught GROUP BY id
    )
    SELECT id FROM (
      (SELECT id, turn FROM checked ORDER BY fullness DESC, turn DESC, id DESC LIMIT ${SCORED.fullest})
      UNION (SELECT id, turn FROM checked ORDER BY turn DESC, id DESC LIMIT ${SCORED.latest})
      UNION SELECT id, turn FROM checked WHERE id = ANY(${kept})
    ) chosen ORDER BY turn DESC, id DESC`;
  const records = await asTaught(library, classId, chosen);
  // A record that has to be corrected says more than one that was only confirmed.
  const corrected = records.filter((record) => !wasRight(record));
  const weight = (record: Verified): number =>
    4 * fullness(record) + 2 * Number(corrected.includes(record)) + Number(kept.includes(record.recordId));
  const ranked = records.toSorted((a, b) => weight(b) - weight(a));
  const examples = uniq([...corrected.slice(0, LATEST_CORRECTIONS), ...ranked]).slice(0, MOST_EXAMPLES);
  return ranked.toSorted((a, b) => Number(examples.includes(b)) - Number(examples.includes(a)));
}
