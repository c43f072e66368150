import { uniq } from "es-toolkit";
import type { PageText } from "../../../../extraction/reading/full-text.ts";
import { getJson } from "../../../storage/derived.ts";
import type { Storage } from "../../../storage/storage.ts";
import { isPublished } from "../../access/visibility.ts";
import { textKeysOf } from "../../documents/full-text.ts";
import { internalAmong, type OwnField } from "../../fields/own-fields.ts";
import { valuesOf } from "../../records/model/draft.ts";
import { facetEntry, numberFor } from "../query/fields.ts";
import type { RankingScope, Scope } from "../query/tree.ts";
import { wordsOf } from "../query/words.ts";
import { type Filled, filledFields, marksOf, numbersOf, standingOf } from "../records/facts.ts";
import { fileNamesOf } from "../records/file-names.ts";
import { type Searchable, textFilesOf } from "../records/load.ts";
import { BROWSED, facetValue, valueKey, wordMark } from "../records/marks.ts";
import { scopedTexts } from "../records/texts.ts";
import { addWords, topicsOf, type WordCounts } from "../records/word-counts.ts";
import { FIELD_FACETS, isFilterable } from "./definition.ts";
import { codeOf, sortKeysOf } from "./numbers.ts";
import { filterOfPairs, type PairFilters, pairsOf } from "./pairs.ts";
import { codesOfWord, inPart } from "./word-codes.ts";

const MOST_FREQUENT = 40;

/** An entry has this if visitors find it by the names or the text of files. */
export const OPEN_FILES_MARK = "open files";

/** These fields are scopes by themselves, so their words need no marks. */
export const isScope = (field: string): field is "title" | "abstract" => field === "title" || field === "abstract";

export type IndexEntry = { id: string; words: number[] } & Record<string, unknown>;

export interface Indexed {
  entry: IndexEntry;
  pairs: PairFilters;
  /** The documents whose stored text is missing, as after a restore. */
  unread: string[];
}

/** The words of a record's open parts, or of its closed ones. */
interface Gathered {
  inText: WordCounts;
  pairs: Set<number>;
}

function gather({ pairs }: Gathered, text: string): string[] {
  const words = wordsOf(text);
  for (const pair of pairsOf(words)) pairs.add(pair);
  return words;
}

/** What a facet counts. A value from before the field was a number or a date is left out. */
function facetValuesOf({ name, matching, texts }: Filled): (string | number)[] {
  const isRange = matching === "number" || matching === "date";
  if (BROWSED.includes(name)) return texts.map((text) => valueKey(name, matching, text)).filter(Boolean);
  return texts.flatMap((text) => numberFor(matching, text) ?? (isRange ? [] : facetValue(facetEntry(name, text))));
}

const facetsOf = (fields: Filled[]): Record<string, (string | number)[]> =>
  Object.fromEntries(fields.map((field) => [field.name, uniq(facetValuesOf(field))]));

export async function indexed(storage: Storage, record: Searchable, own: readonly OwnField[]): Promise<Indexed> {
  const open: Gathered = { inText: new Map(), pairs: new Set() };
  const closed: Gathered = { inText: new Map(), pairs: new Set() };
  const unread = new Set<string>();
  for (const { document, isOpen } of textFilesOf(record)) {
    const part = isOpen ? open : closed;
    for (const key of textKeysOf(document)) {
      const pages = await getJson<PageText[]>(storage, key);
      if (!pages) unread.add(document.id);
      for (const { text } of pages ?? []) addWords(part.inText, gather(part, text));
    }
  }
  const values = valuesOf(record);
  const fileNames = fileNamesOf(record, record.sources);
  const texts = scopedTexts(values, fileNames, internalAmong(own)).map((one) => ({
    ...one,
    words: gather(one.scope === "closed" ? closed : open, one.text),
  }));
  const runs: { scope: Scope | RankingScope; words: string[] }[] = [
    ...texts,
    { scope: "frequent", words: topicsOf(open.inText, MOST_FREQUENT) },
    { scope: "closedFrequent", words: topicsOf(closed.inText, MOST_FREQUENT) },
    { scope: "closed", words: [...closed.inText.keys()] },
    { scope: "files", words: [...open.inText.keys()] },
  ];
  const fields = filledFields(record, own);
  const worded = fields.filter(({ name, matching }) => matching === "words" && !isScope(name) && name !== "identifier");
  const marks = [
    ...marksOf(record, fields),
    ...worded.flatMap(({ name, texts: all }) => all.flatMap(wordsOf).map((word) => wordMark(name, word))),
    ...(fileNames.open.length > 0 ? [OPEN_FILES_MARK] : []),
  ];
  const codes = new Set(marks.map((mark) => inPart("marks", codeOf(mark))));
  for (const { scope, words } of runs)
    for (const word of words) for (const code of codesOfWord(word)) codes.add(inPart(scope, code));
  const { year, date, ...numbers } = numbersOf(fields);
  const entry = {
    id: record.id,
    code: codeOf(record.id),
    version: record.version,
    published: isPublished(record),
    ...standingOf(record),
    year: year ?? null,
    date: date ?? null,
    ...sortKeysOf(record.id, values.title?.[0]?.text),
    ...facetsOf(fields.filter(({ name }) => FIELD_FACETS.includes(name))),
    fields: facetsOf(fields.filter(isFilterable)),
    numbers,
    // Meilisearch fills its pages whole for the attribute of numbers that it met last, and half for the others. So all
    // the codes are in one, which comes last, and those before it are null rather than missing.
    words: [...codes],
  };
  const pairs = { recordId: record.id, open: filterOfPairs(open.pairs), closed: filterOfPairs(closed.pairs) };
  return { entry, pairs, unread: [...unread] };
}
