/** `flat`, which takes several times as long. */
export function joined<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const all: Item[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** Zero when there are none. */
export function meanOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return sumOf(items, amountOf) / (items.length || 1);
}

/** The share of the items that pass a test; 0 of none. */
export function shareOf<Item>(items: readonly Item[], passes: (item: Item, at: number) => boolean): number {
  return items.length === 0 ? 0 : items.filter(passes).length / items.length;
}
