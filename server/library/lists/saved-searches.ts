import { InputError } from "../../../extraction/input-error.ts";
import type { SavedSearch } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import { essentialParameters, searchIn } from "../search/parameters.ts";
import { search } from "../search/search.ts";
import { asKeeper, byName, checkRoom, freeName, keeperOf } from "./keeping.ts";

/** A longer address would not get through a common proxy, so the search could never be run again. */
const LONGEST_PARAMETERS = 8000;

export async function mySavedSearches(caller: Caller): Promise<SavedSearch[]> {
  const searches = await caller.library.db.savedSearch.findMany({ where: { userId: keeperOf(caller) } });
  return searches.toSorted(byName);
}

/** Only the question is kept. What it finds is worked out each time, with its owner's rights of that day. */
export async function saveSearch(caller: Caller, name: string, given: string): Promise<SavedSearch> {
  keeperOf(caller);
  const parameters = await checkedParameters(caller, given);
  return asKeeper(caller, async (db, userId) => {
    const others = await db.savedSearch.findMany({ where: { userId } });
    checkRoom("saved search", others);
    return db.savedSearch.create({ data: { userId, parameters, name: freeName("saved search", name, others) } });
  });
}

export function renameSavedSearch(caller: Caller, id: string, name: string): Promise<SavedSearch> {
  return asKeeper(caller, async (db, userId) => {
    if ((await db.savedSearch.count({ where: { id, userId } })) === 0) notFound("saved search");
    const others = await db.savedSearch.findMany({ where: { userId, id: { not: id } } });
    return db.savedSearch.update({ where: { id }, data: { name: freeName("saved search", name, others) } });
  });
}

export function deleteSavedSearch(caller: Caller, id: string): Promise<void> {
  return asKeeper(caller, async (db, userId) => {
    const { count } = await db.savedSearch.deleteMany({ where: { id, userId } });
    if (count === 0) notFound("saved search");
  });
}

/** The search is made once, so that one that cannot be made is refused now, in its own words. */
async function checkedParameters(caller: Caller, given: string): Promise<string> {
  const parameters = essentialParameters(new URLSearchParams(given));
  const text = parameters.toString();
  if (text.length > LONGEST_PARAMETERS)
    throw new InputError(
      "TOO_LARGE",
      `The address of a saved search has at most ${LONGEST_PARAMETERS.toLocaleString("en")} characters.`,
    );
  await search(caller, { ...searchIn(parameters), offset: 0, limit: 0 });
  return text;
}
