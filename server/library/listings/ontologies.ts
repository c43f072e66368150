import { createHash } from "node:crypto";
import { z } from "zod";
import { InputError } from "../../../extraction/input-error.ts";
import { compileOntology } from "../../../extraction/ontologies/compile.ts";
import { OntologyError } from "../../../extraction/ontologies/error.ts";
import type { Example, OntologySource } from "../../../extraction/ontologies/model.ts";
import { parseOntology } from "../../../extraction/ontologies/parser.ts";
import { shippedOntologies } from "../../../extraction/ontologies/shipped.ts";
import type { Problem } from "../../../extraction/syntax/problem.ts";
import { cleanText } from "../../../extraction/syntax/text-file.ts";
import { fold } from "../../../extraction/values/text.ts";
import { storableText } from "../../database/storable.ts";
import type { OntologyVersion } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import { checked, notFound, requiredText } from "../input.ts";
import { type Library, transaction } from "../library.ts";
import { newerVersion } from "../newer-version.ts";
import { permit } from "../permissions.ts";
import { textsOf, valuesOf } from "../records/draft.ts";

export interface LiveOntology extends OntologySource {
  /** 0 while it is as it was shipped. */
  version: number;
  decisions: Example[];
}

const NAME = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'A name is up to 64 small letters, digits and "-", such as "wine-lists".');
/** Fewer verified records than this say too little about the averages. */
const FEWEST_FOR_AVERAGES = 5;

export async function liveOntologies({ db }: Library): Promise<LiveOntology[]> {
  const saved = await db.$queryRaw<
    OntologyVersion[]
  >`SELECT DISTINCT ON (name) name, version, source FROM "OntologyVersion" ORDER BY name, version DESC`;
  const decisions = await db.chunkDecision.findMany({ orderBy: { hash: "asc" } });
  const shipped = shippedOntologies().filter(({ name }) => !saved.some((own) => own.name === name));
  return [...saved, ...shipped.map((one) => ({ ...one, version: 0 }))]
    .map((one) => ({
      ...one,
      decisions: decisions.filter(({ ontology }) => ontology === one.name).map(({ text, keep }) => ({ text, keep })),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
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
): Promise<(Omit<OntologyVersion, "createdAt"> & { createdAt?: Date })[]> {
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
    if (error instanceof OntologyError) return error.problems;
    throw error;
  }
}

/** Adds a version, which is live at once. Saving an earlier version's text rolls back. With `seenVersion`, it is refused if there is a newer one. */
export async function saveOntology(
  caller: Caller,
  given: string,
  text: string,
  seenVersion?: number,
): Promise<LiveOntology> {
  permit(caller, "manage ontologies");
  const [name, source] = [checked(NAME, given), storableText(cleanText(text))];
  compileOntology({ name, source });
  await transaction(caller.library, async ({ db }) => {
    const latest = await db.ontologyVersion.findFirst({ where: { name }, orderBy: { version: "desc" } });
    if (latest && seenVersion !== undefined && seenVersion !== latest.version) {
      const seen =
        (await db.ontologyVersion.findFirst({ where: { name, version: seenVersion } })) ??
        shippedOntologies().find((one) => one.name === name);
      throw newerVersion("ontology", seen?.source ?? "", { ...latest, text: latest.source });
    }
    const data = { name, source, actor: caller.name, version: (latest?.version ?? 0) + 1 };
    const { count } = await db.ontologyVersion.createMany({ data, skipDuplicates: true });
    if (count === 0)
      throw new InputError("CONFLICT", "Someone else has just saved this ontology. Look at their version first.");
  });
  return getOntology(caller, name);
}

/** Says that a text is, or is not, a record. That holds for the text itself, and moves the threshold for others. */
export async function decideChunk(caller: Caller, name: string, chunk: string, keep: boolean): Promise<LiveOntology> {
  permit(caller, "manage ontologies");
  const { name: ontology } = await getOntology(caller, name);
  const text = checked(requiredText("The text", 20_000), chunk);
  const hash = createHash("sha256").update(fold(text)).digest("base64url");
  await caller.library.db.chunkDecision.upsert({
    where: { ontology_hash: { ontology, hash } },
    create: { ontology, hash, text, keep },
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
    throw new InputError(
      "BAD_INPUT",
      `Confirm at least ${FEWEST_FOR_AVERAGES} records of this ontology first. There are ${records.length}.`,
    );
  const { objects, relationships } = parseOntology(source, name);
  const fields = new Set(compileOntology({ name, source }).fields.map((field) => field.name));
  const links = relationships
    .flatMap(
      ([a, b]) =>
        [
          [a, b],
          [b, a],
        ] as const,
    )
    .filter(([from, to]) => from.name.text === objects[0]?.text && fields.has(to.name.text));
  // From the end, so that the earlier places stay where they are.
  return links
    .sort(([a], [b]) => b.name.offset - a.name.offset)
    .reduce(
      (
        text,
        [
          {
            name: { offset },
            min,
            max,
          },
          to,
        ],
      ) => {
        const mean =
          records.reduce((sum, record) => sum + textsOf(valuesOf(record), to.name.text).length, 0) / records.length;
        const average = Math.min(max, Math.max(min, 0.01, Math.round(mean * 1000) / 1000));
        return (
          text.slice(0, offset) +
          text.slice(offset).replace(/\[.*?\]/, `[${min}:${average}:${max === Infinity ? "*" : max}]`)
        );
      },
      source,
    );
}
