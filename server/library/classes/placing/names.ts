import { freeName } from "../../../../extraction/classes/naming.ts";
import { storableText } from "../../../database/storable.ts";
import type { Database } from "../../core/library.ts";

/** The first of some names that no other class has. All begin with the first. The caller holds the lock on classes. */
export async function unusedName(db: Database, classId: string, wanted: string[]): Promise<string> {
  const names = wanted.map(storableText);
  const others = await db.$queryRaw<{ name: string }[]>`
    SELECT name FROM "Class"
    WHERE id <> ${classId} AND "mergedIntoId" IS NULL AND starts_with(lower(name), lower(${names[0]}))`;
  const taken = others.map(({ name }) => name);
  return freeName(names, taken);
}
