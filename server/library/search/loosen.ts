import type { Finder, Plan } from "./model.ts";
import { SHORTEST_BEGINNING } from "./query/leaves.ts";
import type { Note } from "./query/notes.ts";
import { type Leaf, type Term, wantedTerms, withLeaves } from "./query/tree.ts";
import { isLetters } from "./query/words.ts";

/** Each has hundreds of near spellings. With more unknown words than this, the query is hardly misspelt. */
const MOST_LOOSENED = 4;
const LONGEST_MISSPELT = 30;

function looser(term: Term, forgivesTypos: boolean): Term | undefined {
  const word = term.words.join(" ");
  if (term.field || term.typed.startsWith('"') || !isLetters(word)) return undefined;
  if (word.length < SHORTEST_BEGINNING) return { ...term, match: "beginning" };
  return forgivesTypos && word.length <= LONGEST_MISSPELT ? { ...term, match: "near" } : undefined;
}

/**
 * Takes a word that finds none of the caller's records for a beginning if it is short, and otherwise for a typo. A word
 * that finds any is never taken for another, nor is a number, a word in quotes or one that is excluded.
 */
export async function loosened(finder: Finder, plan: Plan): Promise<Plan> {
  const choices = wantedTerms(plan.query).flatMap((term) => {
    // Without the full text, a word that is spelt rightly is too often unknown.
    const loose = looser(term, finder.readsFiles);
    return loose ? { term, loose } : [];
  });
  const counts = await finder.count(choices.map(({ term }) => term));
  const unknown = choices.filter((_, at) => counts[at] === 0);
  if (unknown.length === 0 || unknown.length > MOST_LOOSENED) return plan;
  const looseCounts = await finder.count(unknown.map(({ loose }) => loose));
  const taken = unknown.filter((_, at) => looseCounts[at] !== 0);
  const replacements = new Map<Leaf, Term>(taken.map(({ term, loose }) => [term, loose]));
  const notes = taken.map(({ loose }): Note => ({
    code: loose.match === "near" ? "AS_MISSPELT" : "AS_BEGINNING",
    part: loose.typed,
  }));
  return {
    ...plan,
    query: withLeaves(plan.query, (leaf) => replacements.get(leaf) ?? leaf),
    notes: [...plan.notes, ...notes],
  };
}
