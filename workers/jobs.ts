import { teachClass } from "../server/library/classes/learning/teaching.ts";
import { classifyDocuments } from "../server/library/classes/placing/placing.ts";
import { applyCollectionChange } from "../server/library/collections/apply-change.ts";
import { purgeMore } from "../server/library/collections/purge.ts";
import { examineDepositFile, giveUpExamining } from "../server/library/deposits/examine.ts";
import { readMoreText } from "../server/library/documents/full-text.ts";
import { pageImage } from "../server/library/documents/page-images.ts";
import { failHarvest, harvestNextPage } from "../server/library/exchange/harvesting/run.ts";
import { applyFieldChange } from "../server/library/fields/apply-change.ts";
import { advancePackage, failPackage } from "../server/library/intake/catalogues/step.ts";
import { placeFiles } from "../server/library/intake/drive/placing.ts";
import { failDocument, failItem } from "../server/library/intake/imports/outcomes.ts";
import { extractDocuments } from "../server/library/intake/jobs/cataloguing.ts";
import { readDocuments } from "../server/library/intake/jobs/reading.ts";
import { fetchItem } from "../server/library/listings/fetched.ts";
import { rearrangeImport } from "../server/library/listings/saved-pages.ts";
import { deliverMail } from "../server/library/mail/deliver.ts";
import { applyBulkStep, skipBulkStep } from "../server/library/records/bulk/step.ts";
import { rereadMore, skipRereadingStep } from "../server/library/rereading/step.ts";
import { indexChangedRecords, indexNewTexts } from "../server/library/search/index/update.ts";
import type { JobName } from "../server/queue/jobs.ts";
import type { Worker } from "./worker.ts";

/** Who does each job. `Jobs` says what each is for. */
export const WORKERS: { [Name in JobName]: Worker<Name> } = {
  read: {
    batchSize: 24,
    parallel: true,
    urgentLoop: true,
    work: readDocuments,
    giveUp: (library, { documentId }, error) => failDocument(library, documentId, error),
  },
  classify: {
    batchSize: 12,
    work: classifyDocuments,
    giveUp: (library, { documentId }, error) => failDocument(library, documentId, error),
  },
  extract: {
    batchSize: 16,
    work: (library, jobs) =>
      extractDocuments(
        library,
        jobs.map(({ documentId }) => documentId),
      ),
    giveUp: (library, { documentId }, error) => failDocument(library, documentId, error),
  },
  cover: {
    async work(library, [{ documentId }]) {
      const document = await library.db.document.findUnique({ where: { id: documentId } });
      if (document?.titlePage) await pageImage(library, document, document.titlePage, "small", library.backlogPool);
    },
    // It is tried again when someone asks for the picture.
    giveUp: async ({ log }, job, err) => log.warn({ err, ...job }, "A cover could not be drawn"),
  },
  text: {
    parallel: true,
    async work(library, [{ documentId }]) {
      const document = await library.db.document.findUnique({ where: { id: documentId } });
      if (document) await readMoreText(library, document);
    },
  },
  teach: {
    work: (library, [{ classId }], signal) => teachClass(library, classId, signal),
    giveUp: async ({ log }, job, err) =>
      log.error({ err, ...job }, "A class could not be read again with its template"),
  },
  reread: {
    work: (library, [{ rereadingId }], signal) => rereadMore(library, rereadingId, signal),
    giveUp: (library, { rereadingId }, error) => skipRereadingStep(library, rereadingId, error),
  },
  rearrange: {
    work: (library, [{ importId }], signal) => rearrangeImport(library, importId, signal),
    async giveUp(library, { importId }, error) {
      const items = await library.db.importItem.findMany({ where: { importId, kind: "PAGE", outcome: "PENDING" } });
      for (const { id } of items) await failItem(library, id, error);
    },
  },
  place: { work: (library, [{ collectionId }], signal) => placeFiles(library, collectionId, signal) },
  catalogue: {
    work: (library, [{ importId }], signal) => advancePackage(library, importId, signal),
    giveUp: (library, { importId }, error) => failPackage(library, importId, error),
  },
  fetch: {
    work: (library, [{ itemId }], signal) => fetchItem(library, itemId, signal),
    giveUp: (library, { itemId }, error) => failItem(library, itemId, error),
  },
  harvest: {
    work: (library, [{ harvestId }]) => harvestNextPage(library, harvestId),
    giveUp: (library, { harvestId }, error) => failHarvest(library, harvestId, error),
  },
  change: {
    work: (library, [step]) => applyBulkStep(library, step),
    async giveUp(library, step, err) {
      library.log.error({ err, changeSetId: step.changeSetId }, "Part of a bulk change could not be applied");
      await skipBulkStep(library, step);
    },
  },
  publish: { work: (library, [job]) => applyCollectionChange(library, job) },
  refield: { work: (library, [job]) => applyFieldChange(library, job) },
  purge: { work: (library, [job]) => purgeMore(library, job) },
  examine: {
    parallel: true,
    urgentLoop: true,
    work: (library, [job]) => examineDepositFile(library, job),
    giveUp: (library, { fileId }, error) => giveUpExamining(library, fileId, error),
  },
  mail: { work: (library, _jobs, signal) => deliverMail(library, signal) },
  index: { work: (library, _jobs, signal) => indexChangedRecords(library, signal) },
  passages: { work: (library, _jobs, signal) => indexNewTexts(library, signal) },
};
