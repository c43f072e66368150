import { eventually } from "../../../../e2e/testing/recto.ts";
import type { Texts } from "../../../../extraction/values/model.ts";
import type { Report } from "../../../../samples/reports.ts";
import type { ChangeSet, Class, Document, Record as RecordRow, Template } from "../../../generated/prisma/client.ts";
import { BACKGROUND_JOBS } from "../../../queue/jobs.ts";
import { createCollection } from "../../collections/collections.ts";
import type { Caller } from "../../core/caller.ts";
import type { Database } from "../../core/library.ts";
import { startImport } from "../../intake/imports/imports.ts";
import { addFile } from "../../intake/imports/uploads.ts";
import { editRecord } from "../../records/edit.ts";
import { undoChangeSet } from "../../records/history/undo.ts";
import { allTexts, valuesOf } from "../../records/model/draft.ts";

/** Made-up reports in a library, for the tests of classes. Whatever changes something waits for the jobs that follow. */
export class Shelf {
  readonly #admin: Caller;

  constructor(admin: Caller) {
    this.#admin = admin;
  }

  get db(): Database {
    return this.#admin.library.db;
  }

  async after<Result>(act: Promise<Result>): Promise<Result> {
    const result = await act;
    const { queue } = this.#admin.library;
    await eventually(async () =>
      Object.keys(await queue.unfinished()).every((name) => BACKGROUND_JOBS.some((one) => one === name)),
    );
    return result;
  }

  async bring(made: Report[]): Promise<void> {
    if ((await this.db.collection.count()) === 0) await createCollection(this.#admin, { slug: "shelf", name: "Shelf" });
    const { id: importId } = await startImport(this.#admin, "shelf");
    for (const { name, pdf } of made)
      await addFile(this.#admin, { importId, path: name, bytes: [Buffer.from(await pdf())] });
    await this.after(Promise.resolve());
  }

  document({ name }: Report): Promise<Document> {
    return this.db.document.findFirstOrThrow({ where: { name } });
  }

  async documentIds(made: Report[]): Promise<string[]> {
    return (await Promise.all(made.map((report) => this.document(report)))).map(({ id }) => id);
  }

  async record({ name }: Report): Promise<RecordRow & { texts: Texts }> {
    const row = await this.db.record.findFirstOrThrow({ where: { sources: { some: { document: { name } } } } });
    return { ...row, texts: allTexts(valuesOf(row)) };
  }

  /** As their records have them. */
  async classIds(made: Report[]): Promise<(string | null)[]> {
    return (await Promise.all(made.map((report) => this.record(report)))).map(({ classId }) => classId);
  }

  async classOf(report: Report): Promise<Class> {
    return this.db.class.findFirstOrThrow({ where: { documents: { some: { id: (await this.document(report)).id } } } });
  }

  async liveFor(report: Report): Promise<Template | null> {
    return this.db.template.findFirst({ where: { id: (await this.classOf(report)).templateId ?? "" } });
  }

  async edit(report: Report, values: Record<string, string[]>, confirm = false): Promise<void> {
    const fields = Object.entries(values).map(([name, texts]) => ({ name, values: texts.map((text) => ({ text })) }));
    await this.after(editRecord(this.#admin, { id: (await this.record(report)).id, fields, confirm }));
  }

  /** Types the right main fields, and confirms the record. */
  correct(report: Report): Promise<void> {
    const { title, creators, date, identifiers } = report.truth;
    return this.edit(report, { title: [title], creator: creators, date: [date], identifier: identifiers }, true);
  }

  /** Gives the change set of a class decision. */
  async decided(act: Promise<unknown>): Promise<ChangeSet> {
    await this.after(act);
    return this.db.changeSet.findFirstOrThrow({ where: { kind: "CLASS" }, orderBy: { id: "desc" } });
  }

  undo({ id }: ChangeSet): Promise<ChangeSet> {
    return this.after(undoChangeSet(this.#admin, id));
  }
}
