import type { Page } from "../layout/model.ts";
import { kindOf } from "../layout/page-kind.ts";
import { sumOf } from "../lists.ts";
import { applyRule } from "../templates/apply-rule.ts";
import type { Found } from "../templates/evaluate.ts";
import { type Order, ORDERS, type Rule } from "../templates/model.ts";
import { pagesFor } from "../templates/pages.ts";
import { textsOf } from "../templates/texts.ts";
import { houseForm } from "../values/house-form.ts";
import { fold } from "../values/text.ts";
import { beginningsOf } from "./beginnings.ts";
import { type Example, isReproduced } from "./example.ts";
import { extentsOf } from "./extents.ts";
import { Sighting } from "./sighting.ts";
import { stepsOf } from "./steps.ts";

/** An example, with what the rules learned so far find in it. */
export interface Lesson extends Example {
  found: Found;
}

export interface Search {
  rule?: Rule;
  /** The lessons in which the field's values are printed on some page that was read. */
  sighted: Lesson[];
}

interface Trial {
  rule: Rule;
  /** One for each lesson reproduced, and a little more where it is so to the letter. */
  merit: number;
}

const TO_THE_LETTER = 0.1;
/** Merits are sums of fractions, which fall just short of their whole. */
const ROUNDING = 1e-9;
const PAGE_CHOICES = ["title", "title+1", "title+2", "title+3", "title+4", "any"];

/** The simplest rule that reproduces a field in the most lessons. `earlier` are the fields that it may refer to. */
export function searchRule(field: string, lessons: Lesson[], earlier: string[]): Search {
  const sighted = new Set<Lesson>();
  let best: Trial | undefined;
  for (const choice of PAGE_CHOICES) {
    for (const order of ORDERS) {
      const pairs = lessons.flatMap((lesson) => {
        const sighting = sightingOn(pagesFor(choice, lesson.layout), field, lesson, order);
        return sighting ? { lesson, sighting } : [];
      });
      for (const { lesson } of pairs) sighted.add(lesson);
      if (pairs.length <= Math.floor(best?.merit ?? 0)) continue;
      const setting = {
        name: field,
        ...(choice !== "title" && { page: choice }),
        ...(order !== "reading" && { order }),
      };
      const trial = bestTrial(setting, pairs, choice === "title" ? earlier : []);
      if (trial && Math.floor(trial.merit) > Math.floor(best?.merit ?? 0)) best = trial;
      if (best && best.merit >= lessons.length) return { rule: best.rule, sighted: lessons };
    }
  }
  return { rule: best?.rule, sighted: [...sighted] };
}

function sightingOn(pages: Page[], field: string, { values, found }: Lesson, order: Order): Sighting | undefined {
  // Forms have templates of their own.
  for (const page of pages.length > 1 ? pages.filter((one) => kindOf(one) !== "form") : pages) {
    const sighting = new Sighting(field, values[field] ?? [], page, order, found);
    if (sighting.places.length > 0) return sighting;
  }
  return undefined;
}

function bestTrial(
  setting: Rule,
  pairs: { lesson: Lesson; sighting: Sighting }[],
  earlier: string[],
): Trial | undefined {
  const field = setting.name;
  const sightings = pairs.map(({ sighting }) => sighting);
  const perfect = pairs.length + TO_THE_LETTER - ROUNDING;
  let best: Trial | undefined;
  for (const beginning of beginningsOf(field, sightings, earlier)) {
    const begin = { condition: beginning.condition, inclusive: "current" as const };
    for (const extent of extentsOf(field, beginning, sightings, earlier)) {
      for (const steps of stepsOf(field, beginning, sightings)) {
        const rule = { ...setting, begin, ...extent, ...(steps.length > 0 && { steps }) };
        const merit = sumOf(pairs, ({ lesson }) => meritIn(lesson, rule, pairs.length));
        if (merit > (best?.merit ?? 0)) best = { rule, merit };
        if (merit >= perfect) return best;
      }
      // Other extents cannot mend a slip of the page or of the person.
      if (best && best.merit >= pairs.length && field !== "title" && field !== "abstract") return best;
    }
  }
  return best;
}

/** What a rule reads in a lesson, in house form. */
export function readBy(rule: Rule, { layout, found }: Lesson): string[] {
  for (const page of pagesFor(rule.page ?? "title", layout)) {
    const pieces = applyRule(rule, { page, found, labels: [] }).runs.flat();
    if (pieces.length > 0) return textsOf(pieces.map(({ text }) => ({ field: rule.name, text })))[rule.name] ?? [];
  }
  return [];
}

function meritIn(lesson: Lesson, rule: Rule, lessonCount: number): number {
  const [read, given] = [readBy(rule, lesson), lesson.values[rule.name] ?? []];
  if (!isReproduced(rule.name, read, given)) return 0;
  const isExact = fold(read[0] ?? "") === fold(houseForm(rule.name, given[0] ?? "") ?? "");
  return 1 + (isExact ? TO_THE_LETTER / lessonCount : 0);
}
