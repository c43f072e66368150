import { LRUCache } from "lru-cache";

/** A text that was cut from a page keeps the whole page alive, so few are kept. */
const MAX_REMEMBERED = 5000;

/** Pages repeat their names, labels and class names many times over. */
export function memoised<Result>(compute: (text: string) => Result): (text: string) => Result {
  // The cache would not keep a bare `undefined`, which is the commonest result of a look-up.
  const cache = new LRUCache<string, { result: Result }>({
    max: MAX_REMEMBERED,
    memoMethod: (text) => ({ result: compute(text) }),
  });
  return (text) => cache.memo(text).result;
}

/** Remembers a fact about an object for as long as the object lives. es-toolkit's `memoize` takes no WeakMap. */
export function remembered<Key extends object, Fact>(compute: (key: Key) => Fact): (key: Key) => Fact {
  const facts = new WeakMap<Key, Fact>();
  return (key) => {
    if (!facts.has(key)) facts.set(key, compute(key));
    return facts.get(key) as Fact;
  };
}
