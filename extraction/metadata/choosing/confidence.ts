import { MAIN_FIELDS } from "../../values/model.ts";
import type { Front } from "../front.ts";
import { type Evidence, logOdds } from "../models.ts";

export type MainChances = Record<(typeof MAIN_FIELDS)[number], number>;

/** What the confidence of a whole record is fitted on. Its fields' errors are not independent: a bad page spoils several. */
export function recordEvidence(chances: MainChances, front: Front, isDated: boolean): Evidence {
  const all = MAIN_FIELDS.map((field) => chances[field]);
  const scanned = Number(front.pages[0]?.isScan ?? 0);
  return {
    "for: odds of all, were they independent": logOdds(all.reduce((product, chance) => product * chance)),
    "for: odds of the weakest": logOdds(Math.min(...all)),
    scanned,
    // OCR may have lost it.
    "against: a scan without a date": isDated ? 0 : scanned,
  };
}
