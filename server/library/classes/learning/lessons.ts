import type { ChangeSet, Class, Template } from "../../../generated/prisma/client.ts";
import { visibleChangeSets } from "../../access/changes.ts";
import { seenTemplates } from "../../access/classes.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { findVersion, objectionsOf } from "../templates/versions.ts";

/** What reading a class again did to its records. One record can count as changed and as one of the others. */
export interface Effects {
  /** How many records left the review queue. */
  accepted: number;
  /** How many came into it. Like the next, it is missing from the lessons of earlier releases. */
  sentBack?: number;
  /** How many have other values. */
  changed?: number;
}

/** What a class last learned from, and what came of it. */
export interface ClassLesson extends Effects {
  /** Of the verified values, so that the same ones are not learned from twice. That would undo a rollback. */
  digest: string;
  /** The class's `freshStarts` that it has caught up with. */
  freshStarts?: number;
  /** The version that they came to, be it live or not. */
  learnedId?: string | null;
  /** Those in which the class was read again. */
  changeSetIds?: string[];
  /** Another correction came meanwhile. Whoever made them is told of both lessons at once. */
  continues?: boolean;
  at: string;
}

export const lessonOf = ({ lastLesson }: Class): ClassLesson | null => lastLesson as ClassLesson | null;

export function lastReadingsOf(caller: Caller, found: Class): Promise<ChangeSet[]> {
  permit(caller, "read the catalogue's workings");
  const ids = lessonOf(found)?.changeSetIds ?? [];
  return caller.library.db.changeSet.findMany({
    where: { id: { in: ids }, ...visibleChangeSets(caller) },
    orderBy: { id: "asc" },
  });
}

/** Why a class is not read with what it last learned. */
export interface KeptOut {
  cause: "off" | "hand-written" | "misreads" | "harms" | "another-chosen";
  /** Null only if the template was switched off before anything was learned. */
  version: Template | null;
}

export async function keptOutOf(caller: Caller, found: Class): Promise<KeptOut | null> {
  permit(caller, "read the catalogue's workings");
  const { db } = caller.library;
  const id = lessonOf(found)?.learnedId;
  const learned = id ? await db.template.findMany({ where: { id } }) : [];
  const [version = null] = await seenTemplates(caller, found.id, learned);
  if (found.templateOff) return { cause: "off", version };
  if (!version || version.id === found.templateId) return null;
  const live = await findVersion(db, found.templateId);
  if (live && !live.learned) return { cause: "hand-written", version };
  // A lesson under way has put a newer one in use, and has yet to note it.
  if (live && live.version > version.version) return null;
  return { cause: objectionsOf(version)[0]?.code ?? "another-chosen", version };
}
