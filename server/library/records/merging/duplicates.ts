import { isOntologyField } from "../../../../extraction/values/model.ts";
import { isSamePerson, parseName } from "../../../../extraction/values/names/names.ts";
import { digitsOf, similarity } from "../../../../extraction/values/text.ts";
import type { Record as RecordRow } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import { cataloguesAll, CATALOGUING } from "../../access/rules.ts";
import { editableRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { notFound } from "../../core/input.ts";
import { type RecordValues, textsOf, valuesOf } from "../model/draft.ts";
import { termKey, yearOf } from "../store/terms.ts";
import { mayMerge } from "./merge.ts";

/** A title or number that more records than this share is a series' own, such as "Annual report" or an ISSN. */
const MOST_ALIKE = 6;
const MOST_PAIRS_WEIGHED = 1000;

/** Pairs that share their title or a number, and that nothing else tells apart. One file that was sent to two collections is no such pair. */
export async function likelyDuplicates(caller: Caller, limit: number): Promise<RecordRow[][]> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const pairs = await db.$queryRaw<{ first: string; second: string }[]>`
    WITH shared AS MATERIALIZED (
      SELECT array(
        SELECT "recordId" FROM "Term" WHERE field = counted.field AND key = counted.key AND ${CATALOGUING.rows(caller)}
      ) AS ids
      FROM "TermCount" counted
      WHERE field IN ('title', 'identifier') AND count BETWEEN 2 AND ${MOST_ALIKE} AND length(key) > 5
    )
    SELECT DISTINCT first, second FROM shared, unnest(ids) first, unnest(ids) second
    WHERE first < second AND NOT EXISTS (SELECT FROM "DistinctPair" WHERE "firstId" = first AND "secondId" = second)
      AND NOT EXISTS (
        SELECT FROM "Source" one JOIN "Source" other USING ("documentId", kind)
        WHERE kind = 'FILE' AND one."recordId" = first AND other."recordId" = second
          AND (SELECT count(DISTINCT "collectionId") FROM "Record" WHERE id IN (first, second)) = 2
      )
    ORDER BY second DESC LIMIT ${MOST_PAIRS_WEIGHED}`;
  const records = await db.record.findMany({
    where: { id: { in: pairs.flatMap(({ first, second }) => [first, second]) }, ...editableRecords(caller) },
    include: { collection: true },
  });
  const byId = new Map(records.map((record) => [record.id, record]));
  return pairs
    .map(({ first, second }) => [first, second].flatMap((id) => byId.get(id) ?? []))
    .filter(([a, b]) => a && b && mayMerge(a.collection, b.collection) && mayBeOneWork(a, b))
    .slice(0, limit);
}

function mayBeOneName(one: string, other: string): boolean {
  const first = parseName(one);
  const second = parseName(other);
  return one === other || !first || !second || isSamePerson(first, second);
}

type IsSame = (one: string, other: string) => boolean;

/** What only one of two records says does not tell them apart. */
function mayAgree(these: string[], those: string[], isSame: IsSame): boolean {
  return these.length === 0 || those.length === 0 || these.some((one) => those.some((other) => isSame(one, other)));
}

/** Volumes, parts and yearly issues differ in a figure of the title, in their number or in their year. */
function mayBeOneWork(a: RecordRow, b: RecordRow): boolean {
  const valuesOfA = valuesOf(a);
  const valuesOfB = valuesOf(b);
  const agree = (field: string, isSame: IsSame): boolean =>
    mayAgree(textsOf(valuesOfA, field), textsOf(valuesOfB, field), isSame);
  const figures = (title: string): string =>
    (title.match(/\b(?:\d+|[IVX]+|one|two|three|four)\b/gi) ?? []).join().toLowerCase();
  const numbersIn = (values: RecordValues): string[] =>
    textsOf(values, "identifier")
      .filter((text) => !text.startsWith("ISSN"))
      .map((text) => digitsOf(termKey("identifier", text)));

  const listed = Object.keys(valuesOfA).filter(isOntologyField);
  return (
    // Many advertisements have one title, and differ in a price or a telephone number.
    listed.every((field) => agree(field, (one, other) => one === other || similarity(one, other) > 0.9)) &&
    agree("title", (one, other) => figures(one) === figures(other) && similarity(one, other) > 0.7) &&
    agree("date", (one, other) => yearOf(one) === yearOf(other)) &&
    agree("creator", mayBeOneName) &&
    mayAgree(numbersIn(valuesOfA), numbersIn(valuesOfB), (one, other) => one === other)
  );
}

export async function keepApart(caller: Caller, ids: string[]): Promise<void> {
  permit(caller, "edit records");
  if (
    !cataloguesAll(caller) &&
    (await caller.library.db.record.count({ where: { id: { in: ids }, ...editableRecords(caller) } })) < 2
  )
    notFound("record");
  const [firstId = "", secondId = ""] = ids.toSorted();
  await caller.library.db.distinctPair.createMany({ data: { firstId, secondId }, skipDuplicates: true });
}
