import { InputError } from "../../../../extraction/input-error.ts";
import type { Pool } from "../../../../extraction/pool/pool.ts";
import { LAYOUT_VERSION, SIGNATURE_VERSION } from "../../../../extraction/versions.ts";
import type { Document } from "../../../generated/prisma/client.ts";
import { type Job, URGENT } from "../../../queue/jobs.ts";
import { type Library, transaction } from "../../core/library.ts";
import { readWithFindings } from "../../documents/findings.ts";
import { failDocument } from "../imports/outcomes.ts";
import { openPortfolio } from "../imports/portfolios.ts";

/** After this long, or after an urgent file, what is left of a batch goes back to the queue, so that one process never hoards the scans. */
const READING_SPELL_MS = 2500;

/** Gives what is to be noted in the document's row. Nothing if the file has failed, or was a portfolio of others. */
async function readOne(library: Library, document: Document, pool: Pool): Promise<object | undefined> {
  try {
    const facts = await readWithFindings(library, document, pool);
    const chosenPage = document.titlePageChosen ? document.titlePage : null;
    return { id: document.id, chosenPage, ...facts };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error.code === "PORTFOLIO" && document.state === "WAITING") await openPortfolio(library, document, pool);
    else await failDocument(library, document.id, error);
    return undefined;
  }
}

/** Turns originals into layouts, and sends them on to be classified. */
export async function readDocuments(library: Library, jobs: Job<"read">[]): Promise<void> {
  const documents = await library.db.document.findMany({ where: { id: { in: jobs.map((job) => job.documentId) } } });
  const end = Date.now() + READING_SPELL_MS;
  const read: { job: Job<"read">; facts: object }[] = [];
  const left = [...jobs];
  for (const job of jobs) {
    left.shift();
    const document = documents.find(({ id }) => id === job.documentId);
    if (!document) continue;
    const isUrgent = job.priority === URGENT;
    const facts = await readOne(library, document, isUrgent ? library.pool : library.backlogPool);
    if (facts) read.push({ job, facts });
    if (isUrgent || Date.now() > end) break;
  }

  await transaction(library, async (tx) => {
    // A document that a person placed is not classified again, and so keeps the signature that it has.
    const stored = await tx.db.$queryRaw<{ id: string }[]>`
      UPDATE "Document" SET "mediaType" = read."mediaType", "pageCount" = read."pageCount", "titlePage" = read."titlePage",
        "laidOut" = coalesce(read."laidOut", false), "layoutVersion" = ${LAYOUT_VERSION}, "readerVersion" = NULL,
        "signatureVersion" = CASE WHEN "Document".pinned THEN "Document"."signatureVersion" ELSE ${SIGNATURE_VERSION}::int END
      FROM jsonb_to_recordset(${JSON.stringify(read.map(({ facts }) => facts))}::jsonb)
        read(id text, "mediaType" text, "pageCount" int, "titlePage" int, "laidOut" boolean, "chosenPage" int)
      WHERE "Document".id = read.id AND (NOT "titlePageChosen" OR "Document"."titlePage" = read."chosenPage")
      RETURNING "Document".id`;
    // The others were given another title page while they were read, and are read again from that.
    const isStored = (job: Job<"read">): boolean => stored.some(({ id }) => id === job.documentId);
    const done = read.map(({ job }) => job);
    await tx.enqueue("classify", done.filter(isStored));
    await tx.enqueue("read", [...left, ...done.filter((job) => !isStored(job))]);
  });
}
