import { isNonEmpty } from "../../../common/non-empty.ts";
import type { Check } from "../../templates/model.ts";
import { isMainField } from "../../values/model.ts";
import { chanceOf, modelNamed, type Models, scoreOf } from "../models.ts";
import type { Candidate } from "../witnesses/candidate.ts";
import type { TemplateCandidate } from "../witnesses/templates.ts";
import { agree, agreement } from "./agreement.ts";
import { hasOneAnswer, type Ranked } from "./rank.ts";
import {
  beliefIn,
  bestChance,
  COMPATIBLE,
  confirms,
  contradicts,
  countsFor,
  type Hearing,
  LOST,
  readerEvidence,
  templateEvidence,
} from "./taught-evidence.ts";

/** From this chance on, the reader is confident. */
const CONFIDENT = 0.9;
/** To spoil a right value is worse than to leave a wrong one, so a template's must be this many times as likely as the reader's. */
const MARGIN = 3;
/** The most chance of a value that a person should see: too little to be published unseen. */
const UNVOUCHED = 0.8;

/** A template's value wins whatever its chance when it is valid and its own class trusts the rule fully. */
export const overrules = ({ witness, valid, trust }: TemplateCandidate): boolean =>
  witness === "class" && valid && trust === "full";

/** The reader's values that are weighed anew. Of rivals that is the first, unless a template has read it too. */
export function readersOwn({ field, ranked, taught }: Hearing): Ranked[] {
  const isOwn = (one: Ranked): boolean => !taught.some((other) => confirms(one, other));
  return (hasOneAnswer(field) ? ranked.slice(0, 1) : ranked).filter(isOwn);
}

/** Of two wordings of one value, the reader's is kept while it has always been right. A number is spelt as its examples are. */
function wordingOf(taught: TemplateCandidate, same: Ranked | undefined, { check }: Hearing): Candidate {
  if (!same || overrules(taught) || (taught.labelled && taught.field === "title")) return taught;
  if (taught.field === "identifier") return agree(taught, same.candidate) ? taught : same.candidate;
  return beliefIn(countsFor(taught, check)) === 1 && taught.field !== "publisher" ? same.candidate : taught;
}

/** A reader that people have had to correct again and again in a class has no say there. */
const isDiscredited = (check: Check | undefined): boolean =>
  check !== undefined && check.documents - check.reader >= 2 && beliefIn(check) <= LOST;

/**
 * No doubt about a side field brings its record before a person, so one lesson must neither empty it nor fill it with
 * a guess. A publisher is the exception: its rule only looks for the words that the examples share.
 */
const isLeftToReader = ({ field, check }: Hearing): boolean =>
  check !== undefined && field !== "publisher" && !isMainField(field) && !isDiscredited(check);

function weigh(taught: TemplateCandidate, hearing: Hearing, models: Models): Ranked {
  const same = hearing.ranked.find((one) => confirms(one, taught));
  const weighed = chanceOf(scoreOf(modelNamed(models, "class-template"), templateEvidence(taught, hearing)));
  // A rule vouches for where a value stands. It cannot for the letters that OCR read, or for what may lie past its end.
  const mayBeCut = same?.candidate.isCut || (taught.isPartial && taught.field !== "creator");
  const isGuess = isLeftToReader(hearing) && !taught.labelled && (same?.chance ?? 0) < 0.5;
  const own = taught.constant ? 1 : Math.min(weighed, mayBeCut || taught.mayBeMisread || isGuess ? UNVOUCHED : 1);
  // A template that says the same never makes the reader less sure, where the reader has never been wrong.
  const isBelieved = beliefIn(countsFor(taught, hearing.check)) === 1 || isLeftToReader(hearing);
  const chance = isBelieved ? Math.max(own, same?.chance ?? 0) : own;
  const chanceUnrivalled = taught.isFurther ? (same?.chanceUnrivalled ?? 0) : chance;
  const candidate = wordingOf(taught, same, hearing);
  return { candidate, chance, chanceUnrivalled, summary: {}, stands: overrules(taught) };
}

function weighAnew(one: Ranked, hearing: Hearing, models: Models): Ranked {
  if (isLeftToReader(hearing)) return one;
  const { taught, check } = hearing;
  const weighed = chanceOf(scoreOf(modelNamed(models, "class-reader"), readerEvidence(one, hearing)));
  // Reviews that found no fault never make it less sure.
  const isUnblemished = check && beliefIn(check) === 1 && !taught.some((other) => contradicts(one, other));
  const chance = Math.min(weighed, one.candidate.isCut ? one.chance : 1);
  return { ...one, chance: isUnblemished ? Math.max(chance, one.chance) : chance };
}

/** The reader's values with those of templates among them, all weighed by the class's record. */
export function withTaught(hearing: Hearing, models: Models): Ranked[] {
  const { field, ranked, check } = hearing;
  if (hearing.taught.length === 0 && !check) return ranked;
  // Two templates that say the same may well share a rule, so they are no two witnesses.
  const taught = hearing.taught.filter((one, at, all) => !all.slice(0, at).some((earlier) => agree(earlier, one)));
  const ofTemplates = taught.map((one) => weigh(one, hearing, models));
  const own = readersOwn(hearing);
  const others = ranked
    .filter((one) => !taught.some((other) => confirms(one, other)))
    .map((one) => (own.includes(one) ? weighAnew(one, hearing, models) : one));
  const readers = hasOneAnswer(field) ? behindTheFirst(others) : others;
  const [best] = own;
  const isOpposed = hasOneAnswer(field) && best && taught.some((one) => contradicts(best, one));
  const incumbent = isOpposed && best.chance >= 0.5 ? readers[0] : undefined;
  const claimOf = (one: Ranked): number => (one === incumbent ? MARGIN : 1) * one.chance;
  const all = [...ofTemplates, ...readers].sort(
    (a, b) => Number(b.stands ?? false) - Number(a.stands ?? false) || (a.stands ? 0 : claimOf(b) - claimOf(a)),
  );
  const [first, ...rest] = all;
  if (!first || !hasOneAnswer(field) || isLeftToReader(hearing)) return all;
  // Two values that were weighed apart cannot both be right.
  const opponents = [...ofTemplates, ...readers.slice(0, own.length)].filter(
    (one) => one !== first && field !== "identifier" && agreement(one.candidate, first.candidate) < COMPATIBLE,
  );
  const chance = first.chance / Math.max(1, first.chance + bestChance(opponents));
  // A dispute sends a record to review with the likelier value in place, not with an empty field.
  const chanceUndisputed =
    isMainField(field) && (taught.length > 0 || !check?.empty) ? Math.max(chance, ranked[0]?.chance ?? 0) : chance;
  return [{ ...first, chance, chanceUndisputed }, ...rest];
}

/** The reader's later choices cannot pass its first because that was weighed anew. */
const behindTheFirst = (some: Ranked[]): Ranked[] =>
  isNonEmpty(some) ? some.map((one) => ({ ...one, chance: Math.min(one.chance, some[0].chance) })) : [];

/** A value of its class's template and another of which the reader is confident, for a person to decide between. */
export function disputeIn({ ranked, taught, check }: Hearing): [template: Candidate, reader: Candidate] | undefined {
  const [first] = ranked;
  const [own] = taught;
  if (!first || first.chance < CONFIDENT || own?.witness !== "class" || !own.valid || own.constant) return undefined;
  return !isDiscredited(check) && contradicts(first, own) ? [own, first.candidate] : undefined;
}
