import { type Candidate, chanceOf, type PlacedReading } from "../general/candidate.ts";
import { round } from "../numbers.ts";
import { type Context, houseForm } from "../values/house-form.ts";
import { type Field, SINGLE_FIELDS, type Value } from "../values/model.ts";
import { fold } from "../values/text.ts";
import { agreement, SAME_VALUE, type Supported, textOf, withSupport } from "./agreement.ts";
import { bestCopy, misreadingChance } from "./copies.ts";

export interface Choice {
  values: Value[];
  alternatives: Value[];
  /** The chance that the field is right as it stands, be it empty. */
  confidence: number;
}

/** Below this score, an empty field is the better guess. */
const LEAST_SCORE: Partial<Record<Field, number>> = { title: -3, creator: -1.5, publisher: -1.5, identifier: 0.3 };
const USUAL_LEAST_SCORE = -0.3;
const MOST_ALTERNATIVES = 6;
/** From this confidence on, a value's small doubts are not worth a person's time. */
export const CERTAIN = 0.97;

const isFromClass = ({ proposer }: Candidate): boolean => proposer === "class";

/** The best of a field's candidates, and the runners-up. */
export function choose(field: Field, candidates: Candidate[], context: Context): Choice {
  const ranked = inOrderOfTrust(withSupport(candidates).filter((one) => !isTorn(one)));
  const distinct = ranked.filter(
    (one, at) => !ranked.slice(0, at).some((earlier) => agreement(earlier, one) > SAME_VALUE),
  );
  const [best] = distinct;
  if (!best) return { values: [], alternatives: [], confidence: 1 };

  const hasOneAnswer = SINGLE_FIELDS.has(field) || field === "creator" || field === "subject";
  const taught = field !== "identifier" && isFromClass(best);
  const others = hasOneAnswer || taught ? [] : distinct.slice(1).filter(({ score }) => score > 0.5);
  const isGuess = best.proposer === "running head" || (best.proposer === "properties" && field === "date");
  const chosen = best.score < (LEAST_SCORE[field] ?? USUAL_LEAST_SCORE) || isGuess ? [] : [best, ...others];
  const rival = hasOneAnswer ? distinct.find((other) => other !== best) : undefined;

  const values = uniqueIn(chosen.flatMap((one) => valuesOf(one, one === best ? rival : undefined, context)));
  const runnersUp = ranked
    .filter((one) => !chosen.includes(one))
    .flatMap((one) => valuesOf({ ...one, witnesses: [] }, best, context));
  return {
    values,
    alternatives: uniqueIn([...values, ...runnersUp]).slice(values.length, values.length + MOST_ALTERNATIVES),
    confidence: values[0]?.confidence ?? 1 - chanceOf(best.score - 2),
  };
}

/** A bare year agrees with both March and April, and must not hide that they are rivals. */
function isTorn({ field, overrules, readings, witnesses }: Supported): boolean {
  if (field !== "date" || overrules) return false;
  const exacter = witnesses.filter((one) => one.score > 0 && textOf(one).length > textOf({ readings }).length);
  return exacter.some((one) => exacter.some((other) => agreement(one, other) === 0));
}

function inOrderOfTrust(ranked: Supported[]): Supported[] {
  const rank = (one: Supported): number => {
    if (one.overrules) return 0;
    // It numbers the journal, not the work.
    return one.readings[0]?.text.startsWith("ISSN") ? 2 : 1;
  };
  return ranked.toSorted((a, b) => rank(a) - rank(b));
}

function valuesOf(candidate: Supported, rival: Supported | undefined, context: Context): Value[] {
  const { field, score } = candidate;
  const copy = bestCopy(candidate);
  const misread = misreadingChance(copy, candidate);
  // A rival from the same page shares clues with the winner, which were counted for both. A form speaks for itself.
  const handicap = candidate.overrules ? 3.5 : rival?.proposer === "form" ? 0 : 1.5;
  const contest = rival ? Math.exp(rival.score - handicap - score) : 0;
  const confidence = round((1 - misread) / (1 + Math.exp(-score) + contest), 3);
  const doubts = [
    ...candidate.doubts,
    ...(rival && contest > 0.03 ? [`It could also be "${brief(rival.readings)}".`] : []),
    ...(misread > 0.03 ? ["It was read by OCR, and a letter may be wrong."] : []),
  ];
  if (doubts.length === 0) doubts.push("Little on the page confirms it.");
  return copy.readings.map(({ text, printed, origin }) => ({
    text:
      field === "title" || field === "publisher" || field === "affiliation" ? inHouseForm(copy, text, context) : text,
    printed,
    origin,
    confidence,
    doubts: confidence >= CERTAIN ? [] : doubts,
  }));
}

/** A template's readings have it already. */
function inHouseForm({ field, proposer }: Candidate, text: string, context: Context): string {
  return proposer === "page" ? (houseForm(field, text, context) ?? text) : text;
}

function brief(readings: PlacedReading[]): string {
  const text = readings.map((reading) => reading.text).join("; ");
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

function uniqueIn(values: Value[]): Value[] {
  const keys = values.map(({ text }) => fold(text));
  return values.filter((_, at) => keys.indexOf(keys[at]!) === at);
}
