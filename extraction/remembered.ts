/** A text that was cut from a page keeps the whole page alive, so few are kept. */
const MAX_REMEMBERED = 5000;

/** Pages repeat their names, labels and class names many times over. */
export function memoised<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if (results.size >= MAX_REMEMBERED) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}

/** Remembers a fact about an object for as long as the object lives. */
export function remembered<Key extends object, Fact>(compute: (key: Key) => Fact): (key: Key) => Fact {
  const facts = new WeakMap<Key, Fact>();
  return (key) => {
    const known = facts.get(key);
    if (known !== undefined || facts.has(key)) return known as Fact;
    const fact = compute(key);
    facts.set(key, fact);
    return fact;
  };
}
