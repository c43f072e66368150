import { uniq } from "es-toolkit";
import { isOntologyField } from "../../../extraction/values/model.ts";
import type { Class } from "../../generated/prisma/client.ts";
import { classesBeyond, seenClasses } from "../access/classes.ts";
import type { Caller } from "../core/caller.ts";
import type { PlannedRow } from "./plan-row.ts";

/** A class that a spreadsheet would teach. */
export interface SheetLesson {
  class: Class;
  rows: number;
  /** The class's records that those rows are not about, and that a new template would read again. */
  otherRecords: number;
}

/** By name of class. */
export async function lessonsOf(caller: Caller, rows: PlannedRow[]): Promise<SheetLesson[]> {
  const { db } = caller.library;
  const teaching = rows.filter(({ stale, fields }) => !stale && !Object.keys(fields).every(isOntologyField));
  const taughtIds = teaching.flatMap(({ record }) => record.classId ?? []);
  const beyond = await classesBeyond(caller, uniq(taughtIds));
  const ids = uniq(taughtIds).filter((id) => !beyond.includes(id));
  const classes = await db.class.findMany({ where: { id: { in: ids } }, orderBy: [{ name: "asc" }, { id: "asc" }] });
  const written = await db.template.findMany({
    where: { id: { in: classes.flatMap(({ templateId }) => templateId ?? []) }, learned: false },
    select: { id: true },
  });
  const sizes = await db.record.groupBy({
    by: "classId",
    where: { classId: { in: ids }, mergedIntoId: null, collection: { deleted: false } },
    _count: true,
  });
  const seen = (await seenClasses(caller, classes)).filter((found) => found !== null);
  return seen.map((found) => {
    const own = taughtIds.filter((id) => id === found.id).length;
    const size = sizes.find(({ classId }) => classId === found.id)?._count ?? own;
    // No learned template replaces one that a person wrote, or goes live while templates are off.
    const isKept = found.templateOff || written.some(({ id }) => id === found.templateId);
    return { class: found, rows: own, otherRecords: isKept ? 0 : size - own };
  });
}
