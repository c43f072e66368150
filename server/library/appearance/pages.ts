import { ulid } from "ulid";
import { z } from "zod";
import { InputError } from "../../../extraction/input-error.ts";
import type { OwnPage } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, requiredText } from "../core/input.ts";
import { type Library, transaction } from "../core/library.ts";

/** Every page links to them all. */
const MOST_PAGES = 20;

const PAGE = z.object({
  slug: z
    .string()
    .trim()
    .max(60, "The page’s address is longer than 60 characters.")
    .regex(/^[a-z\d]+(-[a-z\d]+)*$/, "The page’s address has to be of small letters, digits and single hyphens."),
  title: requiredText("The page’s title", 100),
  text: requiredText("The page’s text", 100_000),
});

export type PageName = Pick<OwnPage, "slug" | "title">;

export function listOwnPages({ db }: Library): Promise<PageName[]> {
  return db.ownPage.findMany({ select: { slug: true, title: true }, orderBy: [{ createdAt: "asc" }, { slug: "asc" }] });
}

export function findOwnPage({ db }: Library, slug: string): Promise<OwnPage | null> {
  return db.ownPage.findUnique({ where: { slug } });
}

/** With no `version` it adds a page. With one, it replaces just that version. */
export async function saveOwnPage(caller: Caller, input: z.input<typeof PAGE>, version?: string): Promise<OwnPage> {
  permit(caller, "manage the library");
  const data = { ...checked(PAGE, input), version: ulid() };
  const { slug } = data;
  return transaction(caller.library, async ({ db }) => {
    if (version === undefined) {
      const [added] = await db.ownPage.createManyAndReturn({ data, skipDuplicates: true });
      if (!added) conflict(`Nothing was saved: there is a page at /pages/${slug} already.`);
      if ((await db.ownPage.count()) > MOST_PAGES)
        throw new InputError("TOO_LARGE", `A library can have ${MOST_PAGES} pages of its own.`);
      return added;
    }
    const [saved] = await db.ownPage.updateManyAndReturn({ where: { slug, version }, data });
    if (!saved) conflict("Nothing was saved: this page has been changed or removed since you began.");
    return saved;
  });
}

export async function removeOwnPage(caller: Caller, slug: string, version: string): Promise<void> {
  permit(caller, "manage the library");
  const { count } = await transaction(caller.library, ({ db }) => db.ownPage.deleteMany({ where: { slug, version } }));
  if (count === 0) conflict("Nothing was removed: this page has been changed or removed since you opened it.");
}
