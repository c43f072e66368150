import type { Caller } from "../core/caller.ts";
import { internalAmong } from "../fields/own-fields.ts";
import { valuesOf } from "../records/model/draft.ts";
import type { Plan } from "./model.ts";
import { isWithin } from "./query/ranges.ts";
import { standsIn } from "./query/terms.ts";
import { isPlainTerm, type Leaf, leavesOf, type Term, type Tree, verdictOn } from "./query/tree.ts";
import { folded } from "./query/words.ts";
import { filledFields, marksOf, numbersOf } from "./records/facts.ts";
import { fileNamesOf } from "./records/file-names.ts";
import type { Searchable } from "./records/load.ts";
import { marksAsked } from "./records/marks.ts";
import { textSeenBy } from "./records/stored-text.ts";
import { type ScopedText, scopedTexts } from "./records/texts.ts";

export interface Checked {
  isMatch: boolean;
  pagesRead: number;
}

export function textsSeenBy({ role }: Caller, { own }: Pick<Plan, "own">, record: Searchable): ScopedText[] {
  const texts = scopedTexts(valuesOf(record), fileNamesOf(record, record.sources), internalAmong(own));
  return role ? texts : texts.filter(({ scope }) => scope !== "closed");
}

/** The leaves that a record's metadata meets. */
function metByMetadata(caller: Caller, plan: Plan, leaves: Leaf[], record: Searchable): Set<Leaf> {
  const texts = textsSeenBy(caller, plan, record).map(({ field, text }) => ({ field, text: folded(text) }));
  const fields = leaves.every(({ kind }) => kind === "term") ? [] : filledFields(record, plan.own);
  const marks = new Set(marksOf(record, fields));
  function isMet(leaf: Leaf): boolean {
    switch (leaf.kind) {
      case "term":
        return texts.some(({ field, text }) => (!leaf.field || leaf.field === field) && standsIn(text, leaf));
      case "range":
        return (numbersOf(fields)[leaf.field] ?? []).some((number) => isWithin(leaf, number));
      case "records":
        return leaf.ids.includes(record.id);
      default:
        return marksAsked(leaf, plan.fields).some((mark) => marks.has(mark));
    }
  }
  return new Set(leaves.filter(isMet));
}

export interface Checking {
  tree: Tree;
  readsFiles: boolean;
  /** Phrases that the record is known to lack. */
  lacking: Term[];
}

/** Whether a record itself meets a tree. Its text is read only until that is decided. */
export async function check(caller: Caller, plan: Plan, record: Searchable, checking: Checking): Promise<Checked> {
  const { tree, readsFiles, lacking } = checking;
  const leaves = leavesOf(tree).map(({ leaf }) => leaf);
  const met = metByMetadata(caller, plan, leaves, record);
  const sought = readsFiles ? leaves.filter(isPlainTerm).filter((term) => !lacking.includes(term)) : [];
  const mayBeInText = new Set<Leaf>(sought);
  const isOpen = (): boolean =>
    verdictOn(tree, (leaf) => met.has(leaf) || (mayBeInText.has(leaf) ? undefined : false)) === undefined;
  let pagesRead = 0;
  for await (const pages of isOpen() ? textSeenBy(caller, record) : []) {
    pagesRead += pages.length;
    for (const term of sought) if (!met.has(term) && pages.some((page) => page.has(term))) met.add(term);
    if (!isOpen()) break;
  }
  return { isMatch: verdictOn(tree, (leaf) => met.has(leaf)) === true, pagesRead };
}
