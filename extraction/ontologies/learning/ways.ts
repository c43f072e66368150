import { maxBy, sumBy } from "es-toolkit";
import { isNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { isNoName } from "../../listings/fields/names.ts";
import { type Page, textOf } from "../../listings/page/page.ts";
import type { PagePiece } from "../../listings/sites/boundaries.ts";
import { type FoundValue, valuesBy } from "../../listings/sites/read-site.ts";
import { meanOf, shareOf } from "../../lists.ts";
import { memoised, remembered } from "../../remembered.ts";
import { byStart, lengthOf, overlaps } from "../../spans.ts";
import { fold } from "../../values/text.ts";
import type { Way } from "../site-model.ts";
import { chunkOf, isAbove } from "./boundaries.ts";
import type { TaughtField, TaughtPage, TaughtRecord, WantedValue } from "./examples.ts";
import { withoutFigures } from "./markup.ts";
import { isNearly, isSameLink, type Occurrence, plainForm } from "./occurrences.ts";
import { printWay } from "./print-site.ts";
import { type IsForm, type RatedWay, proposeWays } from "./proposals.ts";
import { type ValueLook, lookOf, resemblance } from "./resemblance.ts";

/** A record of a taught page, with what the examples say of it. */
export interface Sample {
  taught: TaughtPage;
  chunk: PagePiece;
  /** Those of all the page's records. */
  chunks: PagePiece[];
  example?: TaughtRecord;
  /** The boundary takes it in, though it is unlike the examples. No way is judged by it. */
  isStranger?: boolean;
}

export interface LearnedWays {
  ways: Way[];
  /** How many of the examples they give. */
  reproduced: number;
  missed: number;
  /** From 0 to 1: how much a record's value is like the examples, or 0 if it has none. */
  qualityIn(sample: Sample): number;
}

const MOST_WAYS = 3;
const MOST_PROPOSING = 4;
const MOST_TRIED = 48;
/** Against the whole page's resemblance to the examples, which is at most 1. */
const WORTH = { example: 3, asPrinted: 0.1, unasked: 0.15, anotherWay: 0.02 };
/** A value that is no more like the examples than this is no better than none. */
const DOUBTFUL = 0.3;
/** A way of less risk than this may fill the gaps that a better one leaves. */
const SAFE = 0.13;
/** A unit or a currency may stand with a number, but not a sentence. */
const MOST_BESIDES = 14;
/** Their own recognisers find these wherever a record of another shape has them. */
const SELF_EVIDENT = new Set(["money", "date"]);

export function isWantedValue(
  field: TaughtField,
  taught: TaughtPage,
  value: string,
  { text, occurrences }: WantedValue,
): boolean {
  if (field.type === "link")
    return [text, occurrences[0]?.node?.href ?? text].some((href) => isSameLink(value, href, taught.page));
  const found = plainForm(field.type, value, taught.dateOrder);
  const wanted = plainForm(field.type, text, taught.dateOrder);
  return found === wanted || (field.type === "text" && isNearly(fold(value), fold(text)));
}

export function readWith(
  ways: Way[],
  { taught, chunk }: Pick<Sample, "taught" | "chunk">,
  field: TaughtField,
): FoundValue[] {
  for (const way of ways) {
    const found = valuesBy(way, taught.page, chunk, field, taught.dateOrder);
    if (found.length > 0) return field.repeats ? found : found.slice(0, 1);
  }
  return [];
}

const valuesIn = ({ example }: Sample, field: TaughtField): WantedValue[] => example?.values.get(field.name) ?? [];
const wantedIn = (sample: Sample, field: TaughtField): WantedValue[] =>
  valuesIn(sample, field).filter(({ occurrences }) => occurrences.length > 0);

/** The sets of places, in or above a record, where an example's values may have been read. */
function targetsIn(sample: Sample, field: TaughtField): NonEmpty<Occurrence>[] {
  const { chunk, taught } = sample;
  const inside = wantedIn(sample, field).map(({ occurrences }) => occurrences.filter((one) => chunkOf([chunk], one)));
  if (inside.every(isNonEmpty)) {
    const [firsts = [], ...others] = inside;
    return firsts.slice(0, 3).map((first) => {
      const targets: NonEmpty<Occurrence> = [first, ...others.map(([one]) => one)];
      return targets.sort(byStart);
    });
  }
  const above = wantedIn(sample, field).map(({ occurrences }) => occurrences.findLast((one) => one.end <= chunk.start));
  const heading = above.flatMap((one) =>
    one && !chunkOf(sample.chunks, one) && isAbove(taught.page, one, chunk) ? one : [],
  );
  return field.type !== "link" && heading.length === above.length && isNonEmpty(heading) ? [heading] : [];
}

/** Words are of the records' form if many have them, and they are no example's value. A label or a unit may be rarer. */
const formOf = remembered((samples: Sample[]): IsForm => {
  const texts = samples.map(({ taught, chunk }) => withoutFigures(textOf(taught.page, chunk)));
  const values = samples.flatMap(({ example }) => [...(example?.values.values() ?? [])].flat());
  const ownWords = new Set(values.flatMap(({ text }) => (text.length < 30 ? (text.match(/\p{L}+/gu) ?? []) : [])));
  return memoised((words) => {
    const count = texts.filter((text) => text.includes(withoutFigures(words))).length;
    if (/^\p{Lu}.*:$|^ ?\p{Ll}+$/u.test(words) && count >= Math.min(3, samples.length)) return true;
    return count > 0.6 * samples.length && !words.match(/\p{L}+/gu)?.some((word) => ownWords.has(word));
  });
});

/** Whether all are names, and stand on a line with one that was pointed at or are set as it is. */
function areFellows(page: Page, found: FoundValue[], pointed: FoundValue[]): boolean {
  const isBeside = (one: FoundValue, other: FoundValue): boolean =>
    !/[\n\t]/.test(page.text.slice(Math.min(one.start, other.start), Math.max(one.end, other.end))) ||
    lookOf(page, one, false).markup === lookOf(page, other, false).markup;
  return found.every(
    (one) => pointed.includes(one) || (!isNoName(one.value) && pointed.some((other) => isBeside(one, other))),
  );
}

/** The ways that give a field's examples, and values like them in the other records. */
export function learnWays(field: TaughtField, samples: Sample[], known: Way[] = []): LearnedWays {
  const examples = samples.filter((sample) => wantedIn(sample, field).length > 0);
  const readings = remembered((way: Way) => remembered((sample: Sample) => readWith([way], sample, field)));
  const read = (ways: Way[], sample: Sample): FoundValue[] =>
    ways.reduce<FoundValue[]>((found, way) => (found.length > 0 ? found : readings(way)(sample)), []);

  function isRight(found: FoundValue[], sample: Sample): boolean {
    const wanted = wantedIn(sample, field);
    const matches = (one: FoundValue, other: WantedValue): boolean =>
      isWantedValue(field, sample.taught, one.value, other) &&
      (field.type === "link" ||
        one.text !== undefined ||
        other.occurrences.some((seen) => overlaps(seen, one) && lengthOf(one) <= lengthOf(seen) + MOST_BESIDES));
    // One who points at an author need not point at all of them.
    const isPointedAt = (one: FoundValue): boolean => wanted.some((other) => matches(one, other));
    const mayBeMore =
      sample.example?.isPointed &&
      field.repeats &&
      (field.type !== "name" || areFellows(sample.taught.page, found, found.filter(isPointedAt)));
    return (
      wanted.every((other) => found.some((one) => matches(one, other))) &&
      (mayBeMore || found.length <= valuesIn(sample, field).length)
    );
  }

  const gives = (way: Way, sample: Sample): boolean => isRight(read([way], sample), sample);

  const isForm = formOf(samples);
  const proposals = new Map<string, RatedWay>();
  let proposing = 0;
  for (const sample of examples) {
    const isCovered = (): boolean => [...proposals.values()].some(({ way }) => gives(way, sample));
    if (proposing >= 2 * MOST_PROPOSING || (proposing >= 2 && isCovered())) continue;
    proposing++;
    for (const targets of targetsIn(sample, field))
      for (const one of proposeWays(sample.taught.page, sample.chunk, targets, field, isForm))
        if (!proposals.has(printWay(one.way)) && gives(one.way, sample)) proposals.set(printWay(one.way), one);
  }
  const rightCount = (ways: Way[]): number => examples.filter((sample) => isRight(read(ways, sample), sample)).length;
  const tried = [...proposals.values()]
    .map((one) => ({ ...one, right: rightCount([one.way]) }))
    .sort((a, b) => b.right - a.right || a.risk - b.risk)
    .slice(0, MOST_TRIED);
  for (const sample of examples) {
    if (tried.some(({ way }) => gives(way, sample))) continue;
    const own = [...proposals.values()].filter(({ way }) => gives(way, sample));
    const safest = own.sort((a, b) => a.risk - b.risk).slice(0, MOST_TRIED / 6);
    tried.push(...safest.map((one) => ({ ...one, right: 1 })));
  }

  const lookIn = (sample: Sample, found: FoundValue): ValueLook =>
    lookOf(sample.taught.page, found, field.type === "link");
  const looksOf = remembered((found: FoundValue[]) =>
    remembered((sample: Sample) => found.map((one) => lookIn(sample, one))),
  );
  const looksBy = remembered((way: Way): ValueLook[] =>
    examples.flatMap((sample) => {
      const right = [way, ...tried.map((one) => one.way)].find((one) => gives(one, sample));
      return right ? looksOf(read([right], sample))(sample) : [];
    }),
  );
  // Prose falls apart into "names" at its commas, and would make a record of each paragraph.
  const isProse = (found: FoundValue[]): boolean =>
    field.type === "name" && shareOf(found, ({ value }) => isNoName(value)) > 0.5;
  const qualityOf = (ways: Way[], sample: Sample): number =>
    !sample.example && isProse(read(ways, sample))
      ? 0
      : meanOf(looksOf(read(ways, sample))(sample), (look) => resemblance(look, looksBy(ways[0]!)));

  const gainIn = (ways: Way[], sample: Sample): number =>
    read(ways, sample).length > 0 ? (qualityOf(ways, sample) - DOUBTFUL) / (1 - DOUBTFUL) : 0;

  /** What the examples say of a record's values. */
  function verdict(ways: Way[], sample: Sample): number {
    const { example, taught } = sample;
    if (!example) return 0;
    const found = read(ways, sample);
    const given = example.values.get(field.name);
    if (!given) return found.length > 0 && !example.isPointed ? -WORTH.unasked : 0;
    if (given.length === 0) return found.length > 0 ? -WORTH.example : 0;
    if (!examples.includes(sample) || !isRight(found, sample)) return 0;
    const isAsPrinted = found.every((one) => given.some(({ text }) => text === textOf(taught.page, one)));
    return WORTH.example + (isAsPrinted && field.type === "text" ? WORTH.asPrinted : 0);
  }
  const worthOf = (chosen: RatedWay[]): number => {
    const ways = chosen.map(({ way }) => way);
    return samples.reduce(
      (sum, sample) => sum + verdict(ways, sample) + gainIn(ways, sample) / samples.length,
      -sumBy(chosen, ({ risk }) => risk / chosen.length) - WORTH.anotherWay * chosen.length,
    );
  };

  let chosen: RatedWay[] = known.map((way) => ({ way, risk: 0 }));
  const isKept = known.length > 0 && rightCount(known) === examples.length;
  for (let round = 0; !isKept && round < MOST_WAYS; round++) {
    const sofar = chosen.map(({ way }) => way);
    const right = rightCount(sofar);
    const hasGaps = samples.some((sample) => read(sofar, sample).length === 0);
    // Only an example earns a way the first place, or excuses a risky one.
    const options = tried.flatMap((one) => {
      if (chosen.length === 0) return [[one]];
      const isWelcome = (hasGaps && one.risk < SAFE) || rightCount([...sofar, one.way]) > right;
      return [
        ...(isWelcome ? [[...chosen, one]] : []),
        ...(rightCount([one.way, ...sofar]) > right ? [[one, ...chosen]] : []),
      ];
    });
    const best = maxBy(options, worthOf);
    if (!best || (chosen.length > 0 && worthOf(best) <= worthOf(chosen))) break;
    chosen = best;
  }
  const ways = chosen.map(({ way }) => way);
  if (!isKept && ways.length > 0 && SELF_EVIDENT.has(field.type)) {
    const agrees = (way: Way): boolean =>
      shareOf(samples, (sample) => read([way], sample)[0]?.value === read(ways, sample)[0]?.value) === 1;
    const plain = tried.find(({ way }) => way.length === 1 && way[0]?.kind === "recogniser" && !ways.includes(way));
    if (plain && agrees(plain.way)) ways.push(plain.way);
  }
  return {
    ways,
    reproduced: rightCount(ways),
    missed: examples.length - rightCount(ways),
    qualityIn: (sample) => (ways.length > 0 ? Math.max(0, qualityOf(ways, sample)) : 0),
  };
}
