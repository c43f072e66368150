import type { Span } from "../../spans.ts";

/** A word of a text, in lower case. */
export interface Word extends Span {
  key: string;
}

type Found = Span & { text: string };

interface Entry {
  /** The house form, where the words so far make a whole entry. */
  text?: string;
  spellings: string[];
  continues: boolean;
}

const WORD = /[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7ff]+/g;
/** What may stand between the words of one entry: "F-150", "Town & Country", "St. Louis". */
const JOINER = /^(?:[ \-./'’‐–]|\. | [&+] )$/;

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let found = WORD.exec(text); found; found = WORD.exec(text)) {
    words.push({ start: found.index, end: WORD.lastIndex, key: found[0].toLowerCase() });
  }
  return words;
}

/** The entries of a word list's file: one or more on a line, with commas between. */
export function entriesOf(file: string): string[] {
  return file
    .replace(/--.*/g, "")
    .split(/[,\n]/)
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** A word list. "Chevrolet = Chevy" gives the first spelling for both. Spaces and hyphens do not matter. */
export class Lexicon {
  readonly #entries = new Map<string, Entry>();

  constructor(entries: string[]) {
    for (const entry of entries) {
      const spellings = entry.split("=").map((spelling) => spelling.trim());
      for (const spelling of spellings) this.#add(spelling, spellings[0] ?? spelling);
    }
  }

  #add(spelling: string, text: string): void {
    // Marks are kept, as they are in the words of a page: most scripts of India write their vowels so.
    const pieces = spelling.toLowerCase().match(/[\p{L}\p{M}]+|\p{Nd}+/gu) ?? [];
    let key = "";
    for (const [at, piece] of pieces.entries()) {
      key += piece;
      const entry = this.#entries.get(key) ?? { spellings: [], continues: false };
      this.#entries.set(key, entry);
      if (at < pieces.length - 1) entry.continues = true;
      else {
        entry.text ??= text;
        entry.spellings.push(spelling, spelling.toUpperCase());
      }
    }
  }

  /** The longest entry that begins at a word. */
  at(text: string, words: Word[], first: number, exactCase = false): Found | undefined {
    let longest: Found | undefined;
    let key = "";
    for (let last = first; last < words.length; last++) {
      const { start } = words[first]!;
      const word = words[last]!;
      if (last > first && !JOINER.test(text.slice(words[last - 1]!.end, word.start))) break;
      key += word.key;
      const entry = this.#entries.get(key);
      if (entry?.text && (!exactCase || entry.spellings.includes(text.slice(start, word.end)))) {
        longest = { start, end: word.end, text: entry.text };
      }
      if (!entry?.continues) break;
    }
    return longest;
  }

  find(text: string, words: Word[], exactCase = false): Found[] {
    const all: Found[] = [];
    for (let first = 0; first < words.length; first++) {
      const found = this.#entries.has(words[first]!.key) && this.at(text, words, first, exactCase);
      if (found && found.end > (all.at(-1)?.end ?? 0)) all.push(found);
    }
    return all;
  }
}
