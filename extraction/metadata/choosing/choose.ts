import { uniqBy } from "es-toolkit";
import { round } from "../../numbers.ts";
import type { Doubt } from "../../values/doubts/doubts.ts";
import { houseForm } from "../../values/house-form.ts";
import type { Field, Value } from "../../values/model.ts";
import { fold } from "../../values/text.ts";
import type { Front } from "../front.ts";
import { originOf } from "../witnesses/candidate.ts";
import { doubtsAbout } from "./explain.ts";
import { hasOneAnswer, type Ranked } from "./rank.ts";

export interface Choice {
  values: Value[];
  /** The best that was found, where that is not likely enough to be published. */
  offered: Value[];
  alternatives: Value[];
  /** The chance that the field is right as it stands, be it empty. */
  confidence: number;
}

/**
 * The least chance at which a value fills its field. A doubt about a main field sends the whole record to review, so
 * those take the better guess. Nothing does that for a side field, which must therefore be likely right.
 */
const LEAST_CHANCE: Partial<Record<Field, number>> = { title: 0, creator: 0.03, date: 0.35, identifier: 0.4 };
export const LIKELY_RIGHT = 0.85;
const WORTH_OFFERING = 0.1;
const MOST_ALTERNATIVES = 6;
/** From this confidence on, a value's small doubts are not worth a person's time. */
export const CERTAIN = 0.98;

/** What a field holds, of its ranked values. */
export function choose(field: Field, ranked: Ranked[], front: Front): Choice {
  const rivals = hasOneAnswer(field);
  const leading = rivals ? ranked.slice(0, 1) : ranked;
  const stating = ranked.filter(({ stands }) => stands);
  const likely = leading.filter((one) => fills(field, one));
  const main = stating.length > 0 ? (rivals ? leading : stating) : asPrinted(likely);
  const chosen = field === "identifier" && main.length > 0 ? [...main, ...ranked.slice(1).filter(isOtherNumber)] : main;
  const offers = chosen.length > 0 ? [] : asPrinted(leading.filter(({ chance }) => chance >= WORTH_OFFERING));

  const valuesOf = (one: Ranked): Value[] => {
    const rival = rivals ? ranked.find((other) => other !== one && !chosen.slice(1).includes(other)) : undefined;
    const chance = chosen.indexOf(one) > 0 && rivals ? Math.max(one.chance, one.chanceUnrivalled) : one.chance;
    return toValues(one, chance, chance < CERTAIN ? doubtsAbout(one, rival, front) : [], front);
  };
  const values = uniqueIn(chosen.flatMap(valuesOf));
  const runnersUp = ranked
    .filter((one) => !chosen.includes(one))
    .slice(0, MOST_ALTERNATIVES)
    .flatMap(valuesOf);
  const confidence = main.length > 0 ? Math.min(...main.map(({ chance }) => chance)) : 1 - (ranked[0]?.chance ?? 0);
  return {
    values,
    offered: uniqueIn(offers.flatMap(valuesOf)),
    alternatives: uniqueIn([...values, ...runnersUp]).slice(values.length, values.length + MOST_ALTERNATIVES),
    confidence: round(confidence, 3),
  };
}

/** A dispute over a main field sends the record to review with the likelier value in place, not with an empty field. */
function fills(field: Field, { chance, chanceUndisputed = chance }: Ranked): boolean {
  const least = LEAST_CHANCE[field];
  return least === undefined ? chance >= LIKELY_RIGHT : chanceUndisputed >= least;
}

/** Several affiliations or supervisors keep the order of the page. */
function asPrinted(some: Ranked[]): Ranked[] {
  const placed = some.map((one) => {
    const { page, lines, readings } = one.candidate;
    const left = (readings[0].words?.[0] ?? lines[0])?.box.left ?? 0;
    return { one, page: page?.number ?? 0, top: Math.round(lines[0]?.box.top ?? 0), left };
  });
  return placed.sort((a, b) => a.page - b.page || a.top - b.top || a.left - b.left).map(({ one }) => one);
}

/** A work may have several numbers. An ISBN or an ISSN is seldom the main one, and has a check digit or a label. */
function isOtherNumber({ stands, chanceUnrivalled, candidate }: Ranked): boolean {
  const isStandard =
    /^IS[BS]N /.test(candidate.readings[0].text) &&
    candidate.doubts.every(({ code }) => code === "numbers-the-journal");
  return stands === true || isStandard || chanceUnrivalled >= LIKELY_RIGHT;
}

function toValues({ candidate }: Ranked, chance: number, doubts: Doubt[], { context }: Front): Value[] {
  const { field, readings } = candidate;
  // A template's readings are in house form already, and so are names, dates and numbers.
  const isAsPrinted = ["title", "alternative", "publisher", "affiliation"].includes(field) && !("trust" in candidate);
  return readings.map((reading) => ({
    text: (isAsPrinted && houseForm(field, reading.text, context)) || reading.text,
    printed: reading.printed,
    origin: originOf(reading, candidate),
    confidence: round(chance, 3),
    doubts,
  }));
}

const uniqueIn = (values: Value[]): Value[] => uniqBy(values, ({ text }) => fold(text));
