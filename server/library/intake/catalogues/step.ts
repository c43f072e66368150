import { type Library, transaction } from "../../core/library.ts";
import { failureOf } from "../imports/outcomes.ts";
import { listKey, type OpenPackage, readCatalogues } from "./reading/reading.ts";
import { discardUnheld, releaseMore } from "./release.ts";
import { finishUndoing } from "./undoing/unnamed-files.ts";
import { writeMore } from "./writing/writing.ts";

/** After this long a package goes back to the queue, so that a small one never waits for a large one. */
const SPELL_MS = 5000;

/** How many seconds to wait before the next step. Nothing if only a person or an upload can take the package on. */
type Next = number | undefined;

/** Takes an import's catalogues on for a while: reads them, writes their entries, and settles the other files. */
export async function advancePackage(library: Library, importId: string, signal: AbortSignal): Promise<void> {
  const end = Date.now() + SPELL_MS;
  const isOver = (): boolean => signal.aborted || Date.now() > end;
  let next: Next = 0;
  while (next === 0 && !isOver()) {
    const where = { importId, import: { collection: { deleted: false } } };
    const found = await library.db.package.findFirst({ where, include: { import: true } });
    next = found ? await step(library, found, isOver) : undefined;
  }
  if (next !== undefined)
    await transaction(library, (tx) => tx.enqueue("catalogue", [{ importId }], { startAfter: next }));
}

async function step(library: Library, found: OpenPackage, isOver: () => boolean): Promise<Next> {
  const { importId, stage, arrivedAt } = found;
  if (stage === "WRITING") return (await writeMore(library, found, isOver)).waits ? 1 : 0;
  if (stage === "GATHERING" || (arrivedAt && stage !== "UNDONE")) return readWhenWhole(library, found);
  if (stage !== "RELEASING" && stage !== "UNDONE") return undefined;
  if (await releaseMore(library, importId)) return 0;
  if (stage === "UNDONE" && !(await finishUndoing(library, importId))) return 1;
  await library.storage.remove(listKey(importId).replace(/[^/]*$/, ""));
  const { count } = await transaction(library, ({ db }) =>
    db.package.updateMany({ where: { importId, stage: "RELEASING", arrivedAt: null }, data: { stage: "DONE" } }),
  );
  return count > 0 || stage === "UNDONE" ? undefined : 0;
}

/** A file that comes later has all the catalogues read again, since an entry that lacked it may now have it. */
async function readWhenWhole(library: Library, found: OpenPackage): Promise<Next> {
  const { importId, closed } = found;
  const next = await transaction(library, async ({ db }) => {
    const [now] = await db.$queryRaw<{ early: boolean | null }[]>`
      SELECT "arrivedAt" > now() + interval '10 ms' AS early FROM "Package" WHERE "importId" = ${importId} AND stage <> 'UNDONE' FOR UPDATE`;
    if (!now || (!closed && (await db.omission.findFirst({ where: { importId, awaited: true } })))) return undefined;
    if (now.early) return 1;
    await db.package.update({ where: { importId }, data: { stage: "GATHERING", arrivedAt: null } });
    return 0;
  });
  if (next === 0) await readCatalogues(library, found);
  return next;
}

/** For a package whose last file came before a catalogue was expected, or whose collection has been restored. */
export async function startDuePackages(library: Library): Promise<void> {
  const due = await library.db.package.findMany({
    where: {
      stage: { in: ["GATHERING", "WRITING", "RELEASING"] },
      import: { collection: { deleted: false }, items: { some: { outcome: "HELD" } } },
      OR: [{ closed: true }, { import: { omissions: { none: { awaited: true } } } }],
    },
    select: { importId: true },
  });
  if (due.length > 0) await transaction(library, (tx) => tx.enqueue("catalogue", due));
}

/** The entries that were written stay. None of the files goes the usual way, since an unwritten entry may close it. */
export async function failPackage(library: Library, importId: string, error: unknown): Promise<void> {
  const failure = failureOf(library, error);
  await transaction(library, async ({ db }) => {
    await db.package.updateMany({
      where: { importId, stage: { not: "UNDONE" } },
      data: { stage: "DONE", arrivedAt: null },
    });
    const where = { importId, outcome: "HELD" } as const;
    const held = await db.importItem.findMany({ where, select: { documentId: true } });
    await db.importItem.updateMany({ where, data: { ...failure, documentId: null } });
    await discardUnheld(db, held);
  });
}
