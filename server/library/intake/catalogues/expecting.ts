import { InputError } from "../../../../extraction/input-error.ts";
import { type Database, type Library, transaction } from "../../core/library.ts";
import { candidatesAmong, isNamedAsCatalogue } from "./reading/signs.ts";

/** Whether an import has a catalogue, or expects one. */
export async function isHolding(db: Database, importId: string): Promise<boolean> {
  const [found] = await db.$queryRaw<
    { stage: string }[]
  >`SELECT stage::text FROM "Package" WHERE "importId" = ${importId}`;
  if (found?.stage === "UNDONE") throw undone();
  return found !== undefined && found.stage !== "IDLE";
}

export const undone = (): InputError => new InputError("CONFLICT", "This import has been undone. Start another.");

/** From now on the import's files are held. */
export async function expectCatalogue(db: Database, importId: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Package" ("importId", stage) VALUES (${importId}, 'GATHERING')
    ON CONFLICT ("importId") DO UPDATE SET stage = 'GATHERING' WHERE "Package".stage = 'IDLE'`;
}

/** Whether some files that are being declared have to be held. Their names alone may show that. */
export async function holdsDeclared(library: Library, importId: string, paths: string[]): Promise<boolean> {
  if (candidatesAmong(paths, (path) => path).some(isNamedAsCatalogue))
    await transaction(library, ({ db }) => expectCatalogue(db, importId));
  return isHolding(library.db, importId);
}
