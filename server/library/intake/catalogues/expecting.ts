import { InputError } from "../../../../extraction/input-error.ts";
import { type Database, type Library, transaction } from "../../core/library.ts";
import { candidatesAmong, isNamedAsCatalogue } from "./reading/signs.ts";

/** Whether an import has a catalogue, or expects one. */
export async function isHolding(db: Database, importId: string): Promise<boolean> {
  const found = await db.package.findUnique({ where: { importId }, select: { stage: true } });
  if (found?.stage === "UNDONE") throw undone();
  return found !== null && found.stage !== "IDLE";
}

export const undone = (): InputError => new InputError("CONFLICT", "This import has been undone. Start another.");

/** From now on the import's files are held. */
export async function expectCatalogue(db: Database, importId: string): Promise<void> {
  await db.package.createMany({ data: { importId }, skipDuplicates: true });
  await db.package.updateMany({ where: { importId, stage: "IDLE" }, data: { stage: "GATHERING" } });
}

/** Whether some files that are being declared have to be held. Their names alone may show that. */
export async function holdsDeclared(library: Library, importId: string, paths: string[]): Promise<boolean> {
  if (candidatesAmong(paths, (path) => path).some(isNamedAsCatalogue))
    await transaction(library, ({ db }) => expectCatalogue(db, importId));
  return isHolding(library.db, importId);
}
