import { maxBy, sumBy, uniq, zip } from "es-toolkit";
import { isNonEmpty } from "../../../common/non-empty.ts";
import { type Node, textOf } from "../../listings/page/page.ts";
import { chunksOf, type PagePiece, pieceOf } from "../../listings/sites/boundaries.ts";
import { nodesIn } from "../../listings/sites/steps.ts";
import { groupBy, meanOf, shareOf } from "../../lists.ts";
import { contains, overlaps, spanAt, within } from "../../spans.ts";
import type { SiteBoundary, Site, Way } from "../site-model.ts";
import { chunkOf, type BoundaryGuess, guessesFrom, isAbove } from "./boundaries.ts";
import type { TaughtField, TaughtPage, TaughtRecord } from "./examples.ts";
import { selectorFor } from "./selectors.ts";
import { patternOf, shapeOf } from "./text-patterns.ts";
import { type LearnedWays, learnWays, readWith, type Sample } from "./ways.ts";

/** Ways are judged on this many records of a page, spread over it. */
const SAMPLED = 30;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const MOST_GUESSES = 5;
/** What a value is worth that stands above its record, against one that stands in it. */
const FROM_ABOVE = 0.8;
/** What each chunk costs, so that a cut gains nothing by gathering scraps. */
const CHAFF = 0.3;
const LONGEST_SKIPPED = 60;

/** A page as a boundary cuts it, with each example in its chunk. */
export interface Placing {
  samples: Sample[];
  /** The share of the examples' values that are in their chunks, or head them. */
  explained: number;
}

function merged(examples: TaughtRecord[]): TaughtRecord {
  const values: TaughtRecord["values"] = new Map();
  for (const [name, wanted] of examples.flatMap((example) => [...example.values]))
    values.set(name, [...(values.get(name) ?? []), ...wanted]);
  return { values, isPointed: examples.some(({ isPointed }) => isPointed) };
}

function placeExamples(taught: TaughtPage, chunks: PagePiece[], fields: TaughtField[]): Placing {
  const placed: { example: TaughtRecord; chunk: PagePiece }[] = [];
  let explained = 0;
  let count = 0;
  for (const example of taught.examples) {
    const values = [...example.values].flatMap(([, all]) =>
      all.map(({ occurrences }) => occurrences).filter(isNonEmpty),
    );
    const holders = values.map((occurrences) => new Set(occurrences.flatMap((one) => chunkOf(chunks, one) ?? [])));
    // Two examples are of one record only if they were pointed at, and do not both give a single field.
    const isFree = (chunk: PagePiece): boolean =>
      !placed.some(
        (other) =>
          other.chunk === chunk &&
          (!example.isPointed ||
            fields.some(({ name, repeats }) => !repeats && example.values.has(name) && other.example.values.has(name))),
      );
    const free = uniq(holders.flatMap((set) => [...set])).filter(isFree);
    const chunk = maxBy(free, (one) => sumBy(holders, (set) => (set.has(one) ? 1 + 1 / set.size : 0)));
    count += values.length;
    // A heading that was pointed at by itself goes with the first record under it.
    const headed = example.isPointed && isNonEmpty(values) && chunks.find(({ start }) => start >= values[0][0].end);
    const own = chunk ?? (holders.every(({ size }) => size === 0) && headed);
    if (!own) continue;
    placed.push({ example, chunk: own });
    explained += sumBy(zip(values, holders), ([occurrences, holding]) => {
      if (holding.has(own)) return 1;
      const above = occurrences.findLast(({ end }) => end <= own.start);
      return above && !chunkOf(chunks, above) && isAbove(taught.page, above, own) ? FROM_ABOVE : 0;
    });
  }
  const byChunk = groupBy(placed, ({ chunk }) => chunk);
  const samples = chunks.map((chunk): Sample => {
    const examples = byChunk.get(chunk)?.map(({ example }) => example);
    return { taught, chunk, chunks, ...(examples && { example: merged(examples) }) };
  });
  return { samples, explained: explained / (count || 1) };
}

