import { uniq } from "es-toolkit";
import { LINK_FIELDS, type LinkField, LINKS } from "../../../extraction/values/fields.ts";
import type { Prisma, Record as RecordRow } from "../../generated/prisma/client.ts";
import { catalogues } from "../access/rules.ts";
import { findableRecords, visibleRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { refuse } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import type { Stretch } from "../core/paging.ts";
import { type RecordValues, type Statement, textsOf, valuesOf } from "./model/draft.ts";
import type { FieldChange } from "./model/field-change.ts";

// A link is stored on one record, as the id of the other. Whether it shows is decided when it is read, since the
// other record may be closed, merged or deleted at any time.

export interface Link {
  field: LinkField;
  /** The other record is the one that has the link. */
  inverse: boolean;
  label: string;
  record: RecordRow;
}

export interface LinkedTitles {
  /** By id, those of the records that a record links to. */
  linkedTitles?: Partial<Record<string, string>>;
}

/** By id: the record that stands for it after any merges, if that is among the given ones. */
export async function targetsOf(
  db: Database,
  ids: string[],
  among: Prisma.RecordWhereInput,
): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const steps = await db.$queryRaw<{ named: string; id: string }[]>`
    WITH RECURSIVE way AS (
      SELECT id AS named, id FROM unnest(${ids}::text[]) id
      UNION SELECT named, coalesce(
        (SELECT "mergedIntoId" FROM "Record" WHERE id = way.id), (SELECT "mergedIntoId" FROM "Redirect" WHERE id = way.id)
      ) FROM way WHERE id IS NOT NULL
    ) SELECT * FROM way WHERE id IS NOT NULL`;
  const found = await db.record.findMany({
    where: { AND: [{ id: { in: idsOf(steps) }, mergedIntoId: null }, among] },
    select: { id: true },
  });
  const standing = new Set(idsOf(found));
  return new Map(steps.filter(({ id }) => standing.has(id)).map(({ named, id }) => [named, id]));
}

export function linkChanges(before: RecordValues, after: RecordValues): FieldChange[] {
  return LINK_FIELDS.map((field) => ({ field, before: textsOf(before, field), after: textsOf(after, field) }));
}

/** Refuses a new link that leads nowhere, or back to its own record. An old one may stay, whatever became of its end. */
export async function checkLinks(
  caller: Caller,
  db: Database,
  records: { id: string; changes: FieldChange[] }[],
): Promise<void> {
  const added = records.flatMap(({ id, changes }) =>
    changes
      .filter(({ field }) => Object.hasOwn(LINKS, field))
      .flatMap(({ before, after }) => after.filter((other) => !before.includes(other)))
      .map((other) => ({ id, other })),
  );
  const targets = await targetsOf(db, uniq(added.map(({ other }) => other)), visibleRecords(caller));
  for (const { id, other } of added) {
    if (!targets.has(other)) refuse(`There is no record ${other} to link to.`);
    if (targets.get(other) === id) refuse("A record cannot be linked to itself.");
  }
}

async function titlesOf(db: Database, ids: string[]): Promise<LinkedTitles["linkedTitles"]> {
  if (ids.length === 0) return {};
  const rows = await db.$queryRaw<{ id: string; title: string | null }[]>`
    SELECT id, "values" #>> '{title,0,text}' AS title FROM "Record" WHERE id = ANY(${ids})`;
  return Object.fromEntries(rows.map(({ id, title }) => [id, title ?? undefined]));
}

/** The same records, each link leading straight to a record that the caller finds. The other links are left out. */
export async function withSeenLinks<Stated extends Statement & { id: string }>(
  caller: Caller,
  records: Stated[],
): Promise<(Stated & LinkedTitles)[]> {
  const linksIn = ({ values }: Stated): string[] => LINK_FIELDS.flatMap((field) => values[field] ?? []);
  const targets = await targetsOf(caller.library.db, uniq(records.flatMap(linksIn)), findableRecords(caller));
  const linkedTitles = await titlesOf(caller.library.db, [...targets.values()]);
  return records.map((record) => {
    if (linksIn(record).length === 0) return record;
    const values = { ...record.values };
    for (const field of LINK_FIELDS) {
      const seen = new Set(values[field]?.flatMap((id) => targets.get(id) ?? []));
      seen.delete(record.id);
      if (seen.size > 0) values[field] = [...seen];
      else delete values[field];
    }
    return { ...record, values, linkedTitles };
  });
}

/** A record's values without its links to records that the caller may not open. A cataloguer must be able to remove any. */
export async function seenValuesOf(caller: Caller, record: RecordRow): Promise<RecordValues> {
  const values = valuesOf(record);
  const ids = LINK_FIELDS.flatMap((field) => textsOf(values, field));
  if (ids.length === 0 || catalogues(caller, record.collectionId)) return values;
  const targets = await targetsOf(caller.library.db, ids, findableRecords(caller));
  const seen = LINK_FIELDS.map((field) => [field, values[field]?.filter(({ text }) => targets.has(text))]);
  return { ...values, ...Object.fromEntries(seen) };
}

/** The links that lead to any of some records, or to a record that was merged into one of them. */
export function linksTo(db: Database, ids: string[]): Promise<{ field: LinkField; recordId: string; to: string }[]> {
  return db.$queryRaw`
    WITH RECURSIVE known AS (
      SELECT id AS "to", id FROM unnest(${ids}::text[]) id
      UNION SELECT "to", merged.id FROM known, LATERAL (
        SELECT id FROM "Record" WHERE "mergedIntoId" = known.id UNION ALL SELECT id FROM "Redirect" WHERE "mergedIntoId" = known.id
      ) merged
    ) SELECT DISTINCT field, "recordId", "to" FROM known, LATERAL (
      SELECT field, "recordId" FROM "Term" WHERE field = ANY(${LINK_FIELDS}) AND key = known.id OFFSET 0
    ) link WHERE "recordId" <> "to" ORDER BY "recordId"`;
}

/** A record's own links, and then those of others to it. */
export async function linksOf(caller: Caller, record: RecordRow, { offset, limit }: Stretch): Promise<Link[]> {
  const { db } = caller.library;
  const named = [
    ...LINK_FIELDS.flatMap((field) => textsOf(valuesOf(record), field).map((id) => ({ field, inverse: false, id }))),
    ...(await linksTo(db, [record.id])).map(({ field, recordId }) => ({ field, inverse: true, id: recordId })),
  ];
  const targets = await targetsOf(db, uniq(idsOf(named)), findableRecords(caller));
  const seen = named
    .map((link) => ({ ...link, id: targets.get(link.id) ?? record.id }))
    .filter(({ id }) => id !== record.id);
  const distinct = new Map(seen.map((link) => [JSON.stringify(link), link]));
  const stretch = [...distinct.values()].slice(offset, offset + limit);
  const others = await db.record.findMany({ where: { id: { in: idsOf(stretch) } } });
  return stretch.flatMap(({ field, inverse, id }) => {
    const other = others.find((one) => one.id === id);
    return other ? { field, inverse, label: LINKS[field][inverse ? "inverse" : "label"], record: other } : [];
  });
}
