import type { Line, Page } from "../../../layout/model.ts";
import { printCondition } from "../../language/print.ts";
import { BEGIN, type Condition } from "../../model.ts";
import { type FoundLines, predicateOf } from "../../running/evaluate.ts";
import { fromColumnOf, type Sequence } from "../../running/sequence.ts";
import type { LineRange } from "./locate.ts";

/** One field of one example, on the page where it was found. */
export class LocatedField {
  readonly page: Page;
  readonly sequence: Sequence;
  readonly lines: Line[];
  readonly values: string[];
  readonly places: LineRange[];
  /** What the rules learned so far find in this example. */
  readonly found: FoundLines;
  readonly #truths = new Map<string, boolean[]>();

  constructor(values: string[], sequence: Sequence, places: LineRange[], found: FoundLines) {
    this.page = sequence.page;
    this.sequence = sequence;
    this.lines = this.sequence.entries.map(({ line }) => line);
    this.values = values;
    this.places = places;
    this.found = found;
  }

  /** The same page, with a line and those under it first. */
  inColumnOf(begin: number): LocatedField {
    return new LocatedField(this.values, fromColumnOf(begin, this.sequence).sequence, [], this.found);
  }

  /** For each line, whether a condition holds. `begin` is the line on which the run began, if it refers to that. */
  truthOf(condition: Condition, begin?: number): boolean[] {
    const key = `${printCondition(condition)} ${begin}`;
    let truth = this.#truths.get(key);
    if (!truth) {
      const scope =
        begin === undefined ? this.found : new Map(this.found).set(BEGIN, new Set(this.lines.slice(begin, begin + 1)));
      const holds = predicateOf(condition, this.sequence, scope);
      truth = this.lines.map((_, at) => holds(at));
      this.#truths.set(key, truth);
    }
    return truth;
  }
}
