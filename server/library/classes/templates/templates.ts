import { uniq } from "es-toolkit";
import pMap from "p-map";
import { filledCells } from "../../../../extraction/classes/grid.ts";
import { signatureOf } from "../../../../extraction/classes/signature.ts";
import { toRegion } from "../../../../extraction/layout/geometry.ts";
import { titlePageOf } from "../../../../extraction/layout/text.ts";
import { type Problem, ProblemsError } from "../../../../extraction/syntax/problem.ts";
import { cleanText } from "../../../../extraction/syntax/text-file.ts";
import type { TraceEntry } from "../../../../extraction/templates/running/apply.ts";
import type { Region } from "../../../../extraction/values/model.ts";
import type { Class, Document, Source, Template } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { notFound } from "../../core/input.ts";
import type { Transaction } from "../../core/library.ts";
import { newerVersion } from "../../core/newer-version.ts";
import { findDocument } from "../../documents/documents.ts";
import { layoutJsonOf, layoutOf } from "../../documents/layouts.ts";
import { fieldDefinitions } from "../../fields/definitions.ts";
import { ownFields } from "../../fields/own-fields.ts";
import { withDefinedReadings } from "../../fields/values.ts";
import { allTexts, extractionOf } from "../../records/model/draft.ts";
import type { FieldChange } from "../../records/model/field-change.ts";
import { getClass } from "../classes.ts";
import { claiming, decideOn, deciding } from "../decisions/decide.ts";
import { chosenVersionOf } from "../decisions/parts.ts";
import { examplesOf, tellingRecords } from "../learning/examples.ts";
import { lockClass, lockStandingClass } from "../placing/database-index.ts";
import { addVersion } from "./versions.ts";

const MOST_LISTED = 100;

export type PreviewRow = { document: Document; changes: FieldChange[]; confidence: number; trace: TraceEntry[] };

export interface TemplatePreview {
  problems: Problem[];
  rows: PreviewRow[];
}

export interface Anatomy {
  blocks: Region[];
  cells: Region[];
}

export async function anatomyOf(caller: Caller, documentId: string): Promise<Anatomy> {
  permit(caller, "read the catalogue's workings");
  const document = await findDocument(caller, documentId);
  const layout = await layoutOf(caller.library, document?.titlePage ? document : notFound("document"));
  const page = titlePageOf(layout);
  return { blocks: page.blocks.map(({ box }) => toRegion(box, page)), cells: filledCells(signatureOf(layout).grid) };
}

/** The latest, and the one in use however old it is. */
export async function listTemplates(caller: Caller, found: Class): Promise<Template[]> {
  permit(caller, "read the catalogue's workings");
  const { db } = caller.library;
  const latest = await db.template.findMany({
    where: { classId: found.id },
    orderBy: { version: "desc" },
    take: MOST_LISTED,
  });
  const id = chosenVersionOf(found);
  if (!id || latest.some((version) => version.id === id)) return latest;
  return [...latest, await db.template.findUniqueOrThrow({ where: { id } })];
}

async function problemsOf(caller: Caller, xml: string): Promise<Problem[]> {
  const added = (await fieldDefinitions(caller)).filter(({ origin }) => origin !== "built in");
  return caller.library.pool.run("checkTemplate", { xml, addedFields: added.map(({ name }) => name) });
}

async function checkUnchanged({ db }: Transaction, { id: classId, templateId }: Class, version: number): Promise<void> {
  const live = await db.template.findFirst({
    where: { id: templateId ?? "", learned: false, version: { not: version } },
  });
  if (!live) return;
  const seen = await db.template.findFirst({ where: { classId, version } });
  throw newerVersion("template", seen?.xml ?? "", { ...live, text: live.xml });
}

