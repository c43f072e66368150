import { sumBy } from "es-toolkit";
import { z } from "zod";
import { isEncoding } from "../../../../common/encoding.ts";
import { isField } from "../../../../extraction/values/model.ts";
import type { Package } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import { CATALOGUING } from "../../access/rules.ts";
import type { Caller } from "../../core/caller.ts";
import { checked, conflict, requiredText } from "../../core/input.ts";
import { transaction } from "../../core/library.ts";
import { harvestedLeftoversOf } from "../../exchange/harvesting/store.ts";
import { createField } from "../../fields/define.ts";
import { ownFields } from "../../fields/own-fields.ts";
import { getImport } from "../imports/imports.ts";
import { expectCatalogue, undone } from "./expecting.ts";
import { countKnown } from "./keys.ts";
import { KEEP, type LeftoverChoice, type Mapping, mappingOf, OMIT, targetOf } from "./mapping.ts";
import type { EntryEffect, EntryReading, PackagePreview } from "./model.ts";
import { lastMapping } from "./reading/reading.ts";
import { suggestsCatalogue } from "./reading/signs.ts";
import { discardUnheld } from "./release.ts";

export interface CatalogueOptions {
  /** A catalogue is among the files that will be declared. */
  expected?: boolean;
  /** Stop at the preview. */
  preview?: boolean;
  encoding?: string;
  mapping?: LeftoverChoice[];
}

const UNWANTED = { code: "CATALOGUE_UNWANTED", reason: "It is a catalogue, and none was wanted." };

const CHOICES = z
  .array(z.looseObject({ name: requiredText("A leftover's name", 1000) }))
  .max(2000, "Map at most 2,000 leftovers.");

const ENCODING = z.string().refine(isEncoding, "There is no such encoding. Name one like windows-1252 or shift_jis.");

/** Makes the fields that are asked for. Only members see them, until an admin says otherwise. */
async function chosen(caller: Caller, choices: LeftoverChoice[]): Promise<Mapping> {
  const own = await ownFields(caller.library.db);
  const mapping = mappingOf(checked(CHOICES, choices), own);
  const made = new Set([KEEP, OMIT, ...own.filter(({ retired }) => !retired).map(({ name }) => name)]);
  for (const name of Object.values(mapping)) {
    if (made.has(name) || isField(name)) continue;
    const label = name.replace(/(?<=\p{Ll})(?=[\p{Lu}\d])./gu, (start) => ` ${start.toLowerCase()}`);
    await createField(caller, name, { label, repeatable: true, public: false });
    made.add(name);
  }
  return mapping;
}

/** Says what to do with an import's catalogues, before its files are declared. */
export async function prepareCatalogues(caller: Caller, importId: string, options: CatalogueOptions): Promise<void> {
  await getImport(caller, importId);
  const encoding = checked(ENCODING.optional(), options.encoding);
  const data = { asks: options.preview ?? false, encoding, mapping: await chosen(caller, options.mapping ?? []) };
  await transaction(caller.library, async ({ db }) => {
    await db.package.createMany({ data: { importId }, skipDuplicates: true });
    const { count } = await db.package.updateMany({ where: { importId, stage: { in: ["IDLE", "GATHERING"] } }, data });
    if (count === 0) conflict("This import's catalogues have been read already.");
    if (options.expected) await expectCatalogue(db, importId);
  });
}

/** Goes on from the preview, or without the files that have not arrived. Asking twice does no harm. */
export async function continueImport(caller: Caller, importId: string, choices: LeftoverChoice[] = []): Promise<void> {
  await getImport(caller, importId);
  const found = await caller.library.db.package.findUnique({ where: { importId } });
  if (found?.stage === "UNDONE") throw undone();
  if (!found) return;
  if (found.stage !== "PREVIEW" && choices.length > 0)
    conflict("This import is not at its preview. To map otherwise, import the catalogue again.");
  const mapping = { ...(found.mapping as Mapping), ...(await chosen(caller, choices)) };
  await transaction(caller.library, async (tx) => {
    const data = found.stage === "PREVIEW" ? ({ stage: "WRITING", asks: false, mapping } as const) : { closed: true };
    await tx.db.package.updateMany({ where: { importId, stage: found.stage }, data });
    await tx.enqueue("catalogue", [{ importId }]);
  });
}

