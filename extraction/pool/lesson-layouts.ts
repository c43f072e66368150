import { LRUCache } from "lru-cache";
import type { Layout } from "../layout/model.ts";

/** Of JSON: enough for the examples and members of a lesson. */
const MOST_CHARACTERS = 4_000_000;

// What the reader makes of a layout is remembered for as long as that object lives, and is half the work of a lesson. A
// class's next lesson is about much the same documents.
const kept = new LRUCache<string, Layout>({
  maxSize: MOST_CHARACTERS,
  sizeCalculation: (_layout, json) => json.length,
});

/** The equal layout that an earlier lesson brought to this process. Otherwise this one, which is then kept. */
export function keptLayout(layout: Layout): Layout {
  const json = JSON.stringify(layout);
  const known = kept.get(json);
  if (!known) kept.set(json, layout);
  return known ?? layout;
}
