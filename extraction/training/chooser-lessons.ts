import { zip } from "es-toolkit";
import { choose } from "../metadata/choosing/choose.ts";
import { type MainChances, recordEvidence } from "../metadata/choosing/confidence.ts";
import { nominate } from "../metadata/choosing/evidence.ts";
import { calibrationEvidence, hasOneAnswer, type Ranked } from "../metadata/choosing/rank.ts";
import { mainChances } from "../metadata/extract.ts";
import { frontOf } from "../metadata/front.ts";
import type { Evidence } from "../metadata/models.ts";
import { type Candidate, textOf } from "../metadata/witnesses/candidate.ts";
import { type Field, MAIN_FIELDS } from "../values/model.ts";
import type { Labelled } from "./document.ts";
import { judge } from "./judge.ts";
import { type Question, yesOrNo } from "./question.ts";

/** Verdicts cover about half of the documents that lack a label, and labels all the others. */
const weightIn = (document: Labelled, field: Field): number => (document.values[field] ? 1 : 2);

/** Which of a field's candidates are right. */
export function choiceQuestions(document: Labelled, field: Field, candidates: Candidate[]): Question<Evidence>[] {
  const front = frontOf(document.layout);
  const nominees = nominate(candidates, front);
  const nominated = nominees.map(({ candidate }) => candidate);
  const verdicts = verdictsOn(document, field, nominated);
  const known = zip(nominees, verdicts).flatMap(([{ evidence }, isRight]) =>
    isRight === undefined ? [] : { evidence, isRight },
  );
  if (known.length === 0) return [];
  if (!hasOneAnswer(field)) return known.map(({ evidence, isRight }) => yesOrNo(evidence, isRight));

  const rows = known.map(({ evidence }) => evidence);
  return [{ rows, right: known.map(({ isRight }) => isRight), weight: weightIn(document, field) }];
}

/** A label of a bare year makes every date in that year right, but the day on which a paper came in is not its date. */
function verdictsOn(document: Labelled, field: Field, candidates: Candidate[]): (boolean | undefined)[] {
  const isOtherDay = (one: Candidate): boolean =>
    textOf(one) !== document.values.date?.[0] &&
    one.doubts.some(({ code }) => ["dates-a-step", "dates-something-else", "may-be-a-number"].includes(code));
  const hasLabelledDate = field === "date" && candidates.some((one) => textOf(one) === document.values.date?.[0]);
  return candidates.map((one) => (hasLabelledDate && isOtherDay(one) ? false : judge(one, document)));
}

/** Of rivals, only the likeliest are ever shown with a chance. */
const CALIBRATED_RIVALS = 2;

export function calibrationQuestions(document: Labelled, field: Field, ranked: Ranked[]): Question<Evidence>[] {
  return ranked.slice(0, hasOneAnswer(field) ? CALIBRATED_RIVALS : undefined).flatMap((one) => {
    const verdict = judge(one.candidate, document);
    return verdict === undefined ? [] : yesOrNo(calibrationEvidence(one), verdict, weightIn(document, field));
  });
}

/** Whether the main fields are all right. One that the labels say nothing of counts as right, and as certain. */
export function recordQuestion(document: Labelled, ranked: Map<Field, Ranked[]>): Question<Evidence> {
  const front = frontOf(document.layout);
  const choices = new Map(MAIN_FIELDS.map((field) => [field, choose(field, ranked.get(field) ?? [], front)] as const));
  const chances: MainChances = mainChances(choices);
  const verdicts = Array.from(choices, ([field, { values }]) => {
    const wanted = document.values[field] ?? document.verdicts[field]?.right;
    const hasRight = document.values[field]?.length || ranked.get(field)?.some((one) => judge(one.candidate, document));
    const [best] = ranked.get(field) ?? [];
    const verdict = best && values.length > 0 ? judge(best.candidate, document) : wanted && !hasRight;
    if (verdict === undefined) chances[field] = 1;
    return verdict ?? true;
  });
  const isDated = Boolean(choices.get("date")?.values.length) || !(document.values.date ?? document.verdicts.date);
  return yesOrNo(recordEvidence(chances, front, isDated), verdicts.every(Boolean));
}
