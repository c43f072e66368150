import { sumBy, zip } from "es-toolkit";
import type { NonEmpty } from "../common/non-empty.ts";

// Only what es-toolkit lacks belongs here.

/** `Map.groupBy`, which Node 20 lacks. es-toolkit's makes an object, whose keys cannot be any text or another object. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, NonEmpty<Item>> {
  const groups = new Map<Key, NonEmpty<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Cuts a list wherever an item does not continue the run before it. */
export function runsOf<Item>(
  items: readonly Item[],
  continues: (run: NonEmpty<Item>, item: Item, at: number) => boolean,
): NonEmpty<Item>[] {
  const runs: NonEmpty<Item>[] = [];
  for (const [at, item] of items.entries()) {
    const run = runs.at(-1);
    if (run && continues(run, item, at)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Each item with the next. */
export const pairsOf = <Item>(items: readonly Item[]): [Item, Item][] => zip(items.slice(0, -1), items.slice(1));

/** Zero when there are none. */
export function meanOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return sumBy(items, amountOf) / (items.length || 1);
}

/** The share of the items that pass a test; 0 of none. */
export function shareOf<Item>(items: readonly Item[], passes: (item: Item, at: number) => boolean): number {
  return items.length === 0 ? 0 : items.filter(passes).length / items.length;
}

/** No more than `most` of the items, at even steps. */
export const evenSample = <Item>(items: readonly Item[], most: number): Item[] =>
  items.filter((_, at) => at % Math.ceil(items.length / most) === 0);