/** For a folder in which a catalogue only happens to lie. Its other files go the usual way. */
export async function continueWithoutCatalogues(caller: Caller, importId: string): Promise<void> {
  await getImport(caller, importId);
  await transaction(caller.library, async (tx) => {
    const [found] = await tx.db.package.updateManyAndReturn({
      where: { importId, stage: "PREVIEW" },
      data: { stage: "GATHERING", arrivedAt: new Date() },
    });
    if (!found) conflict("This import is not at its preview.");
    const { closedFiles, hidden } = found.preview as unknown as PackagePreview;
    if (closedFiles + hidden > 0) conflict("Its catalogue closes some of its files, which would be open without it.");
    const where = { importId, kind: "CATALOGUE" } as const;
    const items = await tx.db.importItem.findMany({ where });
    await tx.db.importItem.deleteMany({ where });
    await tx.db.omission.createMany({ data: items.map(({ id, path }) => ({ id, importId, path, ...UNWANTED })) });
    await discardUnheld(tx.db, items);
    await tx.enqueue("catalogue", [{ importId }]);
  });
}

export async function packagesOf(caller: Caller, importIds: readonly string[]): Promise<(Package | null)[]> {
  permit(caller, "import files");
  const where = { importId: { in: [...importIds] }, stage: { not: "IDLE" as const } };
  const found = await caller.library.db.package.findMany({ where });
  return importIds.map((id) => found.find(({ importId }) => importId === id) ?? null);
}

/** The withdrawn are among the new and the updated. */
export type EntryCounts = Record<EntryEffect | "failed" | "withdrawn", number>;

export async function countEntries(caller: Caller, importId: string): Promise<EntryCounts> {
  permit(caller, "import files");
  const groups = await caller.library.db.$queryRaw<{ effect: string; count: number; withdrawn: number }[]>`
    SELECT coalesce(details ->> 'effect', 'failed') AS effect, count(*)::int,
      count(*) FILTER (WHERE details ->> 'hidden' = 'withdrawn' AND outcome = 'CATALOGUED')::int AS withdrawn
    FROM "ImportItem" WHERE "importId" = ${importId} AND kind = 'ENTRY' GROUP BY 1`;
  const counts = Object.fromEntries(groups.map(({ effect, count }) => [effect, count]));
  return {
    new: 0,
    joined: 0,
    updated: 0,
    unchanged: 0,
    failed: 0,
    ...counts,
    withdrawn: sumBy(groups, (group) => group.withdrawn),
  };
}

/** Whether one of some files looks like a catalogue, by its path and its opening. */
export function looksLikeCatalogue(caller: Caller, files: { path: string; head: string }[]): boolean {
  permit(caller, "import files");
  return files.some(({ path, head }) => suggestsCatalogue(path, Buffer.from(head, "base64")));
}

async function collectionIdOf(caller: Caller, slug: string): Promise<string> {
  permit(caller, "import files");
  return (await caller.library.db.collection.findFirst({ where: { slug, ...CATALOGUING.where(caller) } }))?.id ?? "";
}

/** For a dry run: how many of some entries have a record. The collection need not exist. */
export async function countKnownEntries(caller: Caller, slug: string, keys: string[][]): Promise<number> {
  return countKnown(caller.library.db, await collectionIdOf(caller, slug), keys);
}

/** For a dry run: where some leftovers would go. */
export async function targetsOfLeftovers(
  caller: Caller,
  slug: string,
  names: string[],
  choices: LeftoverChoice[],
): Promise<string[]> {
  const { db } = caller.library;
  const last = await lastMapping(db, await collectionIdOf(caller, slug));
  const own = await ownFields(db);
  const mapping = { ...last, ...mappingOf(checked(CHOICES, choices), own) };
  return names.map((name) => targetOf(name, mapping, own));
}

/** What a catalogue said that has no field. It may be private, so visitors get none of it. */
export async function keptOf(caller: Caller, sourceId: string): Promise<[string, string[]][]> {
  if (!caller.role) return [];
  const source = await caller.library.db.source.findFirst({
    where: { id: sourceId, kind: { in: ["CATALOGUE", "HARVEST"] } },
  });
  const kept =
    source?.kind === "HARVEST"
      ? harvestedLeftoversOf(source)
      : ((source?.extraction as EntryReading | undefined)?.entry.kept ?? {});
  return Object.entries(kept).toSorted(([a], [b]) => a.localeCompare(b));
}
