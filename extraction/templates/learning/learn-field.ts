import { compact, minBy } from "es-toolkit";
import { shareOf } from "../../lists.ts";
import type { Field } from "../../values/model.ts";
import type { Rule } from "../model.ts";
import { checkOf, isReaderRight } from "./checks.ts";
import { isReproduced } from "./examples/example.ts";
import { type LabelledMember, type Member, readBy } from "./examples/member.ts";
import type { Knowledge } from "./knowledge.ts";
import { isLocated, searchRules, type ScoredRule, tried } from "./search.ts";
import { generalityOf, likelyPlacesIn, quarrelsWithReader } from "./whole-class.ts";

export interface LearnedField {
  rules: Rule[];
  /** What could not be learned, each naming its example. */
  problems: string[];
}

/** How much of a rule's cost its doing well in every other member makes up for. */
const WORTH_OF_GENERALITY = 10;
/** So many of the cheapest rules are tried on the other members. */
const MOST_TRIED = 24;
const SEARCHED = { atFirst: 3, failed: 2 };

/** One rule, and a second for any examples in which the first finds nothing. `others` are the uncorrected members. */
export function learnField(
  field: Field,
  lessons: LabelledMember[],
  others: Member[],
  known: Omit<Knowledge, "likelyPlaces">,
): LearnedField {
  const belief = shareOf(lessons, (lesson) => isReaderRight(field, lesson));
  const knowledge = { ...known, likelyPlaces: belief > 0.5 ? likelyPlacesIn(others, field) : [] };
  const costOf = ({ rule, cost }: ScoredRule): number =>
    cost - WORTH_OF_GENERALITY * generalityOf(rule, others, known.fixed, belief);
  const bestFor = (some: LabelledMember[]): Rule[] =>
    compact([minBy(fittingRules(field, some, knowledge), costOf)?.rule]);

  const located = lessons.filter((lesson) => isLocated(field, lesson));
  const first = located.length > 0 ? bestFor(located) : [];
  const passedOver = first.length > 0 ? located.filter((lesson) => readBy(first, lesson).lines.length === 0) : [];
  const second = passedOver.length > 1 ? bestFor(passedOver) : [];
  const isKept = (some: Rule[]): boolean =>
    isWorthKeeping(field, some, lessons, located) && !quarrelsWithReader(field, some, others, belief);
  const rules = [[...first, ...second], first].find(isKept) ?? [];
  // No rule is missed where the reader has the example right.
  const unlearned = lessons.filter((lesson) => rules.length > 0 || !isReaderRight(field, lesson));
  return {
    rules,
    problems: unlearned.flatMap((lesson) => problemWith(field, rules, lesson, located.includes(lesson))),
  };
}

/** A search takes longer with each lesson, so it starts with a few, and is made again with any that its rules then fail. */
function fittingRules(field: Field, lessons: LabelledMember[], knowledge: Knowledge): ScoredRule[] {
  const searchIn = (some: LabelledMember[]): ScoredRule[] =>
    searchRules(field, some, knowledge)
      .slice(0, MOST_TRIED)
      .map(({ rule, cost }) => ({ rule, cost, merit: tried(rule, lessons, -Infinity)!.merit }));
  const bestOf = (trials: ScoredRule[]): ScoredRule[] => {
    const most = Math.max(...trials.map(({ merit }) => merit));
    return trials.filter(({ merit }) => merit === most);
  };
  const few = lessons.slice(0, SEARCHED.atFirst);
  const trials = bestOf(searchIn(few));
  const failed = lessons.slice(few.length).filter((lesson) => !trials[0] || !tried(trials[0].rule, [lesson], 1));
  return failed.length > 0 ? bestOf([...trials, ...searchIn([...few, ...failed.slice(0, SEARCHED.failed)])]) : trials;
}

function isWorthKeeping(field: Field, rules: Rule[], lessons: LabelledMember[], located: LabelledMember[]): boolean {
  const { right, wrong, reader, documents } = checkOf(field, lessons, (lesson) => readBy(rules, lesson).texts)!;
  // A rule that fits one example among several is only a memory of it.
  if (right < Math.min(2, documents)) return false;
  // One example may contradict the others, but that is no reason for a rule which the reader does not need.
  const isMisread = (lesson: LabelledMember): boolean => {
    const { texts } = readBy(rules, lesson);
    return texts.length > 0 && !isReproduced(field, texts, lesson.values[field]!);
  };
  return right >= 2 * wrong && (right > reader || !located.some(isMisread));
}

const quoted = (texts: string[]): string => texts.join("; ").replace(/^(.{80}).+/su, "$1…");

function problemWith(field: Field, rules: Rule[], lesson: LabelledMember, isPrinted: boolean): string[] {
  const { texts } = readBy(rules, lesson);
  const given = lesson.values[field] ?? [];
  if (isReproduced(field, texts, given)) return [];
  const value = `${lesson.name}: the ${field} "${quoted(given)}"`;
  if (!isPrinted) return [`${value} is not on the pages that were read, or not in one place.`];
  const instead = texts.length > 0 ? ` The template reads "${quoted(texts)}" there.` : "";
  return [`${value} fits no rule that the other examples fit.${instead}`];
}
