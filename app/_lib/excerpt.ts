import { diffWordsWithSpace } from "diff";

export interface ComparedPiece {
  kind: "same" | "removed" | "added";
  text: string;
}

/** How much of the unchanged text is shown on either side of a change. */
const CONTEXT = 50;
/** Texts that differ in more words than this are not compared, since that takes long and shows little. */
const MOST_EDITS = 200;

/** Every change between two long texts, with the words around it. Texts that have little in common are given whole. */
export function changedParts(before: string, after: string): ComparedPiece[] {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  if (!changes) {
    return [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ];
  }
  return changes.map(({ added, removed, value }, at) => {
    if (added || removed) return { kind: added ? "added" : "removed", text: value };
    const start = at === 0 ? "" : value.slice(0, CONTEXT).replace(/(?<=\s)\S+$/, "");
    const end = at === changes.length - 1 ? "" : value.slice(-CONTEXT).replace(/^\S+(?=\s)/, "");
    return { kind: "same", text: value.length > 2 * CONTEXT ? `${start}…${end}` : value };
  });
}
