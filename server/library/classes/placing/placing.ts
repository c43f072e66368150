import { BatchIndex } from "../../../../extraction/classes/batch-index.ts";
import { classify, lookAhead } from "../../../../extraction/classes/classify.ts";
import { signatureOf } from "../../../../extraction/classes/signature.ts";
import type { Job } from "../../../queue/jobs.ts";
import { idsOf } from "../../core/ids.ts";
import { type Library, transaction } from "../../core/library.ts";
import { findingsOf } from "../../documents/findings.ts";
import { layoutOf } from "../../documents/layouts.ts";
import { teachLater } from "../learning/teach-later.ts";
import { DatabaseIndex, lockClasses } from "./database-index.ts";

/** Compares documents' title pages with the others, and sends them on to be extracted. */
export async function classifyDocuments(library: Library, jobs: Job<"classify">[]): Promise<void> {
  const ids = jobs.map(({ documentId }) => documentId);
  const documents = await library.db.document.findMany({ where: { id: { in: ids } }, orderBy: { id: "asc" } });
  const signatures = await Promise.all(
    documents.map(
      async (document) => findingsOf(document)?.signature ?? signatureOf(await layoutOf(library, document)),
    ),
  );
  await transaction(library, async (tx) => {
    await lockClasses(tx.db);
    const stored = new DatabaseIndex(tx);
    // A document comes by again when its title page has been changed.
    const returning = documents.filter(({ state, pinned }) => state === "CATALOGUED" && !pinned).map(({ id }) => id);
    if (returning.length > 0) {
      await stored.remove(returning);
      await tx.db.document.updateMany({ where: { id: { in: returning } }, data: { classId: null } });
    }
    const index = new BatchIndex(stored);
    const changed = new Set(ids);
    await lookAhead(index, signatures);
    for (const [at, { id, pinned }] of documents.entries()) {
      const { joined, near } = pinned ? { joined: [], near: [] } : await classify(index, id, signatures[at]!);
      if (near.length > 0) await tx.db.document.updateMany({ where: { id }, data: { nearClassIds: near } });
      for (const other of joined) changed.add(other);
    }
    await index.finish();
    // What people verified in them now teaches the class that they have come into, and no longer the one that they left.
    if (returning.length > 0) {
      const placed = await tx.db.document.findMany({ where: { id: { in: returning } }, select: { classId: true } });
      const before = documents.filter(({ id }) => returning.includes(id));
      const classIds = [...before, ...placed].flatMap(({ classId }) => classId ?? []);
      await teachLater(tx, classIds);
    }
    // A newcomer to a class whose title page was set takes that page, and is read again first.
    const turned = await tx.db.$queryRaw<{ id: string }[]>`
      UPDATE "Document" SET "titlePage" = "Class"."titlePage", "titlePageChosen" = true, pinned = true,
        turns = "Document".turns || jsonb_build_object('chosenPage', coalesce("Class".turns -> 'titlePage', '0'))
      FROM "Class"
      WHERE "Document".id = ANY(${[...changed]}) AND "Class".id = "classId" AND NOT "titlePageChosen"
        AND "Class"."titlePage" <> "Document"."titlePage" AND "Class"."titlePage" <= "pageCount"
      RETURNING "Document".id`;
    const jobFor = (documentId: string): Job<"classify"> =>
      jobs.find((job) => job.documentId === documentId) ?? { documentId };
    for (const { id } of turned) changed.delete(id);
    await tx.enqueue("read", idsOf(turned).map(jobFor));
    await tx.enqueue("extract", [...changed].map(jobFor));
  });
}
