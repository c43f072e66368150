import { z } from "zod";
import { InputError } from "../../extraction/input-error.ts";
import { DEFAULT_THRESHOLD } from "../../extraction/values/model.ts";
import { foldWords } from "../../extraction/values/text.ts";
import type { Collection } from "../generated/prisma/client.ts";
import type { Caller } from "./caller.ts";
import { checked, notFound, optionalText, requiredText } from "./input.ts";
import { transaction } from "./library.ts";
import { keyset, type Paging } from "./paging.ts";
import { permit } from "./permissions.ts";
import { checkedField } from "./records/edit.ts";
import { visibleCollections } from "./visibility.ts";

const SLUG = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,63}$/,
    'A slug is up to 64 small letters, digits, "-" and "_", such as "annual-reports".',
  );

const MOST_REQUIRED = 50;

const DETAILS = z.object({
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

export function listCollections(caller: Caller, paging: Paging): Promise<Collection[]> {
  const { where, ...stretch } = keyset(paging, "oldest first");
  return caller.library.db.collection.findMany({ where: { ...where, ...visibleCollections(caller) }, ...stretch });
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
  const slug = checked(SLUG, input.slug ?? slugOf(details.name));
  const [created] = await caller.library.db.collection.createManyAndReturn({
    data: { ...details, slug, threshold: details.threshold ?? DEFAULT_THRESHOLD },
    skipDuplicates: true,
  });
  if (!created) throw new InputError("CONFLICT", `There is already a collection with the slug "${slug}".`);
  return created;
}

export async function updateCollection(
  caller: Caller,
  slug: string,
  input: Partial<CollectionDetails>,
): Promise<Collection> {
  permit(caller, "manage collections");
  const data = checked(DETAILS.partial(), input);
  const before = await getCollection(caller, slug);
  return transaction(caller.library, async (tx) => {
    const after = await tx.db.collection.update({ where: { id: before.id }, data });
    const settingsOf = (one: Collection): string =>
      JSON.stringify([one.public, one.threshold, one.requiredFields, one.defaults, one.sharesHarvested]);
    if (settingsOf(after) !== settingsOf(before)) {
      const changeSet = await tx.db.changeSet.create({
        data: { summary: `Changed the settings of ${after.name}`, actor: caller.name, userId: caller.userId },
      });
      await tx.enqueue("publish", [{ collectionId: after.id, changeSetId: changeSet.id, after: "" }]);
    }
    return after;
  });
}

/** Hides a collection at once. Its records and their files then go batch by batch, leaving tombstones for harvesters. */
export async function deleteCollection(caller: Caller, slug: string): Promise<void> {
  permit(caller, "manage collections");
  const { id, name } = await getCollection(caller, slug);
  await transaction(caller.library, async (tx) => {
    await tx.db.collection.update({ where: { id }, data: { deleted: true, public: false } });
    await tx.db.harvest.deleteMany({ where: { collectionId: id } });
    const changeSet = await tx.db.changeSet.create({
      data: { summary: `Deleted the collection ${name}`, actor: caller.name, userId: caller.userId },
    });
    await tx.enqueue("publish", [{ collectionId: id, changeSetId: changeSet.id, after: "" }]);
  });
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
  return [...new Set(names)].map((name) => checkedField({ name, values: [] }).name).toSorted();
}

function slugOf(name: string): string {
  const slug = foldWords(name)
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 64)
    .replace(/^-|-$/g, "");
  // A name in another script leaves nothing.
  return slug || `collection-${Date.now().toString(36)}`;
}
