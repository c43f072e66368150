import type { Span } from "../../spans.ts";

/** A word of a text, in lower case. */
export interface KeyedWord extends Span {
  key: string;
}

type FoundTerm = Span & { text: string };

interface Prefix {
  /** The house form, where the words so far make a whole entry. */
  text?: string;
  spellings: string[];
  continues: boolean;
}

const WORD = /[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7ff]+/g;
/** What may stand between the words of one entry: "F-150", "Town & Country", "St. Louis". */
const JOINER = /^(?:[ \-./'’‐–]|\. | [&+] )$/;

export function wordsOf(text: string): KeyedWord[] {
  return Array.from(text.matchAll(WORD), ({ index, 0: word }) => ({
    start: index,
    end: index + word.length,
    key: word.toLowerCase(),
  }));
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
  readonly #entries = new Map<string, Prefix>();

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
  at(text: string, words: KeyedWord[], first: number, exactCase = false): FoundTerm | undefined {
    let longest: FoundTerm | undefined;
    let key = "";
    const start = words[first]?.start ?? text.length;
    for (let last = first; ; last++) {
      const word = words[last];
      if (!word || (last > first && !JOINER.test(text.slice(words[last - 1]?.end, word.start)))) break;
      key += word.key;
      const entry = this.#entries.get(key);
      if (entry?.text && (!exactCase || entry.spellings.includes(text.slice(start, word.end)))) {
        longest = { start, end: word.end, text: entry.text };
      }
      if (!entry?.continues) break;
    }
    return longest;
  }

  find(text: string, words: KeyedWord[], exactCase = false): FoundTerm[] {
    const all: FoundTerm[] = [];
    for (let first = 0; first < words.length; first++) {
      const found = this.at(text, words, first, exactCase);
      if (found && found.end > (all.at(-1)?.end ?? 0)) all.push(found);
    }
    return all;
  }
}
