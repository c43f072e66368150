import { uniq } from "es-toolkit";
import type { ListingRecord } from "../../../extraction/listings/model.ts";
import { fold, foldWords } from "../../../extraction/values/text.ts";

type Identity = Pick<ListingRecord, "text" | "link" | "keys">;

export interface Pairing<Known> {
  record: ListingRecord;
  known?: Known;
  /** It was paired by likeness alone, and not by much. */
  doubtful: boolean;
  /** The share of their words that they have in common, if it was paired by that. */
  likeness?: number;
}

/** The share of their words that two texts must have in common: to be one record, and to be so beyond doubt. */
const ALIKE = { maybe: 0.6, surely: 0.85 };
/** A word that more records than this have does not help to find the one. */
const COMMON_WORD = 50;

/** Pairs a listing's records with those that it had before: by detail link, then by key, by text, and by likeness. */
export function pairRecords<Known extends Identity>(
  records: ListingRecord[],
  before: Known[],
): { pairs: Pairing<Known>[]; gone: Known[] } {
  const pairs: Pairing<Known>[] = records.map((record) => ({ record, doubtful: false }));
  const free = new Set(before);
  const pairBy = (marksOf: (one: Identity) => string[], mustBeUnique: boolean): void => {
    const holders = indexBy([...free], marksOf);
    const open = pairs.filter(({ known }) => !known);
    const seekers = indexBy(open, ({ record }) => marksOf(record));
    for (const pair of open) {
      const marks = marksOf(pair.record).filter(
        (mark) => !mustBeUnique || (holders.get(mark)?.length === 1 && seekers.get(mark)?.length === 1),
      );
      pair.known = marks.flatMap((mark) => holders.get(mark) ?? []).find((known) => free.has(known));
      if (pair.known) free.delete(pair.known);
    }
  };
  // A link or a key that several records share, such as a dealer's page, tells nothing.
  pairBy(({ link }) => (link ? [link] : []), true);
  pairBy(({ keys }) => keys, true);
  pairBy(({ text }) => [fold(text)], false);

  const wordsOf = ({ text }: Identity): string[] => uniq(foldWords(text).split(" "));
  const holders = indexBy([...free], wordsOf);
  const guesses = pairs
    .filter(({ known }) => !known)
    .flatMap((pair) => {
      const words = new Set(wordsOf(pair.record));
      const sharers = [...words].map((word) => holders.get(word) ?? []);
      return uniq(sharers.filter(({ length }) => length <= COMMON_WORD).flat()).flatMap((known) => {
        const others = wordsOf(known);
        const likeness = others.filter((word) => words.has(word)).length / Math.max(words.size, others.length);
        return likeness >= ALIKE.maybe ? { pair, known, likeness } : [];
      });
    });
  for (const { pair, known, likeness } of guesses.sort((a, b) => b.likeness - a.likeness)) {
    if (pair.known || !free.has(known)) continue;
    free.delete(known);
    Object.assign(pair, { known, likeness, doubtful: likeness < ALIKE.surely });
  }
  return { pairs, gone: [...free] };
}

function indexBy<Item>(items: Item[], marksOf: (item: Item) => string[]): Map<string, Item[]> {
  const index = new Map<string, Item[]>();
  for (const item of items)
    for (const mark of marksOf(item)) {
      const holders = index.get(mark);
      if (holders) holders.push(item);
      else index.set(mark, [item]);
    }
  return index;
}
