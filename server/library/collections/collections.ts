import { uniq } from "es-toolkit";
import { z } from "zod";
import { DEFAULT_THRESHOLD } from "../../../extraction/values/model.ts";
import { lockRows } from "../../database/locks.ts";
import type { Collection } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import { CATALOGUING } from "../access/rules.ts";
import { visibleCollections } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, notFound, optionalText, requiredText } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { keyset, type Paging } from "../core/paging.ts";
import { ownFields } from "../fields/own-fields.ts";
import { defaultsAsDefined } from "../fields/values.ts";
import { checkedField } from "../records/model/given.ts";
import { slugOf } from "./slugs.ts";

export const SLUG = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,63}$/,
    'A slug is up to 64 small letters, digits, "-" and "_", such as "annual-reports".',
  );

const MOST_REQUIRED = 50;

export const DETAILS = z.object({
  name: requiredText("The collection's name"),
  description: optionalText("The description", 5000).optional(),
  public: z.boolean().optional(),
  sharesHarvested: z.boolean().optional(),
  defaults: z.record(z.string(), z.array(z.string())).transform(checkedDefaults).optional(),
  requiredFields: z
    .array(z.string())
    .max(MOST_REQUIRED, `A collection can require at most ${MOST_REQUIRED} fields.`)
    .transform(checkedRequirements)
    .optional(),
  threshold: z
    .number()
    .refine((value) => value >= 0 && value <= 1, "The threshold is a number from 0 to 1.")
    .optional(),
});

export type CollectionDetails = z.input<typeof DETAILS>;

export function listCollections(
  caller: Caller,
  paging: Paging,
  { catalogued }: { catalogued?: boolean } = {},
): Promise<Collection[]> {
  const { where, ...stretch } = keyset(paging, "oldest first");
  const allowed = catalogued ? CATALOGUING.where(caller) : visibleCollections(caller);
  return caller.library.db.collection.findMany({ where: { ...where, ...allowed }, ...stretch });
}

export function findCollection(caller: Caller, slug: string): Promise<Collection | null> {
  return caller.library.db.collection.findFirst({ where: { slug, ...visibleCollections(caller) } });
}

export async function getCollection(caller: Caller, slug: string): Promise<Collection> {
  return (await findCollection(caller, slug)) ?? notFound(`collection as "${slug}"`);
}

export async function createCollection(
  caller: Caller,
  input: CollectionDetails & { slug?: string },
): Promise<Collection> {
  permit(caller, "manage collections");
  const details = checked(DETAILS, input);
  details.defaults &&= defaultsAsDefined(details.defaults, await ownFields(caller.library.db));
  const { db } = caller.library;
  // Different names may come to one slug. The same name twice is a mistake.
  for (let number = 1; ; number++) {
    const slug = checked(SLUG, input.slug ?? slugOf(details.name, number));
    const [created] = await db.collection.createManyAndReturn({
      data: { ...details, slug, threshold: details.threshold ?? DEFAULT_THRESHOLD },
      skipDuplicates: true,
    });
    if (created) return created;
    if (input.slug !== undefined || (await db.collection.count({ where: { slug, name: details.name } })) > 0)
      return refuseSlug(db, slug);
  }
}

export async function refuseSlug(db: Database, slug: string, advice = ""): Promise<never> {
  const isGoing = (await db.collection.count({ where: { slug, deleted: true } })) > 0;
  conflict(
    isGoing
      ? `The collection "${slug}" is still being deleted. Its slug will be free when that is done.`
      : `There is already a collection with the slug "${slug}".${advice}`,
  );
}

/** Until the commit, nobody else changes it or writes its records. Gives nothing if it is gone for good. */
export async function lockCollection(db: Database, id: string): Promise<Collection | null> {
  await lockRows(db, "Collection", [id]);
  return db.collection.findUnique({ where: { id } });
}

function checkedDefaults(defaults: Record<string, string[]>): Record<string, string[]> {
  const fields = Object.entries(defaults).map(([name, texts]) =>
    checkedField({ name, values: texts.map((text) => ({ text })) }),
  );
  return Object.fromEntries(
    fields.filter(({ values }) => values.length > 0).map(({ name, values }) => [name, values.map(({ text }) => text)]),
  );
}

/** Sorted, so that the same fields in another order are no change. */
function checkedRequirements(names: string[]): string[] {
  return uniq(names)
    .map((name) => checkedField({ name, values: [] }).name)
    .toSorted();
}
