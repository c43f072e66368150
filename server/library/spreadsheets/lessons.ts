import { groupBy } from "../../../extraction/lists.ts";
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
  const teaching = rows.filter(
    ({ stale, record, fields }) => !stale && record.classId && !Object.keys(fields).every(isOntologyField),
  );
  const byClass = groupBy(teaching, ({ record }) => record.classId!);
  const beyond = await classesBeyond(caller, [...byClass.keys()]);
  const ids = [...byClass.keys()].filter((id) => !beyond.includes(id));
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
    const own = byClass.get(found.id)!.length;
    const size = sizes.find(({ classId }) => classId === found.id)?._count ?? own;
    // No learned template replaces one that a person wrote, or goes live while templates are off.
    const isKept = found.templateOff || written.some(({ id }) => id === found.templateId);
    return { class: found, rows: own, otherRecords: isKept ? 0 : size - own };
  });
}
