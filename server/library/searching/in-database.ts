import { Prisma, type RecordState } from "../../generated/prisma/client.ts";
import { RecordState as STATES } from "../../generated/prisma/enums.ts";
import { limitedSearch, MOST_CANDIDATES } from "../../search/limited.ts";
import type { Clause } from "../../search/query.ts";
import type { Caller } from "../caller.ts";
import { inOrderOf } from "../paging.ts";
import { termKey } from "../records/terms.ts";
import { findableRecords, findableTerms } from "../visibility.ts";
import type { Answer, Plan } from "./model.ts";

/** The search that stands in for Meilisearch. It has no facets and no order but its own. */
export async function askDatabase(
  caller: Caller,
  { text, clauses, filters, exactIds, offset, limit }: Plan,
): Promise<Answer> {
  const { db } = caller.library;
  const conditions = [
    ...filters.map((clause) => conditionOf(clause, true)),
    ...clauses.map((clause) => conditionOf(clause, false)),
  ];
  const where: Prisma.RecordWhereInput = { AND: [findableRecords(caller), ...conditions] };
  const answer = (rows: { id: string }[], total: number): Answer => ({
    found: rows.map(({ id }) => ({ id, words: text.match(/[\p{L}\p{N}]+/gu) ?? [] })),
    total,
    facets: [],
  });
  const ranked =
    exactIds ??
    (await limitedSearch(db, text, withinReach(caller, [...filters, ...clauses]), {
      withClosed: caller.role !== null,
    }));
  if (!ranked)
    return answer(
      await db.record.findMany({ where, select: { id: true }, orderBy: { id: "desc" }, skip: offset, take: limit }),
      await db.record.count({ where }),
    );
  const allowed = inOrderOf(
    ranked,
    await db.record.findMany({ where: { ...where, id: { in: ranked } }, select: { id: true } }),
  );
  return { ...answer(allowed.slice(offset, offset + limit), allowed.length), isCut: ranked.length >= MOST_CANDIDATES };
}

/** The conditions that leave out most, so that the few candidates are not spent on what is then thrown away. */
function withinReach(caller: Caller, clauses: Clause[]): Prisma.Sql {
  const inCollections = clauses.flatMap((clause) =>
    clause.field === "collection" && "values" in clause
      ? Prisma.sql`"collectionId" IN (SELECT id FROM "Collection" WHERE slug = ANY(${clause.values}))`
      : [],
  );
  return Prisma.sql`EXISTS (SELECT FROM "Term" WHERE "recordId" = "Record".id AND field = 'class'
    AND ${Prisma.join([findableTerms(caller), ...inCollections], " AND ")})`;
}

function conditionOf(clause: Clause, whole: boolean): Prisma.RecordWhereInput {
  const { field } = clause;
  if (!("values" in clause)) {
    const year = (bound: number | undefined): string | undefined => bound?.toFixed(0).padStart(4, "0");
    // A range that cannot be checked here finds nothing. Finding too much would be worse, as a bulk edit may follow.
    return field === "year"
      ? { terms: { some: { field, key: { gte: year(clause.min), lte: year(clause.max) } } } }
      : { id: "" };
  }
  const { values } = clause;
  const keys = values.map((value) => termKey(field, value));
  if (field === "collection") return { collection: { slug: { in: values } } };
  if (field === "state")
    return { state: { in: values.filter((value): value is RecordState => Object.hasOwn(STATES, value)) } };
  if (field === "class") return { classId: { in: values } };
  if (field === "ontology") return { sources: { some: { listing: { ontology: { in: values } } } } };
  if (!["title", "creator", "subject", "publisher", "identifier", "year"].includes(field)) {
    return { OR: values.map((text) => ({ values: { path: [field], array_contains: [{ text }] } })) };
  }
  if (whole || field === "identifier") return { terms: { some: { field, key: { in: keys } } } };
  return { terms: { some: { field, AND: keys[0]!.split(" ").map((word) => ({ key: { contains: word } })) } } };
}
