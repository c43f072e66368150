/** The item whose turn it is, when they take turns round and round. */
export const inTurn = <Item>(items: readonly Item[], turn: number): Item => items[turn % items.length]!;

/** All the items, beginning with the one whose turn it is. */
export function rotated<Item>(items: readonly Item[], turn: number): Item[] {
  const first = turn % items.length;
  return [...items.slice(first), ...items.slice(0, first)];
}
