import { pageOf } from "../../../extraction/layout/text.ts";
import { storable } from "../../database/storable.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import { type Job, URGENT } from "../../queue/jobs.ts";
import { withHead } from "../../storage/originals.ts";
import { type Library, transaction } from "../core/library.ts";
import { makeLayout } from "../documents/layouts.ts";
import { examine, UNKNOWN_TYPE } from "../files/admit.ts";
import { fileReadingOf } from "../files/read-main.ts";
import type { Examination } from "./model.ts";

/**
 * Reads a deposit's file as if the library had never seen it: from its bytes, and with the general reader alone. A stored
 * layout would tell that the library has the file, and a template may have learned its words in a closed collection.
 */
export async function examineDepositFile(library: Library, { fileId, priority }: Job<"examine">): Promise<void> {
  const file = await library.db.depositFile.findFirst({ where: { id: fileId, depositId: { not: null } } });
  if (!file || file.findings) return;
  const stored = await withHead(library.storage, file);
  const pool = priority === URGENT ? library.pool : library.backlogPool;
  let turn: number | undefined;
  const { entry, reading } = await examine(library, file.name, stored, async (_, unseen) => {
    const layout = await makeLayout(library, unseen, pool);
    turn = pageOf(layout, layout.titlePage)?.turn;
    return fileReadingOf(layout, pool);
  });
  await note(library, fileId, { entry, reading, turn });
}

/** It may have a stamp for all that anyone knows, and so is kept closed as any file that could not be read. */
export async function giveUpExamining(library: Library, fileId: string, error: unknown): Promise<void> {
  library.log.error({ err: error, fileId }, "A deposit's file could not be read");
  const file = await library.db.depositFile.findUnique({ where: { id: fileId } });
  if (file) await note(library, fileId, { entry: { name: file.name, mediaType: UNKNOWN_TYPE, unread: "INTERNAL" } });
}

async function note(library: Library, id: string, examination: Examination): Promise<void> {
  const findings = storable(examination) as unknown as Prisma.InputJsonObject;
  await transaction(library, ({ db }) => db.depositFile.updateMany({ where: { id }, data: { findings } }));
}