const isDenied = ({ taught, chunk }: Sample): boolean =>
  taught.notRecords.some((node) => contains(chunk, node) || contains(node, chunk));

function sampled(samples: Sample[]): Sample[] {
  // An even stride would miss all the faults of a cut that is wrong every second time.
  const isDrawn = (at: number): boolean => (at * GOLDEN) % 1 < SAMPLED / samples.length;
  return samples.filter((sample, at) => sample.example || (isDrawn(at) && !sample.isStranger && !isDenied(sample)));
}

export function waysFor(fields: TaughtField[], samples: Sample[], known?: Site["ways"]): Map<string, LearnedWays> {
  const some = sampled(samples);
  return new Map(fields.map((field) => [field.name, learnWays(field, some, known?.get(field.name))]));
}

/** A guess, judged by the ways that it leads to. */
interface JudgedGuess {
  guess: BoundaryGuess;
  samples: Sample[];
  learned: Map<string, LearnedWays>;
  qualityOf(sample: Sample): number;
  reproduced: number;
  /** Whether every value that was found is in its record, and is read. */
  isComplete: boolean;
  /** About how many good records it has. */
  worth: number;
}

function tryGuess(guess: BoundaryGuess, { samples, explained }: Placing, fields: TaughtField[]): JudgedGuess {
  const learned = waysFor(fields, samples);
  const all = [...learned.values()];
  const qualityOf = (sample: Sample): number => meanOf(all, ({ qualityIn }) => qualityIn(sample));
  const lent = all.filter(({ ways }) => ways[0]?.[0]?.kind === "above").length;
  const good = meanOf(sampled(samples), (sample) => qualityOf(sample) ** 3 - CHAFF) * samples.length;
  return {
    guess,
    samples,
    learned,
    qualityOf,
    reproduced: sumBy(all, ({ reproduced }) => reproduced),
    isComplete: explained > 0.999 && all.every(({ missed }) => missed === 0),
    worth: Math.max(good, 0.01) * guess.trust * FROM_ABOVE ** lent,
  };
}

function likeliestGuesses(taught: TaughtPage, fields: TaughtField[], lead: TaughtField): [BoundaryGuess, Placing][] {
  const foundIn = ({ name }: TaughtField): number =>
    taught.examples.filter(({ values }) => values.get(name)?.[0]?.occurrences[0]).length;
  const anchoring = [lead, ...fields.filter((field) => field !== lead)].sort((a, b) => foundIn(b) - foundIn(a));
  const distinct = new Map<string, BoundaryGuess>();
  for (const guess of anchoring.slice(0, 2).flatMap((field) => guessesFrom(taught, field))) {
    const key = guess.chunks.map(({ start, end }) => `${start}-${end}`).join();
    if ((distinct.get(key)?.trust ?? 0) < guess.trust) distinct.set(key, guess);
  }
  const placed = [...distinct.values()].map((guess): [BoundaryGuess, Placing] => [
    guess,
    placeExamples(taught, guess.chunks, fields),
  ]);
  const promise = ([guess, { explained }]: [BoundaryGuess, Placing]): number =>
    explained ** 6 * Math.sqrt(guess.chunks.length) * guess.trust ** 2;
  const ranked = placed.filter(([, { explained }]) => explained > 0).sort((a, b) => promise(b) - promise(a));
  if (!isNonEmpty(ranked)) return [];
  // The best of each kind has its turn, however many of another kind are ahead of it.
  const firsts = [...groupBy(ranked, ([{ boundary }]) => boundary.kind).values()].map(([first]) => first);
  const isClose = (one: [BoundaryGuess, Placing]): boolean => one[1].explained >= 0.8 * ranked[0][1].explained;
  return [...new Set([...ranked.slice(0, MOST_GUESSES), ...firsts])]
    .filter(isClose)
    .sort(([a, one], [b, other]) => other.explained - one.explained || b.trust - a.trust);
}

