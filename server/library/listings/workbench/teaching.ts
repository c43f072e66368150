import { compileOntology } from "../../../../extraction/ontologies/language/compile.ts";
import type { ExampleRecord, LearnedOntology } from "../../../../extraction/ontologies/learning/model.ts";
import type { OntologySource } from "../../../../extraction/ontologies/model.ts";
import { isField } from "../../../../extraction/values/model.ts";
import { fold } from "../../../../extraction/values/text.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { conflict, refuse } from "../../core/input.ts";
import type { FieldChange } from "../../records/model/field-change.ts";
import { liveOntologies, type LiveOntology, saveOntology } from "../ontologies.ts";
import { loadPage } from "../stored-pages.ts";
import { correctedRecords, improvementOf } from "./examples.ts";
import type { PointedExamples } from "./lesson.ts";
import { getListingPage, type ListingPage, type PageChoice, readAgain } from "./pages.ts";
import { type PageReading, readingOf } from "./reading.ts";

const LIMITS = { fields: 40, values: 500, name: 60 };

export interface Taught extends Pick<LearnedOntology, "source" | "fields" | "unplaced"> {
  reading: PageReading;
}

function checkLesson({ fields, notRecords }: PointedExamples): void {
  if (fields.length > LIMITS.fields) refuse(`A lesson has at most ${LIMITS.fields} fields.`);
  if (fields.flatMap(({ values }) => values).length + notRecords.length > LIMITS.values)
    refuse(`A lesson has at most ${LIMITS.values} examples.`);
  for (const field of fields) {
    const { name, element } = field;
    if (!/^\p{L}/u.test(name) || name.length > LIMITS.name)
      refuse(`A field's name begins with a letter, and has at most ${LIMITS.name} characters. "${name}" is not that.`);
    if (fields.find((other) => fold(other.name) === fold(name)) !== field) refuse(`Two fields are named "${name}".`);
    if (element !== undefined && !isField(element)) refuse(`There is no built-in field "${element}".`);
    if (element !== undefined && fields.find((other) => other.element === element) !== field)
      refuse(`Only one field can be the ${element}.`);
  }
}

async function ontologyOf({ library }: Caller, { listing }: ListingPage): Promise<LiveOntology | undefined> {
  return (await liveOntologies(library)).find(({ name }) => name === listing?.ontology);
}

/** How many of a page's records have corrections that its ontology does not read yet. */
export async function countCorrected(caller: Caller, shown: ListingPage, reading: PageReading): Promise<number> {
  const ontology = await ontologyOf(caller, shown);
  const fields = ontology ? compileOntology(ontology).fields.map(({ name }) => name) : [];
  return correctedRecords(reading, fields).length;
}

/** What the listing's ontology was written from, if that was this page and nothing has been added since. */
export async function lessonOf(caller: Caller, shown: ListingPage): Promise<PointedExamples | undefined> {
  const lessons = (await ontologyOf(caller, shown))?.lessons;
  return lessons?.documentId === shown.document.id && !lessons.lesson.improves ? lessons.lesson : undefined;
}

/** What was read before and would be no longer, or otherwise, though nobody asked for it. A record counts for all its fields. */
function harmIn({ reading, unplaced }: Taught, taught: string[], fieldCount: number): number {
  // A taught field may well grow or shrink. Nothing, or quite another value, in its place is more likely a slip.
  const isRecut = ({ before, after }: FieldChange): boolean =>
    after.length > 0 && (before.join().includes(after.join()) || after.join().includes(before.join()));
  const changes = reading.records.flatMap((record) => record.changes);
  const unasked = changes.filter((change) => !taught.includes(change.field) || !isRecut(change));
  return (reading.missed.length + unplaced.length) * fieldCount + unasked.length;
}

async function learned(caller: Caller, shown: ListingPage, lesson: PointedExamples, name: string): Promise<Taught> {
  checkLesson(lesson);
  const { library } = caller;
  const page = await loadPage(library, shown.url, shown.document);
  const fields = lesson.fields.filter(({ values }) => values.length > 0);
  const pointed: ExampleRecord[] = fields.flatMap((field) =>
    field.values.map(({ text, at }) => ({ [field.name]: [{ text, at }] })),
  );
  async function attempt(more: ExampleRecord[], improving?: OntologySource): Promise<Taught> {
    const result = await library.pool.run("learnOntology", {
      name,
      pages: [{ page, records: [...pointed, ...more], notRecords: lesson.notRecords }],
      dublinCore: Object.fromEntries(fields.flatMap((field) => (field.element ? [[field.element, field.name]] : []))),
      types: Object.fromEntries(fields.flatMap((field) => (field.type ? [[field.name, field.type]] : []))),
      improving,
    });
    return { ...result, reading: await readingOf(caller, shown, { ...improving, name, source: result.source }) };
  }
  if (!lesson.improves) return attempt([]);

  const present =
    (await ontologyOf(caller, shown)) ?? refuse("This page has no ontology to improve. Teach it a new one.");
  const improving = { name: present.name, source: present.source, decisions: present.decisions };
  const defined = compileOntology(improving).fields;
  const paths = new Map(fields.map((field) => [field.name, field.values.map(({ at }) => at)]));
  const { taught, attempts, corrections } = improvementOf(await readingOf(caller, shown, improving), defined, paths);
  let best: { result: Taught; harm: number } | undefined;
  for (const examples of attempts) {
    const tried = await attempt(examples, improving);
    const unplaced = tried.unplaced.filter(({ record, text }) => record < pointed.length || corrections.includes(text));
    const result = { ...tried, unplaced };
    const pointedNames = tried.fields.flatMap((one) => (paths.has(one.given) ? one.name : []));
    const harm = harmIn(result, [...taught, ...pointedNames], defined.length);
    if (!best || harm < best.harm) best = { result, harm };
    if (harm === 0) break;
  }
  return best!.result;
}

/** The ontology that a lesson comes to, and how it would read the page. Nothing is stored. */
export async function previewLesson(caller: Caller, choice: PageChoice, lesson: PointedExamples): Promise<Taught> {
  permit(caller, "manage ontologies");
  return learned(caller, await getListingPage(caller, choice), lesson, "taught");
}

export interface Saving {
  name: string;
  /** That of the ontology which the person means to replace. Without it, the name must be free. */
  version?: number;
  automatic?: boolean;
}

/** Saves what a lesson teaches, and has this one listing read with it. Others keep their records until they are imported again. */
export async function saveLesson(
  caller: Caller,
  choice: PageChoice,
  lesson: PointedExamples,
  { name, version, automatic }: Saving,
): Promise<ListingPage> {
  permit(caller, "manage ontologies");
  const shown = await getListingPage(caller, choice);
  const isTaken = (await liveOntologies(caller.library)).some((one) => one.name === name);
  if (isTaken && version === undefined) conflict(`There is already an ontology “${name}”. Give this one another name.`);
  const { source, reading } = await learned(caller, shown, lesson, name);
  if (reading.records.length === 0)
    refuse("These examples find no records on the page. Point at the same field in another record.");
  const lessons = { documentId: shown.document.id, lesson };
  await saveOntology(caller, name, source, { seenVersion: version ?? 0, automatic, lessons });
  return readAgain(caller, choice, name);
}
