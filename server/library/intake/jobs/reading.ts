import { InputError } from "../../../../extraction/input-error.ts";
import { LAYOUT_VERSION, SIGNATURE_VERSION } from "../../../../extraction/versions.ts";
import { type Job, URGENT } from "../../../queue/jobs.ts";
import { type Library, transaction } from "../../core/library.ts";
import { readLayout } from "../../documents/layouts.ts";
import { failDocument } from "../imports/outcomes.ts";
import { openPortfolio } from "../imports/portfolios.ts";

/** After this long, or after an urgent file, what is left of a batch goes back to the queue, so that one process never hoards the scans. */
const READING_SPELL_MS = 2500;

/** Turns originals into layouts, and sends them on to be classified. */
export async function readDocuments(library: Library, jobs: Job<"read">[]): Promise<void> {
  const documents = await library.db.document.findMany({ where: { id: { in: jobs.map((job) => job.documentId) } } });
  const left = [...jobs];
  const end = Date.now() + READING_SPELL_MS;
  const read: { job: Job<"read">; facts: object }[] = [];
  do {
    const job = left.shift()!;
    const document = documents.find(({ id }) => id === job.documentId);
    if (!document) continue;
    const pool = job.priority === URGENT ? library.pool : library.backlogPool;
    try {
      const { facts } = await readLayout(library, document, pool);
      const chosenPage = document.titlePageChosen ? document.titlePage : null;
      read.push({ job, facts: { id: document.id, chosenPage, ...facts } });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error.code === "PORTFOLIO" && document.state === "WAITING") await openPortfolio(library, document, pool);
      else await failDocument(library, document.id, error);
    }
  } while (left.length > 0 && Date.now() < end && !read.some(({ job }) => job.priority === URGENT));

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
