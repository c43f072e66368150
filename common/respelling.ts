import { distance } from "fastest-levenshtein";

/** In a shorter word, one letter makes another name: Tam and Tom. */
const SHORTEST_WITH_SLIP = 5;
/** Of a text that is no name, this share of the words must stay. */
const MOST_WORDS = 0.6;

export type TextKind = "name" | "identifier" | "text";

export const wordsIn = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

function isSameWord(one: string, other: string): boolean {
  if (one.startsWith(other) || other.startsWith(one)) return true;
  const mayBeSlip = Math.max(one.length, other.length) >= SHORTEST_WITH_SLIP && Math.abs(one.length - other.length) < 2;
  return mayBeSlip && distance(one, other) === 1;
}

/**
 * Whether a text is a correction of another, and not something else in its place. Only a correction keeps the
 * qualifiers, so that "Quill, A." hands her ORCID iD to "Ada Quill", and "Quill, Ada" none to "Quill, Alan".
 */
export function isRespelling(one: string, other: string, kind: TextKind): boolean {
  // One other digit makes another identifier, which may be of another scheme.
  if (kind === "identifier") return wordsIn(one).join("") === wordsIn(other).join("");
  const [fewer = [], more = []] = [wordsIn(one), wordsIn(other)].toSorted((a, b) => a.length - b.length);
  const kept = fewer.filter((word) => {
    // Each word has a partner of its own, or the initial of "Q. Quill" would find one in any Quill.
    const partner = more.includes(word) ? more.indexOf(word) : more.findIndex((rival) => isSameWord(word, rival));
    if (partner >= 0) more.splice(partner, 1);
    return partner >= 0;
  });
  return kept.length > 0 && kept.length >= fewer.length * (kind === "name" ? 1 : MOST_WORDS);
}
