import { hash } from "node:crypto";
import { z } from "zod";
import { meanOf } from "../../../extraction/lists.ts";
import { compileOntology } from "../../../extraction/ontologies/language/compile.ts";
import { parseOntology } from "../../../extraction/ontologies/language/parser.ts";
import type { Example, OntologySource } from "../../../extraction/ontologies/model.ts";
import { shippedOntologies } from "../../../extraction/ontologies/shipped.ts";
import { type Problem, ProblemsError } from "../../../extraction/syntax/problem.ts";
import { cleanText } from "../../../extraction/syntax/text-file.ts";
import { fold } from "../../../extraction/values/text.ts";
import { storable, storableText } from "../../database/storable.ts";
import type { OntologyVersion, Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, notFound, refuse, requiredText } from "../core/input.ts";
import { type Database, type Library, transaction } from "../core/library.ts";
import { newerVersion } from "../core/newer-version.ts";
import { textsOf, valuesOf } from "../records/model/draft.ts";
import type { KeptExamples } from "./workbench/lesson.ts";

export interface LiveOntology extends OntologySource {
  /** 0 while it is as it was shipped. */
  version: number;
  decisions: Example[];
  /** One of this name comes with Recto. */
  isShipped: boolean;
  /** When its first version was saved, in seconds. It is 0 for one that is shipped. */
  since: number;
  /** It is tried on pages for which nobody has named an ontology. */
  automatic: boolean;
  deleted: boolean;
  lessons: KeptExamples | null;
}

export interface SaveOptions {
  /** The save is refused if there is a newer version than this. */
  seenVersion?: number;
  /** Otherwise as it was. A new ontology is, unless it is a mere copy of another. */
  automatic?: boolean;
  lessons?: KeptExamples;
}

const AS_SHIPPED = { version: 0, since: 0, automatic: true, deleted: false, lessons: null };

const NAME = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'A name is up to 64 small letters, digits and "-", such as "wine-lists".');
/** Fewer verified records than this say too little about the averages. */
const FEWEST_FOR_AVERAGES = 5;

async function savedOntologies(db: Database): Promise<Omit<LiveOntology, "decisions" | "isShipped">[]> {
  const spans = await db.ontologyVersion.groupBy({ by: "name", _min: { createdAt: true }, _max: { version: true } });
  if (spans.length === 0) return [];
  const since = new Map(spans.map(({ name, _min: first }) => [name, Number(first.createdAt) / 1000]));
  const OR = spans.flatMap(({ name, _max: { version } }) => (version === null ? [] : { name, version }));
  const latest = await db.ontologyVersion.findMany({
    where: { OR },
    omit: { actor: true, sealed: true, createdAt: true },
  });
  return latest.map((one) => ({ ...one, lessons: one.lessons as KeptExamples | null, since: since.get(one.name)! }));
}

