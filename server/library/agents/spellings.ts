import { memoize, uniq } from "es-toolkit";
import { kindOfAgent } from "../../../extraction/values/names/agents.ts";
import { termKey } from "../records/store/terms.ts";

/** A name as some records have it. */
export interface Spelling {
  text: string;
  /** The ORCID iD or ROR id that those records give it. */
  id: string | null;
  count: number;
}

export interface Sorted {
  /** That of the agent, if it was given or its spellings agree on one. */
  id: string | null;
  own: Spelling[];
  /** They may be the agent's, and may as well be someone else's. */
  similar: Spelling[];
}

interface NameParts {
  family: string;
  given: string[];
  suffix: string;
}

function partsOf(text: string): NameParts {
  if (kindOfAgent({ text }) === "body") return { family: termKey("creator", text), given: [], suffix: "" };
  const [family = "", given = "", suffix = ""] = text.split(", ").map((part) => termKey("creator", part));
  return { family, given: given.split(" "), suffix };
}

/** What the key of every spelling of a name begins with. */
export function stemOf(text: string): string {
  const { family, given } = partsOf(text);
  const [initial] = given[0] ?? "";
  return initial ? `${family} ${initial}` : family;
}

/** An initial fits any name that it begins, and later given names may be left out. One letter of Chinese is a name. */
function fit(one: NameParts, other: NameParts): boolean {
  const abbreviates = (initial: string, name: string): boolean => /^\p{Ll}$/u.test(initial) && name.startsWith(initial);
  const agree = (left: string, right = left): boolean =>
    left === right || abbreviates(left, right) || abbreviates(right, left);
  return (
    one.family === other.family &&
    one.suffix === other.suffix &&
    one.given.length > 0 === other.given.length > 0 &&
    one.given.every((word, at) => agree(word, other.given[at]))
  );
}

/** Whether two names in house form may have one bearer. */
export const mayBeOne = (one: string, other: string): boolean => fit(partsOf(one), partsOf(other));

/**
 * Which spellings are those of one agent. An id decides. Without one, two spellings are the same agent only if every
 * other fits both or neither: "Quill, A." is Ada until the library has an Alan too.
 */
export function sortSpellings(name: string, givenId: string | null, spellings: Spelling[]): Sorted {
  const texts = uniq([name, ...spellings.map(({ text }) => text)]);
  const knownPartsOf = memoize(partsOf);
  const fits = (one: string, other: string): boolean => fit(knownPartsOf(one), knownPartsOf(other));
  const isAlike = (one: string, other: string): boolean =>
    fits(one, other) && texts.every((third) => fits(third, one) === fits(third, other));
  const idsLike = (text: string): string[] =>
    uniq(spellings.flatMap((other) => (other.id && isAlike(text, other.text) ? other.id : [])));
  const ownerOf = ({ text, id }: Pick<Spelling, "text" | "id">): string | null => {
    const [owner = null, rival] = id ? [id] : idsLike(text);
    return rival ? null : owner;
  };

  const id = ownerOf({ text: name, id: givenId });
  const own = spellings.filter((one) => (id ? ownerOf(one) === id : one.id === null && isAlike(name, one.text)));
  const names = [name, ...own.map(({ text }) => text)];
  const similar = spellings.filter((one) => !own.includes(one) && names.some((text) => fits(text, one.text)));
  return { id, own, similar };
}
