import { isSameRow } from "../../layout/geometry.ts";
import type { Line, Page } from "../../layout/model.ts";
import { kindOf } from "../../layout/page-kind.ts";
import { linesOf, titlePageOf } from "../../layout/text.ts";
import { nameScore } from "../../metadata/roles.ts";
import { memoised, remembered } from "../../remembered.ts";
import { houseForm } from "../../values/house-form.ts";
import { NAME_FIELDS } from "../../values/model.ts";
import { fold } from "../../values/text.ts";
import { type Order, ORDERS, type Rule } from "../model.ts";
import { pagesFor } from "../running/pages.ts";
import { sequenceOf } from "../running/sequence.ts";
import { isReproduced } from "./examples/example.ts";
import { placesOf } from "./examples/locate.ts";
import { LocatedField } from "./examples/located-field.ts";
import { type LabelledMember, readBy } from "./examples/member.ts";
import type { Knowledge } from "./knowledge.ts";
import { type Proposal, proposeByLines, proposeByRows, proposeSameText } from "./proposals/proposals.ts";

/** A rule that was tried on the examples. */
export interface ScoredRule {
  rule: Rule;
  /** One for each example that it reproduces, less for each in which it reads something else. */
  merit: number;
  cost: number;
}

/** To read nothing leaves the field to the reader, so it is better than to misread. */
const MISREADING = 0.5;
/** A rule that is right only but for some letters may be taking a label or a mark with it. */
const COST_OF_SLIP = 1;
/** For each later place in a proposal's lists. */
const COST_OF_PLACE = { extent: 0.02, part: 0.1 };
/** So many of one proposal's rules are kept, for the class's other members to choose among. */
const KEPT_OF_EACH = 4;
const PAGE_CHOICES = ["title", "title+1", "title+2", "title+3", "title+4", "any"];

/** The rules that reproduce a field in the most lessons, the cheapest first. */
export function searchRules(field: string, lessons: LabelledMember[], knowledge: Knowledge): ScoredRule[] {
  let trials: ScoredRule[] = [];
  const bestMerit = (): number => trials[0]?.merit ?? 0;
  const orders = ordersFor(field, lessons);
  for (const choice of PAGE_CHOICES) {
    const onPage = choice === "title" ? knowledge : { ...knowledge, earlier: [], likelyPlaces: [] };
    const meritOnEarlierPages = bestMerit();
    for (const order of orders) {
      const locatedFields = lessons.flatMap(
        (lesson) => locateOn(pagesFor(choice, lesson.layout), field, lesson, order) ?? [],
      );
      if (locatedFields.length <= bestMerit()) continue;
      const proposals = [
        ...(order === orders[0]
          ? [...proposeSameText(field, locatedFields, lessons), ...proposeByRows(field, locatedFields)]
          : []),
        ...proposeByLines(field, order, locatedFields, onPage),
      ];
      for (const proposal of proposals) {
        const setting = { name: field, ...(choice !== "title" && { page: choice }) };
        const found = trialsOf(setting, proposal, lessons, Math.max(bestMerit(), meritOnEarlierPages + MISREADING));
        if (found[0] && found[0].merit > bestMerit()) trials = [];
        trials.push(...found);
      }
    }
    if (bestMerit() === lessons.length) break;
  }
  return trials.sort((a, b) => a.cost - b.cost);
}

/** Another document may set its authors side by side, where no example does. But names beside the title are not theirs. */
function ordersFor(field: string, lessons: LabelledMember[]): readonly Order[] {
  if (!NAME_FIELDS.has(field)) return ORDERS;
  const hasSideColumn = lessons.some(({ layout, found }) => {
    const title = [...(found.get("title") ?? [])];
    const isBeside = (line: Line): boolean =>
      !title.includes(line) && title.some(({ box }) => isSameRow(box, line.box));
    return linesOf(titlePageOf(layout)).some((line) => isBeside(line) && nameScore(line) > 0.5);
  });
  return hasSideColumn ? ["column", "reading", "rows"] : ["rows", "reading", "column"];
}

/** Whether a lesson's values are printed on some page that was read. */
export const isLocated = (field: string, lesson: LabelledMember): boolean =>
  ORDERS.some((order) => locateOn(pagesFor("any", lesson.layout), field, lesson, order));

function locateOn(
  pages: Page[],
  field: string,
  { values, found }: LabelledMember,
  order: Order,
): LocatedField | undefined {
  // Forms have templates of their own.
  for (const page of pages.length > 1 ? pages.filter((one) => kindOf(one) !== "form") : pages) {
    const sequence = sequenceOf(page, order);
    const given = values[field] ?? [];
    const lines = sequence.entries.map(({ line }) => line);
    const places = placesOf(field, given, lines, order === "column");
    if (places.length > 0) return new LocatedField(given, sequence, places, found);
  }
  return undefined;
}

/** A proposal's best rules, if they reach the `least` merit. */
function trialsOf(
  setting: Rule,
  { start, cost, extents, parts }: Proposal,
  lessons: LabelledMember[],
  least: number,
): ScoredRule[] {
  let best: ScoredRule[] = [];
  for (const [partAt, part] of parts.entries()) {
    for (const [extentAt, extent] of extents.entries()) {
      const trial = tried({ ...setting, ...start, ...extent, ...part }, lessons, best[0]?.merit ?? least);
      if (!trial) continue;
      if (best[0] && trial.merit > best[0].merit) best = [];
      best.push({ ...trial, cost: trial.cost + cost + extentAt * COST_OF_PLACE.extent + partAt * COST_OF_PLACE.part });
      if (trial.merit === lessons.length && trial.cost === 0 && best.length >= KEPT_OF_EACH) return best;
    }
    if (best[0]?.merit === lessons.length && best.some((trial) => trial.cost < cost + COST_OF_SLIP / lessons.length))
      break;
  }
  return best.sort((a, b) => a.cost - b.cost).slice(0, KEPT_OF_EACH);
}

/** Gives up as soon as the `least` merit is out of reach. */
export function tried(rule: Rule, lessons: LabelledMember[], least: number): ScoredRule | undefined {
  let merit = lessons.length;
  let slips = 0;
  for (const lesson of lessons) {
    const { texts } = readBy([rule], lesson);
    const verdict = texts.length > 0 ? verdictsIn(lesson)(rule.name)(texts) : "nothing";
    if (verdict === "nothing") merit -= 1;
    if (verdict === "wrong") merit -= 1 + MISREADING;
    if (verdict === "slip") slips++;
    if (merit < least) return undefined;
  }
  return { rule, merit, cost: (COST_OF_SLIP * slips) / lessons.length };
}

/** Many rules read the same texts, and to compare two abstracts takes long. */
const verdictsIn = remembered(({ values }: LabelledMember) =>
  memoised((field) =>
    remembered((texts: string[]): "right" | "slip" | "wrong" => {
      if (!isReproduced(field, texts, values[field] ?? [])) return "wrong";
      return isToTheLetter(field, texts, values[field] ?? []) ? "right" : "slip";
    }),
  ),
);

function isToTheLetter(field: string, read: string[], given: string[]): boolean {
  return read.length <= given.length && fold(read[0] ?? "") === fold(houseForm(field, given[0] ?? "") ?? "");
}
