/** A list that has a first item, so that reading it needs no check. */
export type NonEmpty<Item> = [Item, ...Item[]];

export function isNonEmpty<Item>(items: readonly Item[]): items is NonEmpty<Item> {
  return items.length > 0;
}

// TypeScript forgets the first item through `at`, `map` and `split`. These three keep it.

export function lastOf<Item>(items: Readonly<NonEmpty<Item>>): Item {
  return items[items.length - 1] as Item;
}

export function mapNonEmpty<Item, Result>(
  items: Readonly<NonEmpty<Item>>,
  change: (item: Item, at: number) => Result,
): NonEmpty<Result> {
  return items.map(change) as NonEmpty<Result>;
}

/** Like `split`. The separator must not match an empty text. */
export function splitAt(text: string, separator: string | RegExp): NonEmpty<string> {
  const [first = "", ...rest] = text.split(separator);
  return [first, ...rest];
}
