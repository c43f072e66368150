import { createHash } from "node:crypto";
import { statedValue } from "../../../../extraction/values/model.ts";
import type { Random } from "../../../../samples/random.ts";
import { putJson } from "../../../storage/derived.ts";
import type { Caller } from "../../core/caller.ts";
import { ulid } from "../../core/ids.ts";
import { transaction } from "../../core/library.ts";
import { markTextStale, textKey } from "../../documents/full-text.ts";
import { catalogueSources } from "../../records/store/sources.ts";

// Made-up records for the tests of search. Each word comes with its plain spelling, so that a test folds nothing itself.

const SPELLINGS: Record<string, string[]> = {
  the: ["the", "The"],
  of: ["of"],
  tide: ["tide", "Tide"],
  tides: ["tides", "TIDES"],
  tidewater: ["tidewater"],
  cafe: ["café", "cafe\u0301", "Cafe"],
  strasse: ["Straße", "strasse"],
  lodz: ["Łódź", "Lodz"],
  kirikkale: ["Kırıkkale"],
  dakovo: ["Đakovo"],
  moskva: ["Москва"],
  firewall: ["ﬁrewall", "fire\u00ADwall"],
  oceanograph: ["oceanograph"],
  oceanographer: ["oceanographer"],
  oceanographically: ["Oceanographically"],
  internationally: ["internationally"],
  co2: ["CO2", "CO₂"],
  "2003": ["2003"],
  "2008": ["2008"],
  港: ["港"],
  ...Object.fromEntries(
    ["moss", "heron", "gravel", "budget", "quartz", "willow", "anchor"].map((word) => [word, [word]]),
  ),
};

export const WORDS = Object.keys(SPELLINGS);
/** Only what is closed to visitors has it. */
export const SECRET = "zyzzyva";

export const PEOPLE = [
  { family: "los", given: "pawel", spellings: ["Łoś, Paweł", "Los, Pawel"] },
  { family: "quill", given: "ada", spellings: ["Quill, Ada", "QUILL, Ada"] },
  { family: "quill", given: "tom", spellings: ["Quill, Tom"] },
  { family: "marsh", given: "ada", spellings: ["Marsh, Ada"] },
];
export type Person = (typeof PEOPLE)[number];

export const LANGUAGES = { fr: ["fr", "French", "fre"], de: ["de", "German"] };
export const COLLECTIONS = ["open", "also-open", "members", "named"];

export const spelt = (word: string, random: Random): string => random.pick(SPELLINGS[word] ?? [word]);

export interface MadeUp {
  id: string;
  collection: string;
  isAccepted: boolean;
  title: string[];
  abstract: string[];
  series: string[];
  /** An internal field. */
  Donor: string[];
  creators: Person[];
  date: string | undefined;
  language: keyof typeof LANGUAGES;
  Depth: number | undefined;
  files: { documentId: string; isOpen: boolean; pages: string[][] }[];
}

export function madeUpRecord(random: Random): MadeUp {
  const sometimes = (share: number): boolean => random.between(0, 1) < share;
  const wordsFrom = (words: string[], least: number, most: number): string[] =>
    Array.from({ length: random.whole(least, most) }, () => random.pick(words));
  const files = Array.from({ length: random.whole(0, 2) }, () => {
    const isOpen = sometimes(0.6);
    const own = [...wordsFrom(WORDS, 4, 7), ...(isOpen ? [] : [SECRET])];
    const pages = Array.from({ length: random.pick([1, 3, 12]) }, () => wordsFrom(own, 0, 8));
    return { documentId: ulid(), isOpen, pages };
  });
  const date = [random.whole(2001, 2008), `0${random.whole(1, 3)}`, `1${random.whole(0, 2)}`];
  return {
    id: "",
    collection: random.pick(["open", ...COLLECTIONS]),
    isAccepted: sometimes(0.8),
    title: wordsFrom(WORDS, 1, 4),
    abstract: wordsFrom(WORDS, 0, 6),
    series: wordsFrom(WORDS, 0, 2),
    Donor: wordsFrom([...WORDS, SECRET, SECRET], 0, 2),
    creators: PEOPLE.filter(() => sometimes(0.3)),
    date: date.slice(0, random.whole(0, 3)).join("-") || undefined,
    language: random.pick(["fr", "de"] as const),
    Depth: sometimes(0.7) ? random.whole(-5, 5) / 2 : undefined,
    files,
  };
}

export const printed = (words: string[], random: Random): string =>
  words.map((word) => spelt(word, random) + random.pick([" ", " ", ", ", " – ", "-", ". "])).join("");

/** Stores a file's text as reading its PDF would have. */
export async function storeFile({ library }: Caller, id: string, texts: string[]): Promise<void> {
  const sha256 = createHash("sha256").update(id).digest("hex");
  const pages = texts.map((text, at) => ({ page: at + 1, text }));
  for (let first = 1; first <= pages.length; first += 10)
    await putJson(library.storage, textKey({ sha256 }, first), pages.slice(first - 1, first + 9));
  const read = {
    state: "CATALOGUED",
    mediaType: "application/pdf",
    pageCount: pages.length,
    textPages: pages.length,
  } as const;
  await library.db.document.create({ data: { id, sha256, size: 1, name: "file.pdf", ...read } });
}

export interface Stored {
  collectionId: string;
  texts: Record<string, string[]>;
  documentIds?: string[];
  confidence?: number;
}

export function storeRecord({ library }: Caller, stored: Stored): Promise<string> {
  const { collectionId, texts, documentIds = [], confidence = 1 } = stored;
  const filled = Object.entries(texts).filter(([, all]) => all.some(Boolean));
  const values = filled.map(([name, all]) => [
    name,
    all.map((text) => ({ ...statedValue(text, "made up"), confidence })),
  ]);
  const extraction = { values: Object.fromEntries(values), alternatives: {}, confidence, doubts: [] };
  const changeSet = { summary: "Made up", actor: "A test" };
  return transaction(library, async (tx) => {
    const [record] = await catalogueSources(tx, changeSet, [
      { kind: "HARVEST", key: ulid(), extraction, home: { collectionId } },
    ]);
    const recordId = record?.id ?? "";
    const nothing = { ...extraction, values: {} };
    for (const documentId of documentIds)
      await catalogueSources(tx, changeSet, [
        { kind: "FILE", key: `${recordId} ${documentId}`, documentId, extraction: nothing, home: { recordId } },
      ]);
    await markTextStale(tx, documentIds);
    return recordId;
  });
}
