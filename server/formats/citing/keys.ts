import anyAscii from "any-ascii";
import type { Work } from "../work.ts";
import { authorsOf, namesIn } from "./reference.ts";

const LONGEST_PART = 20;
/** Articles and prepositions are mostly shorter. */
const TELLING_LENGTH = 4;

const wordsOf = (text = ""): string[] =>
  anyAscii(text)
    .toLowerCase()
    .replace(/['`]/g, "")
    .match(/[a-z\d]+/g) ?? [];

function tellingWord(text: string | undefined): string {
  const words = wordsOf(text);
  return words.find((word) => word.length >= TELLING_LENGTH) ?? words[0] ?? "";
}

function plainKeyOf(work: Work): string {
  const [first] = [...authorsOf(work), ...namesIn(work, "editor")];
  const name = first?.family ? wordsOf(first.family).join("") : tellingWord(first?.text);
  const who = name.slice(0, LONGEST_PART);
  const what = tellingWord(work.title?.text).slice(0, LONGEST_PART);
  const year = work.date?.slice(0, 4) ?? "";
  return (who ? who + year + what : what + year) || "untitled";
}

/** The citation keys of one export: "quill1996tides", and "quill1996tides-2" for the next work that is like it. */
export class CitationKeys {
  readonly #uses = new Map<string, number>();

  next(work: Work): string {
    const key = plainKeyOf(work);
    const uses = (this.#uses.get(key) ?? 0) + 1;
    this.#uses.set(key, uses);
    // A plain key has no hyphen, so a numbered one is never another work's.
    return uses === 1 ? key : `${key}-${uses}`;
  }
}
