import { z } from "zod";
import { InputError } from "../../../../extraction/input-error.ts";
import { groupBy } from "../../../../extraction/lists.ts";
import { passingOverOnDrive } from "../../../../extraction/reading/passing-over-drives.ts";
import type { Collection } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import { CATALOGUING } from "../../access/rules.ts";
import { createCollection, DETAILS } from "../../collections/collections.ts";
import type { Caller } from "../../core/caller.ts";
import { checked } from "../../core/input.ts";
import { transaction } from "../../core/library.ts";
import { PATHS } from "../imports/declaring.ts";
import { ORIGIN } from "./options.ts";
import { keyOf, nameOf, placeOf } from "./paths.ts";

export interface Sorting {
  paths: string[];
  /** The one folder that was chosen, whose folders are the top ones. Empty if those were chosen themselves. */
  within: string;
  origin?: string;
  attachments?: boolean;
  /** New collections are public, and those that are public already may be used. */
  public?: boolean;
}

export interface TopFolder {
  path: string;
  collection: Collection;
}

const SORTING = z.object({ paths: PATHS, origin: ORIGIN });

/** The collection of each top folder that holds something to import. If one is refused, none is made. */
export async function collectionsOfFolders(caller: Caller, sorting: Sorting): Promise<TopFolder[]> {
  permit(caller, "import files");
  const { paths, origin } = checked(SORTING, sorting);
  const omissions = passingOverOnDrive(paths, { attachments: sorting.attachments ?? false });
  const start = sorting.within === "" ? "" : `${sorting.within}/`;
  const taken = paths.filter(
    (path, at) => !omissions[at] && path.startsWith(start) && path.includes("/", start.length),
  );
  const all = await caller.library.db.collection.findMany({ where: CATALOGUING.where(caller), orderBy: { id: "asc" } });
  const folders = [...groupBy(taken, (path) => path.slice(0, path.indexOf("/", start.length))).keys()].map((path) => {
    const { name } = checked(DETAILS, { name: nameOf(path).normalize("NFC") });
    // A browser does not say where a folder is, so there it may be any folder of that name.
    const folder = origin === "" ? null : keyOf(placeOf(origin, path));
    const own = all.find((one) => folder !== null && one.folder === folder);
    const namesake = all.find((one) => one.name.normalize("NFC") === name);
    if (!own && namesake?.public && !sorting.public)
      throw new InputError(
        "PUBLIC_COLLECTION",
        `The folder "${name}" would go into the public collection "${namesake.slug}", which has the same name. ` +
          "If that is meant, import it there by itself, or ask for public collections. Otherwise rename one of them.",
      );
    return { path, name, folder, found: own ?? namesake };
  });
  const result: TopFolder[] = [];
  for (const { path, name, folder, found } of folders) {
    const made = result.find(({ collection }) => collection.name === name)?.collection;
    const collection = found ?? made ?? (await createCollection(caller, { name, public: sorting.public ?? false }));
    if (folder)
      await transaction(caller.library, ({ db }) =>
        db.collection.updateMany({ where: { id: collection.id, folder: null }, data: { folder } }),
      );
    result.push({ path, collection });
  }
  return result;
}
