import { compilePattern, PatternError } from "../../syntax/pattern.ts";
import { didYouMean } from "../../syntax/problem.ts";
import { allOf, anyOf, type Argument, type Condition, not } from "../model.ts";
import { type Parameter, type LineTest, VOCABULARY } from "./vocabulary.ts";
import { Fault } from "./xml.ts";

interface ConditionToken {
  kind: "word" | "number" | "text" | "sign" | "end";
  value: string;
  /** Within the condition. */
  at: number;
}

/** Deeper than anyone writes, and shallow enough for the stack. */
const MAX_DEPTH = 30;

const NUMBER = String.raw`(?<number>\d*\.\d+|\d+)`;
const WORD = String.raw`(?<word>[\p{L}_][\p{L}\d_-]*)`;
const STRAIGHT_QUOTED = `"(?<straight>(?:[^"]|"")*)"`;
const OTHERWISE_QUOTED = `'[^']*'|[“”„][^“”"]*[“”"]|[‘’][^‘’]*[‘’]`;
const SIGN = String.raw`(?<sign>\S)`;
// A quote inside text is doubled. Backslashes stay as they are, for the sake of patterns.
const TOKEN = new RegExp([NUMBER, WORD, STRAIGHT_QUOTED, OTHERWISE_QUOTED, SIGN].join("|"), "gu");

const EXPECTED: Record<Parameter, string> = {
  number: "a number",
  fraction: "a number from 0 to 1",
  text: "text in quotes",
  pattern: "a pattern in quotes",
  condition: "a condition",
};

function tokenise(text: string): ConditionToken[] {
  return [...text.matchAll(TOKEN)].map((match): ConditionToken => {
    const { number, word, straight, sign } = match.groups ?? {};
    const at = match.index;
    if (number !== undefined) return { kind: "number", value: number, at };
    if (word !== undefined) return { kind: "word", value: word, at };
    if (sign !== undefined) return { kind: "sign", value: sign, at };
    return { kind: "text", value: straight?.replaceAll('""', '"') ?? match[0].slice(1, -1), at };
  });
}

/** Throws a `Fault` at the place in the source, which `offsetOf` gives for each character of the pattern. */
export function checkPattern(pattern: string, offsetOf: (index: number) => number): void {
  try {
    compilePattern(pattern);
  } catch (error) {
    throw error instanceof PatternError ? new Fault(error.message, offsetOf(error.offset)) : error;
  }
}

class ConditionParser {
  private readonly tokens: ConditionToken[];
  private readonly end: ConditionToken;
  private readonly offsetOf: (index: number) => number;
  private position = 0;
  private depth = 0;

  constructor(text: string, offsetOf: (index: number) => number) {
    this.tokens = tokenise(text);
    this.end = { kind: "end", value: "", at: text.length };
    this.offsetOf = offsetOf;
  }

  whole(): Condition {
    const condition = this.condition();
    if (this.next.kind !== "end") throw this.unexpected('"and", "or" or the end of the condition');
    return condition;
  }

  /** condition: conjunction ("or" conjunction)* */
  private condition(): Condition {
    const operands = [this.conjunction()];
    while (this.accept("or")) operands.push(this.conjunction());
    return anyOf(...operands);
  }

  /** conjunction: term ("and" term)* */
  private conjunction(): Condition {
    const operands = [this.term()];
    while (this.accept("and")) operands.push(this.term());
    return allOf(...operands);
  }

  /** term: ("!" | "not") term | "(" condition ")" | call */
  private term(): Condition {
    this.depth++;
    if (this.depth > MAX_DEPTH) throw new Fault("The condition is nested too deeply.", this.offsetOf(this.next.at));
    let term: Condition;
    if (this.accept("!") || this.accept("not")) term = not(this.term());
    else if (this.accept("(")) {
      term = this.condition();
      if (!this.accept(")")) throw this.unexpected('")"');
    } else term = this.call();
    this.depth--;
    return term;
  }

  /** call: name ("(" argument ("," argument)* ")")? */
  private call(): Condition {
    const { kind, value: name, at } = this.next;
    if (kind !== "word") throw this.unexpected(kind === "text" ? 'a test, such as contains("...")' : "a condition");
    this.position++;
    const offset = this.offsetOf(at);
    const test = VOCABULARY.get(name);
    if (test) return { kind: "test", name, args: this.argumentsOf(name, test, offset), offset };
    if (this.accept("(")) throw new Fault(`There is no test "${name}".${didYouMean(name, VOCABULARY.keys())}`, offset);
    return { kind: "reference", name, offset };
  }

  private argumentsOf(name: string, { parameters, defaults = [] }: LineTest, offset: number): Argument[] {
    const takes = `${name} takes ${parameters.map((one) => EXPECTED[one]).join(", then ") || "no arguments"}.`;
    const args: Argument[] = [];
    if (this.accept("(") && !this.accept(")")) {
      do {
        const parameter = parameters[args.length];
        if (!parameter) throw new Fault(takes, this.offsetOf(this.next.at));
        args.push(this.argument(parameter));
      } while (this.accept(","));
      if (!this.accept(")")) throw this.unexpected('"," or ")"');
    }
    if (args.length < parameters.length - defaults.length) throw new Fault(takes, offset);
    // Numbers come as the lower bounds and then the upper ones.
    const half = parameters.length / 2;
    if (args.some((low, at) => typeof low === "number" && low > Number(args[at + half] ?? Infinity))) {
      throw new Fault(`The range of ${name} is empty: put the lower bound first.`, offset);
    }
    return args;
  }

  private argument(parameter: Parameter): Argument {
    if (parameter === "condition") return this.condition();
    const { kind, value, at } = this.next;
    const numeric = parameter === "number" || parameter === "fraction";
    const fits = numeric ? kind === "number" && (parameter === "number" || Number(value) <= 1) : kind === "text";
    if (!fits || value === "") throw this.unexpected(EXPECTED[parameter]);
    if (parameter === "pattern") checkPattern(value, (index) => this.offsetOf(at + 1 + index));
    this.position++;
    return numeric ? Number(value) : value;
  }

  private get next(): ConditionToken {
    return this.tokens[this.position] ?? this.end;
  }

  private accept(value: string): boolean {
    const found = this.next.kind !== "text" && this.next.value === value;
    if (found) this.position++;
    return found;
  }

  private unexpected(expected: string): Fault {
    const { kind, value, at } = this.next;
    const unclosed = kind === "sign" && /["'“”‘’]/.test(value);
    const message = `Expected ${expected}, but found ${kind === "end" ? "nothing" : `"${value}"`}.`;
    return new Fault(unclosed ? "This quote is never closed." : message, this.offsetOf(at));
  }
}

/** Throws a `Fault` at the first mistake. `offsetOf` gives the place in the source of each character of `text`. */
export function parseCondition(text: string, offsetOf: (index: number) => number = (index) => index): Condition {
  return new ConditionParser(text, offsetOf).whole();
}
