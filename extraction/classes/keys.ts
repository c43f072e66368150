import { zip } from "es-toolkit";
import { fnvHash } from "../fnv.ts";
import { remembered } from "../remembered.ts";
import { typesOf } from "./setting.ts";
import type { Signature } from "./signature.ts";
import { totalWeight, wordingOf } from "./terms.ts";

const MOST_WORD_KEYS = 32;
/** Lines with less to say than this, such as a page number, would lead everywhere. */
const LEAST_WEIGHT = 0.8;

/** What a page is filed and looked up under. Pages that are alike share at least a few, and most others none. */
export const keysOf = remembered((signature: Signature): number[] => {
  if (signature.lines.length === 0) return [];
  // A collision only costs a comparison.
  return [...new Set([...wordKeys(signature), ...lookKeys(signature)].map(fnvHash))];
});

/** How lines begin and end, since "Prepared for …" and "… Research Council" vary at opposite ends. */
function wordKeys({ lines }: Signature): string[] {
  // Outermost lines first: mastheads and imprints are at the head and the foot.
  const inwards = zip(lines, lines.toReversed())
    .flat()
    .slice(0, lines.length)
    .map((line) => wordingOf(line).terms);
  const keys = [...inwards.map((terms) => terms.slice(0, 3)), ...inwards.map((terms) => terms.slice(-2))]
    .filter((terms) => totalWeight(terms) >= LEAST_WEIGHT)
    .map((terms) => terms.join(" "));
  return [...new Set(keys)].slice(0, MOST_WORD_KEYS);
}

/** For series that have no fixed words: their type, their margins, and their shape. */
function lookKeys(signature: Signature): string[] {
  const types = typesOf(signature).map(({ size }) => size);
  const margin = Math.round(Math.min(...signature.lines.map((line) => line.left)) / 20);
  const columns = signature.grid.reduce((all, row) => all | row, 0);
  return [
    ...types.slice(0, 4).map((_, rank) => `types ${types.slice(rank, rank + 3)}`),
    ...types.slice(0, 1).map((type) => `fonts ${type} ${signature.fonts.toSorted()}`),
    ...types.slice(0, 2).map((type) => `margin ${margin} ${type}`),
    `tree ${signature.tree}`,
    `grid ${signature.scanned} ${columns}`,
  ];
}