export interface SiteCut {
  boundary: SiteBoundary;
  samples: Sample[];
}

/** Where the records of a page stand, or nothing if its examples are not to be found in any. */
export function learnBoundary(taught: TaughtPage, fields: TaughtField[], lead: TaughtField): SiteCut | undefined {
  let best: JudgedGuess | undefined;
  for (const [guess, placing] of likeliestGuesses(taught, fields, lead)) {
    // Trying is slow, and a guess with no more chunks than the best has records cannot do much better.
    if (best?.isComplete && guess.chunks.length * guess.trust * (1 - CHAFF) <= 1.25 * best.worth) continue;
    const trial = tryGuess(guess, placing, fields);
    if (!best || (trial.reproduced - best.reproduced || trial.worth - 1.05 * best.worth) > 0) best = trial;
  }
  if (!best || best.reproduced === 0) return undefined;
  const { guess, samples, learned, qualityOf } = best;
  const { boundary, nodes } = guess;
  const isOwnElement = boundary.kind === "element" || boundary.kind === "from";
  const doubted = samples.filter((sample) => !sample.example && (isDenied(sample) || qualityOf(sample) < 0.3));
  const wanted = nodes.filter((node) => !isOwnElement || !doubted.some(({ chunk }) => overlaps(chunk, node)));
  // What has no title is discarded in any case, unless it cuts into a record.
  const isHarmless = (node: Node): boolean =>
    boundary.kind === "element" &&
    !spanAt(guess.chunks, node.start) &&
    within(guess.chunks, node).length === 0 &&
    readWith(learned.get(lead.name)!.ways, { taught, chunk: pieceOf(node) }, lead).length === 0;
  const found = { ...boundary, selector: selectorFor(taught.page, wanted.length > 0 ? wanted : nodes, isHarmless) };
  const marked = (sample: Sample): Sample => ({ ...sample, isStranger: !spanAt(guess.chunks, sample.chunk.start) });
  return { boundary: found, samples: placeBy(found, taught, fields).samples.map(marked) };
}

/** A row of column headings has words where the records have figures or links, and comes before them all. */
function isHeader(first: Sample, others: Sample[], has: (sample: Sample) => boolean[]): boolean {
  const { taught, chunk, example } = first;
  if (example) return false;
  const tags = new Set(nodesIn(taught.page, chunk).map(({ tag }) => tag));
  const figures = (sample: Sample): boolean => /\d/.test(textOf(taught.page, sample.chunk));
  const traitsOf = (sample: Sample): boolean[] => [...has(sample), figures(sample)];
  const theirs = others.map(traitsOf);
  const lacking = traitsOf(first).some((own, at) => !own && shareOf(theirs, (traits) => traits[at] === true) > 0.95);
  return chunk.node?.tag === "tr" && (lacking || (tags.has("th") && !tags.has("td")));
}

/** Patterns for the chunks that a selector could not leave out, and that would pass for records. */
export function skippedIn(samples: Sample[], fields: TaughtField[], ways: Map<string, Way[]>): Site["skipped"] {
  const has = (sample: Sample): boolean[] =>
    fields.map((field) => readWith(ways.get(field.name) ?? [], sample, field).length > 0);
  const [first, ...others] = samples;
  const header = first && others.length > 2 && isHeader(first, others.slice(0, SAMPLED), has) ? [first] : [];
  return [...header, ...samples.filter(isDenied)]
    .filter((sample) => !sample.example)
    .map(({ taught, chunk }) => textOf(taught.page, chunk))
    .map((text) =>
      patternOf(`\\A${shapeOf(text.slice(0, LONGEST_SKIPPED))}${text.length > LONGEST_SKIPPED ? "" : "\\z"}`),
    );
}

export const placeBy = (boundary: SiteBoundary, taught: TaughtPage, fields: TaughtField[]): Placing =>
  placeExamples(taught, chunksOf(taught.page, boundary), fields);
