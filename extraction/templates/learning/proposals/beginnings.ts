import { sumBy, zip } from "es-toolkit";
import { meanOf, shareOf } from "../../../lists.ts";
import { allOf } from "../../model.ts";
import type { LineRange } from "../examples/locate.ts";
import type { LocatedField } from "../examples/located-field.ts";
import type { Knowledge } from "../knowledge.ts";
import { distinct, type Spot, type Trait, traitsOf } from "./traits.ts";

/** A condition whose first line is where the value begins, in as many examples as can be. */
export interface Beginning extends Trait {
  /** For each located field, the place that it finds, if it finds one. */
  places: (LineRange | undefined)[];
  /** How many it finds. */
  hits: number;
}

/** A trait, and for each example whether each of its lines has it. */
interface JudgedTrait {
  trait: Trait;
  truths: boolean[][];
}

/** The lines of an example that have all the traits so far. */
interface Meeting {
  located: LocatedField;
  lines: number[];
}

const countOf = (meeting: Meeting[]): number => sumBy(meeting, ({ lines }) => lines.length);

const MOST_TRAITS = 3;
const KEPT = 6;
/** A condition that other lines meet too is right only thanks to their order, which may not last. */
const COST_OF_STRAYS = 0.9;

/** Tries every conjunction of a few traits. Best first. */
export function beginningsOf(field: string, locatedFields: LocatedField[], knowledge: Knowledge): Beginning[] {
  // A date may be printed several times, and the examples' first and last copies suggest different traits.
  const spotsAt = (copy: number): Spot[] =>
    locatedFields.map((located) => ({ located, at: located.places.at(copy)!.begin }));
  const holdsInMost = ({ condition }: Trait): boolean =>
    shareOf(locatedFields, (one) => one.places.some(({ begin }) => one.truthOf(condition)[begin])) > 0.5;
  const traits = distinct([0, -1].flatMap((copy) => traitsOf(field, spotsAt(copy), knowledge))).filter(holdsInMost);

  const found: Beginning[] = [];
  const extend = (chosen: Trait[], left: JudgedTrait[], meeting: Meeting[]): void => {
    for (const [next, { trait, truths }] of left.entries()) {
      const narrowed = zip(meeting, truths).map(([{ located, lines }, truth]) => ({
        located,
        lines: lines.filter((at) => truth[at]),
      }));
      if (chosen.length > 0 && countOf(narrowed) === countOf(meeting)) continue;
      const all = [...chosen, trait];
      const judged = judge(all, narrowed);
      if (judged.hits > 0) found.push(judged);
      if (all.length < MOST_TRAITS) extend(all, left.slice(next + 1), narrowed);
    }
  };
  extend(
    [],
    traits.map((trait) => ({ trait, truths: locatedFields.map((one) => one.truthOf(trait.condition)) })),
    locatedFields.map((located) => ({ located, lines: [...located.lines.keys()] })),
  );
  return found.sort((a, b) => b.hits - a.hits || a.cost - b.cost).slice(0, KEPT);
}

function judge(traits: Trait[], meeting: Meeting[]): Beginning {
  const places = meeting.map(({ located, lines }) => located.places.find(({ begin }) => begin === lines[0]));
  const strays = meeting.map(({ lines }, example) => lines.filter((at) => at > (places[example]?.end ?? -1)).length);
  return {
    condition: allOf(...traits.map(({ condition }) => condition)),
    cost: sumBy(traits, ({ cost }) => cost) + COST_OF_STRAYS * Math.log1p(meanOf(strays, Number)),
    places,
    hits: places.filter(Boolean).length,
  };
}
