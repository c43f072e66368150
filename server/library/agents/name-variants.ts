import type { NonEmpty } from "../../../common/non-empty.ts";
import { isSamePerson, parseName } from "../../../extraction/values/names/names.ts";
import { permit } from "../access/permissions.ts";
import { CATALOGUING } from "../access/rules.ts";
import type { Caller } from "../core/caller.ts";
import { termKey } from "../records/store/terms.ts";
import type { BrowseEntry } from "../search/browse.ts";

/** Spellings of creators that may be one person: the same family name and first initial. */
export async function nameVariants(caller: Caller, from: string, limit: number): Promise<BrowseEntry[][]> {
  permit(caller, "edit records");
  const names = await caller.library.db.$queryRaw<BrowseEntry[]>`
    SELECT min(key) AS id, text, count(*)::int
    FROM (SELECT key, text FROM "Term" WHERE field = 'creator' AND key >= ${termKey("creator", from)}
      AND ${CATALOGUING.rows(caller)} ORDER BY key LIMIT 20000) terms
    GROUP BY text ORDER BY 1, 2`;
  const groups: NonEmpty<BrowseEntry>[] = [];
  for (const entry of names) {
    const name = parseName(entry.text);
    const group = groups.at(-1);
    const first = group && parseName(group[0].text);
    if (name && first && isSamePerson(name, first)) group.push(entry);
    else groups.push([entry]);
  }
  return groups.filter((group) => group.length > 1).slice(0, limit);
}
