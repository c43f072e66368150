import type { Line } from "../../layout/model.ts";
import { type Predicate, VOCABULARY } from "../language/vocabulary.ts";
import type { Condition } from "../model.ts";
import type { Sequence } from "./sequence.ts";

/** The lines that each field or anchor has found so far, by name. */
export type FoundLines = ReadonlyMap<string, ReadonlySet<Line>>;

/** Lines are tested only when asked for, so a rule that ends early never looks at the rest of the page. */
export function predicateOf(condition: Condition, sequence: Sequence, found: FoundLines): Predicate {
  const of = (part: Condition): Predicate => predicateOf(part, sequence, found);
  switch (condition.kind) {
    case "reference": {
      const lines = found.get(condition.name);
      return (at) => lines?.has(sequence.entries[at]?.line as Line) ?? false;
    }
    case "not": {
      const operand = of(condition.operand);
      return (at) => !operand(at);
    }
    case "and":
    case "or": {
      const operands = condition.operands.map(of);
      const quantifier = condition.kind === "and" ? "every" : "some";
      return (at) => operands[quantifier]((operand) => operand(at));
    }
    case "test": {
      const test = VOCABULARY.get(condition.name);
      if (!test) throw new Error(`The test ${condition.name} escaped validation.`);
      const missing = test.parameters.length - condition.args.length;
      const args = condition.args.map((argument) => (typeof argument === "object" ? of(argument) : argument));
      const defaults = missing > 0 ? (test.defaults?.slice(-missing) ?? []) : [];
      return test.on(sequence, ...([...args, ...defaults] as never[]));
    }
  }
}
