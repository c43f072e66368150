import { hash } from "node:crypto";
import type { Objection } from "../../../../extraction/evaluation/objections.ts";
import { loadTemplate } from "../../../../extraction/templates/language/parse.ts";
import { storable, storableText } from "../../../database/storable.ts";
import type { Prisma, Template } from "../../../generated/prisma/client.ts";
import { visibleRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import type { Database, Transaction } from "../../core/library.ts";
import { lockClass } from "../placing/database-index.ts";

/** Why a learned version did not go live: a verified field of one record, with its file's name. */
export type StoredObjection = Omit<Objection, "example"> & { recordId: string; file: string };

export const objectionsOf = ({ objections }: Template): StoredObjection[] => objections as unknown as StoredObjection[];

/** They quote their records, which may have been withdrawn or deleted since. */
export async function visibleObjections(caller: Caller, template: Template): Promise<StoredObjection[]> {
  const objections = objectionsOf(template);
  if (objections.length === 0) return [];
  const visible = await caller.library.db.record.findMany({
    where: { id: { in: objections.map(({ recordId }) => recordId) }, ...visibleRecords(caller) },
    select: { id: true },
  });
  return objections.filter(({ recordId }) => visible.some(({ id }) => id === recordId));
}

/** Where a rule stands in the text, and how far it is believed, do not change what it reads. */
const INCIDENTAL = new Set(["line", "offset", "trust", "checks"]);

/** Of what a version reads, without its record of reviews. */
export function rulesDigestOf({ xml }: Pick<Template, "xml">): string {
  const text = JSON.stringify({ ...loadTemplate(xml), name: "" }, (key, value) =>
    INCIDENTAL.has(key) ? undefined : value,
  );
  return hash("sha256", text);
}

/** What was found when a version was tried on its class's verified records. */
export interface VersionFindings extends Pick<Template, "exampleIds" | "score" | "problems"> {
  objections: StoredObjection[];
}

export function columnsOfFindings({
  exampleIds,
  score,
  problems,
  objections,
}: VersionFindings): Pick<Prisma.TemplateCreateInput, keyof VersionFindings> {
  return {
    exampleIds,
    score,
    problems: problems.map(storableText),
    objections: storable(objections) as unknown as Prisma.InputJsonValue,
  };
}

/** Adds a version to a class's template, without making it live. */
export async function addVersion(
  { db }: Transaction,
  {
    classId,
    xml,
    learned,
    actor,
    ...findings
  }: Pick<Template, "classId" | "xml" | "learned" | "actor"> & VersionFindings,
): Promise<Template> {
  await lockClass(db, classId);
  const version = (await db.template.count({ where: { classId } })) + 1;
  return db.template.create({
    data: { classId, version, xml: storableText(xml), learned, actor, ...columnsOfFindings(findings) },
  });
}

export const findVersion = async (db: Database, id: string | null | undefined): Promise<Template | null> =>
  id ? db.template.findUnique({ where: { id } }) : null;

export const latestLearned = (db: Database, classId: string): Promise<Template | null> =>
  db.template.findFirst({ where: { classId, learned: true, retracted: false }, orderBy: { version: "desc" } });