/** Makes a person's template the class's live one. No learned version replaces it. With `seenVersion`, it is refused if another that a person wrote is live by now. */
export async function saveTemplate(caller: Caller, id: string, text: string, seenVersion?: number): Promise<Template> {
  permit(caller, "manage templates");
  const { library } = caller;
  const { id: classId } = await getClass(caller, id);
  const xml = cleanText(text);
  const problems = await problemsOf(caller, xml);
  if (problems.length > 0) throw new ProblemsError("BAD_TEMPLATE", xml, problems);
  // A pattern that runs away on the class's own documents is refused here, and not met by every job.
  await previewTemplate(caller, classId, xml, 3);
  const examples = await examplesOf(library, await tellingRecords(library, classId));
  const score =
    examples.length > 0
      ? (await library.pool.run("tryTemplate", { examples, learnedFrom: 0, template: xml })).score
      : null;
  return deciding(caller, async (tx, turn) => {
    const found = await lockStandingClass(tx.db, classId);
    if (seenVersion !== undefined) await checkUnchanged(tx, found, seenVersion);
    const findings = { exampleIds: [], score, problems: [], objections: [] };
    const template = await addVersion(tx, { classId: found.id, xml, learned: false, actor: caller.name, ...findings });
    const summary = `Wrote version ${template.version} of the template of “${found.name}”`;
    await decideOn(tx, caller, found, summary, claiming({ version: template.id, off: false }, turn));
    return template;
  });
}

/** Goes back, or forward, to any version. It switches the template on. */
export async function useTemplate(caller: Caller, id: string): Promise<Template> {
  permit(caller, "manage templates");
  return deciding(caller, async (tx, turn) => {
    const template = (await tx.db.template.findUnique({ where: { id } })) ?? notFound("template");
    const found = await lockClass(tx.db, template.classId);
    // It may have been learned from a correction that was undone. A person can still want it.
    await tx.db.template.update({ where: { id }, data: { retracted: false } });
    const summary = `Made version ${template.version} the live template of “${found.name}”`;
    await decideOn(tx, caller, found, summary, claiming({ version: id, off: false }, turn));
    return template;
  });
}

/** While its template is off, a class is read without one. It goes on learning, for when it is switched on again. */
export async function switchTemplate(caller: Caller, id: string, on: boolean): Promise<Class> {
  permit(caller, "manage templates");
  return deciding(caller, async (tx, turn) => {
    const found = await lockStandingClass(tx.db, id);
    const summary = `Switched ${on ? "on" : "off"} the template of “${found.name}”`;
    await decideOn(tx, caller, found, summary, claiming({ off: !on }, turn));
    return lockClass(tx.db, found.id);
  });
}

/** What a template would change in the class's first documents. Nothing is stored. */
export async function previewTemplate(
  caller: Caller,
  id: string,
  xml: string,
  limit: number,
): Promise<TemplatePreview> {
  permit(caller, "manage templates");
  const { library } = caller;
  const problems = await problemsOf(caller, xml);
  if (problems.length > 0) return { problems, rows: [] };
  const documents = await library.db.document.findMany({
    where: { classId: (await getClass(caller, id)).id },
    include: { sources: { where: { kind: "FILE" } } },
    orderBy: { id: "asc" },
    take: limit,
  });
  const own = await ownFields(library.db);
  const textsIn = (read: { extraction: unknown }): Record<string, string[]> =>
    allTexts(extractionOf(withDefinedReadings(read, own, {})).values);
  async function rowOf({ sources: [source], ...document }: Document & { sources: Source[] }): Promise<PreviewRow> {
    const json = await layoutJsonOf(library, document);
    const { extraction, trace } = await library.pool.run("previewTemplate", { json, xml });
    const before = source ? textsIn(source) : {};
    const after = textsIn({ extraction });
    const changes = uniq([...Object.keys(before), ...Object.keys(after)]).map((field) => ({
      field,
      before: before[field] ?? [],
      after: after[field] ?? [],
    }));
    return { document, trace, confidence: extraction.confidence, changes };
  }
  return { problems, rows: await pMap(documents, rowOf, { concurrency: library.settings.processes }) };
}
