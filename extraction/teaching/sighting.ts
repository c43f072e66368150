import type { Line, Page } from "../layout/model.ts";
import { type Found, predicateOf } from "../templates/evaluate.ts";
import { BEGIN, type Condition, type Order } from "../templates/model.ts";
import { printCondition } from "../templates/print.ts";
import { type Sequence, sequenceOf } from "../templates/sequence.ts";
import { type Place, placesOf } from "./locate.ts";

/** One field of one example, on the page where it was found. */
export class Sighting {
  readonly page: Page;
  readonly sequence: Sequence;
  readonly lines: Line[];
  readonly values: string[];
  readonly places: Place[];
  /** What the rules learned so far find in this example. */
  readonly found: Found;
  readonly #truths = new Map<string, boolean[]>();

  constructor(field: string, values: string[], page: Page, order: Order, found: Found) {
    this.page = page;
    this.sequence = sequenceOf(page, order);
    this.lines = this.sequence.entries.map(({ line }) => line);
    this.values = values;
    this.places = placesOf(field, values, this.lines);
    this.found = found;
  }

  /** For each line, whether a condition holds. `begin` is the line on which the run began, if it refers to that. */
  truthOf(condition: Condition, begin?: number): boolean[] {
    const key = `${printCondition(condition)} ${begin}`;
    let truth = this.#truths.get(key);
    if (!truth) {
      const scope = begin === undefined ? this.found : new Map(this.found).set(BEGIN, new Set([this.lines[begin]!]));
      const holds = predicateOf(condition, this.sequence, scope);
      this.#truths.set(key, (truth = this.lines.map((_, at) => holds(at))));
    }
    return truth;
  }
}
