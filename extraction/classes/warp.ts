/**
 * How alike two sequences are, from 0 to 1, when each may be stretched to fit the other (dynamic time warping).
 * That is what lets a longer title or a third author push the rest of a page down at no cost.
 */
export function warpedLikeness<Item>(a: Item[], b: Item[], likeness: (a: Item, b: Item) => number): number {
  if (a.length === 0 || b.length === 0) return 0;
  let above = new Float64Array(b.length + 1).fill(Infinity).fill(0, 0, 1);
  for (const item of a) {
    const row = new Float64Array(b.length + 1).fill(Infinity);
    for (const [at, other] of b.entries()) {
      const cost = 1 - likeness(item, other);
      // A diagonal step uses up an item of each, so every path weighs the same in all.
      row[at + 1] = Math.min(above[at]! + 2 * cost, above[at + 1]! + cost, row[at]! + cost);
    }
    above = row;
  }
  return 1 - above[b.length]! / (a.length + b.length);
}
