import { uniq } from "es-toolkit";
import { kindOfAgent, orcidOf, rorOf } from "../../../extraction/values/names/agents.ts";
import type { Agent } from "../../../extraction/values/qualifiers.ts";
import { type RoleName, usualRoleIn } from "../../../extraction/values/vocabularies/roles.ts";
import { Prisma, type Record as RecordRow } from "../../generated/prisma/client.ts";
import { findableTerms } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { checked, optionalText } from "../core/input.ts";
import { inOrderOf, type Stretch } from "../core/paging.ts";
import { type RecordValue, valuesOf } from "../records/model/draft.ts";
import { termKey } from "../records/store/terms.ts";
import { type Sorted, sortSpellings, type Spelling, stemOf } from "./spellings.ts";

const NAME_FIELDS = ["creator", "contributor"];
const LONGEST_NAME = 2000;

/** A person or a body, as the records that the caller finds have them. */
export interface Profile extends Sorted {
  name: string;
  kind: Agent["kind"];
  workCount: number;
}

export interface AgentWork {
  record: RecordRow;
  roles: RoleName[];
}

/** The names that the caller finds, each with the id that its record gives it. */
const namesWhere = (caller: Caller, condition: Prisma.Sql): Prisma.Sql => Prisma.sql`
  SELECT "recordId", text, (
    SELECT min(key) FROM "Term" WHERE "recordId" = name."recordId" AND field = 'agent' AND text = name.text
  ) AS id FROM "Term" name WHERE field = ANY(${NAME_FIELDS}) AND ${findableTerms(caller)} AND ${condition}`;

/** The end of the range is looked up, because which key follows depends on the database's locale. */
async function keysWithStem({ library }: Caller, stem: string): Promise<string[]> {
  const rows = await library.db.$queryRaw<{ key: string }[]>`
    SELECT DISTINCT key FROM unnest(${NAME_FIELDS}::text[]) wanted, LATERAL (
      SELECT key FROM "TermCount" WHERE field = wanted AND key >= ${stem} AND starts_with(key, ${stem}) AND key <= coalesce(
        (SELECT min(key) FROM "TermCount" WHERE field = wanted AND key > ${stem} AND NOT starts_with(key, ${stem})),
        (SELECT max(key) FROM "TermCount" WHERE field = wanted)
      )
    ) keys`;
  return rows.map(({ key }) => key);
}

async function spellingsLike(caller: Caller, names: string[]): Promise<Spelling[]> {
  const stems = uniq(names.map(stemOf)).filter(Boolean);
  const keys = (await Promise.all(stems.map((stem) => keysWithStem(caller, stem)))).flat();
  return caller.library.db.$queryRaw`
    SELECT text, id, count(DISTINCT "recordId")::int FROM (${namesWhere(caller, Prisma.sql`key = ANY(${keys})`)}) names
    GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2`;
}

async function namesWithId(caller: Caller, id: string): Promise<string[]> {
  const rows = await caller.library.db.$queryRaw<{ text: string }[]>`
    SELECT DISTINCT text FROM "Term" WHERE field = 'agent' AND key = ${id} AND ${findableTerms(caller)}`;
  return rows.map(({ text }) => text);
}

/** The ids of the records that have any of some spellings. */
function worksUnder(caller: Caller, spellings: Spelling[]): Prisma.Sql {
  const keys = spellings.map(({ text }) => termKey("creator", text));
  return Prisma.sql`
    SELECT DISTINCT "recordId" FROM (${namesWhere(caller, Prisma.sql`key = ANY(${keys})`)}) names
    JOIN jsonb_to_recordset(${JSON.stringify(spellings)}::jsonb) wanted (text text, id text)
      ON wanted.text = names.text AND wanted.id IS NOT DISTINCT FROM names.id`;
}

export async function findProfile(caller: Caller, givenName: string, givenId?: string): Promise<Profile | null> {
  const name = checked(optionalText("The name", LONGEST_NAME), givenName);
  const statedId = givenId ? (orcidOf(givenId) ?? rorOf(givenId)) : null;
  if (statedId === undefined) return null;
  const id = statedId ?? sortSpellings(name, null, await spellingsLike(caller, [name])).id;
  // An id joins names that look nothing alike, as after a marriage or a renaming.
  const spellings = await spellingsLike(caller, [name, ...(id ? await namesWithId(caller, id) : [])]);
  const sorted = sortSpellings(name, id, spellings);
  if (sorted.own.length === 0 && (id || !sorted.similar.some(({ text }) => text === name))) return null;

  const [{ count }] = await caller.library.db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM (${worksUnder(caller, sorted.own)}) works`;
  // Never the name that was asked for, unless a record has it: a link must not put words on the library's page.
  const shown = sorted.own.reduce((best, { text }) => (text.length > best.length ? text : best), "") || name;
  const [latest] = await worksOf(caller, sorted, { offset: 0, limit: 1 });
  const stated = latest && namesIn(latest.record, sorted.own)[0];
  const kind = id ? (orcidOf(id) ? "person" : "body") : kindOfAgent(stated ?? { text: shown });
  return { ...sorted, name: shown, kind, workCount: count };
}

function namesIn(record: RecordRow, spellings: Spelling[]): (RecordValue & { role: RoleName })[] {
  return NAME_FIELDS.flatMap((field) =>
    (valuesOf(record)[field] ?? [])
      .filter(({ text }) => spellings.some((spelling) => spelling.text === text))
      .map((value) => ({ ...value, role: value.role ?? usualRoleIn(field) })),
  );
}

/** The newest first, and the undated last. */
export async function worksOf(caller: Caller, { own }: Sorted, { offset, limit }: Stretch): Promise<AgentWork[]> {
  const { db } = caller.library;
  const rows = await db.$queryRaw<{ recordId: string }[]>`
    SELECT "recordId" FROM (${worksUnder(caller, own)}) works
    ORDER BY (SELECT max(key) FROM "Term" WHERE "recordId" = works."recordId" AND field = 'year') DESC NULLS LAST, 1 DESC
    OFFSET ${offset} LIMIT ${limit}`;
  const ids = rows.map(({ recordId }) => recordId);
  return inOrderOf(ids, await db.record.findMany({ where: { id: { in: ids } } })).map((record) => ({
    record,
    roles: uniq(namesIn(record, own).map(({ role }) => role)),
  }));
}