/** The latest version of each, with the deleted ones. */
export async function everyOntology({ db }: Library): Promise<LiveOntology[]> {
  const saved = await savedOntologies(db);
  const decisions = await db.chunkDecision.findMany({ orderBy: { hash: "asc" } });
  const shipped = shippedOntologies();
  const unchanged = shipped.filter(({ name }) => !saved.some((own) => own.name === name));
  return [...saved, ...unchanged.map((one) => ({ ...one, ...AS_SHIPPED }))]
    .map((one) => {
      const isShipped = shipped.some(({ name }) => name === one.name);
      const own = decisions.filter(({ ontology }) => ontology === one.name).map(({ text, keep }) => ({ text, keep }));
      return { ...one, isShipped, since: isShipped ? 0 : one.since, decisions: own };
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}

export async function liveOntologies(library: Library): Promise<LiveOntology[]> {
  return (await everyOntology(library)).filter(({ deleted }) => !deleted);
}

export function listOntologies(caller: Caller): Promise<LiveOntology[]> {
  permit(caller, "read the catalogue's workings");
  return liveOntologies(caller.library);
}

export async function getOntology(caller: Caller, name: string): Promise<LiveOntology> {
  return (await listOntologies(caller)).find((one) => one.name === name) ?? notFound(`ontology as "${name}"`);
}

/** Newest first, and last of all the shipped one, if there is one. */
export async function versionsOf(
  caller: Caller,
  name: string,
): Promise<(Pick<OntologyVersion, "version" | "source" | "actor"> & { createdAt?: Date })[]> {
  const saved = await caller.library.db.ontologyVersion.findMany({
    where: { name },
    orderBy: { version: "desc" },
    take: 100,
  });
  return [
    ...saved,
    ...shippedOntologies()
      .filter((one) => one.name === name)
      .map((one) => ({ ...one, version: 0, actor: "Recto" })),
  ];
}

/** Compiling builds patterns but runs none, so it is safe outside the pool. */
export function checkOntology(caller: Caller, source: string): Problem[] {
  permit(caller, "manage ontologies");
  try {
    compileOntology({ name: "the ontology", source });
    return [];
  } catch (error) {
    if (error instanceof ProblemsError) return error.problems;
    throw error;
  }
}

/** Adds a version, which is live at once. Saving an earlier version's text rolls back. */
export async function saveOntology(
  caller: Caller,
  given: string,
  text: string,
  { seenVersion, automatic, lessons }: SaveOptions = {},
): Promise<LiveOntology> {
  permit(caller, "manage ontologies");
  const name = checked(NAME, given);
  const source = storableText(cleanText(text));
  compileOntology({ name, source });
  const live = await liveOntologies(caller.library);
  const usual =
    live.find((one) => one.name === name)?.automatic ?? !live.some((one) => cleanText(one.source) === source);
  await transaction(caller.library, async ({ db }) => {
    const latest = await db.ontologyVersion.findFirst({ where: { name }, orderBy: { version: "desc" } });
    if (latest && !latest.deleted && seenVersion !== undefined && seenVersion !== latest.version) {
      const seen =
        (await db.ontologyVersion.findFirst({ where: { name, version: seenVersion } })) ??
        shippedOntologies().find((one) => one.name === name);
      throw newerVersion("ontology", seen?.source ?? "", { ...latest, text: latest.source });
    }
    const data = {
      name,
      source,
      actor: caller.name,
      version: (latest?.version ?? 0) + 1,
      automatic: automatic ?? usual,
      lessons: lessons && (storable(lessons) as unknown as Prisma.InputJsonValue),
    };
    const { count } = await db.ontologyVersion.createMany({ data, skipDuplicates: true });
    if (count === 0) conflict("Someone else has just saved this ontology. Look at their version first.");
  });
  return getOntology(caller, name);
}

/** A shipped one that was never changed has no row, and another version would keep it from following new releases. */
async function ownOntology(caller: Caller, name: string, refusal: string): Promise<Prisma.OntologyVersionWhereInput> {
  permit(caller, "manage ontologies");
  const { isShipped, version } = await getOntology(caller, name);
  if (isShipped) refuse(`“${name}” comes with Recto, and ${refusal}.`);
  return { name, version: { gte: version } };
}

export async function setAutomatic(caller: Caller, name: string, automatic: boolean): Promise<LiveOntology> {
  const where = await ownOntology(caller, name, "is always tried");
  await transaction(caller.library, ({ db }) => db.ontologyVersion.updateMany({ where, data: { automatic } }));
  return getOntology(caller, name);
}

/** Its records stay as they are. Its versions stay too, and come back with the next ontology of its name. */
export async function deleteOntology(caller: Caller, name: string): Promise<void> {
  const where = await ownOntology(caller, name, "cannot be deleted. Go back to the version that was shipped");
  await transaction(caller.library, async ({ db }) => {
    await db.ontologyVersion.updateMany({ where, data: { deleted: true } });
    await db.chunkDecision.deleteMany({ where: { ontology: name } });
  });
}

/** Says that a text is, or is not, a record. That holds for the text itself, and moves the threshold for others. */
export async function decideChunk(caller: Caller, name: string, chunk: string, keep: boolean): Promise<LiveOntology> {
  permit(caller, "manage ontologies");
  const { name: ontology } = await getOntology(caller, name);
  const text = checked(requiredText("The text", 20_000), chunk);
  const key = { ontology, hash: hash("sha256", fold(text), "base64url") };
  await caller.library.db.chunkDecision.upsert({
    where: { ontology_hash: key },
    create: { ...key, text, keep },
    update: { keep },
  });
  return getOntology(caller, name);
}

/** The ontology's text with each average as the verified records have it. Nothing is saved. */
export async function withMeasuredAverages(caller: Caller, name: string): Promise<string> {
  permit(caller, "manage ontologies");
  const { source } = await getOntology(caller, name);
  const records = await caller.library.db.record.findMany({
    where: { verified: { isEmpty: false }, sources: { some: { listing: { ontology: name } } } },
    take: 5000,
  });
  if (records.length < FEWEST_FOR_AVERAGES)
    refuse(`Confirm at least ${FEWEST_FOR_AVERAGES} records of this ontology first. There are ${records.length}.`);
  const { objects, relationships } = parseOntology(source, name);
  const fields = new Set(compileOntology({ name, source }).fields.map((field) => field.name));
  const links = relationships
    .flatMap(([one, other]) => [
      { from: one, to: other },
      { from: other, to: one },
    ])
    .filter(({ from, to }) => from.name.text === objects[0]?.text && fields.has(to.name.text));
  let text = source;
  // From the end, so that the earlier places stay where they are.
  for (const { from, to } of links.toSorted((a, b) => b.from.name.offset - a.from.name.offset)) {
    const { min, max } = from;
    const mean = meanOf(records, (record) => textsOf(valuesOf(record), to.name.text).length);
    const average = Math.min(max, Math.max(min, 0.01, Math.round(mean * 1000) / 1000));
    const constraint = `[${min}:${average}:${max === Infinity ? "*" : max}]`;
    text = text.slice(0, from.name.offset) + text.slice(from.name.offset).replace(/\[.*?\]/, constraint);
  }
  return text;
}
