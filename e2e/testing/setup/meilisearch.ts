import { delimiter, dirname } from "node:path";
import { findInstaller, findMeilisearch, installMeilisearch } from "../../../server/meilisearch/binary.ts";

/** Before all tests. They get Meilisearch as a library does, and those that need it are skipped if that fails. */
export async function setup(): Promise<void> {
  const installer = findInstaller();
  const found =
    findMeilisearch() ??
    (installer && (await installMeilisearch(installer, new AbortController().signal).catch(() => undefined)));
  if (found) process.env.PATH += delimiter + dirname(found);
}
