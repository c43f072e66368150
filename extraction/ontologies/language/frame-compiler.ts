import { messageOf } from "../../input-error.ts";
import { PatternError } from "../../syntax/pattern.ts";
import { didYouMean, type Problem, problemAt } from "../../syntax/problem.ts";
import { type Constant, type Finder, PAGE_RECOGNISERS, type RecordRecogniser } from "../model.ts";
import { shippedLexicon, shippedLexiconNames } from "../shipped.ts";
import { Lexicon } from "./lexicon.ts";
import type { ConstantSyntax, FrameSyntax, Syntax } from "./parser.ts";
import { Pattern } from "./patterns.ts";
import { Selector } from "./selector.ts";
import type { Lexeme } from "./tokens.ts";

const DEFAULT_WEIGHT = 0.8;
/** A label is matched whole. The conditions are tried on the text just before and just after a value. */
export const WHOLE = "^$&$";
const SIDES = { follows: "$&[ \\t]*(?![^])", precedes: "(?<![^])[ \\t]*$&" };

/** Turns the parts of data frames into what runs, and gathers every fault on the way. */
export class FrameCompiler {
  readonly problems: Problem[] = [];
  readonly #name: string;
  readonly #source: string;
  readonly #lexicons: Map<string, Lexicon>;
  readonly #fields: string[];

  constructor({ name, source }: { name: string; source: string }, syntax: Syntax, fields: string[]) {
    this.#name = name;
    this.#source = source;
    this.#fields = fields;
    this.#lexicons = new Map([...syntax.lexicons].map(([key, entries]) => [key, new Lexicon(entries)]));
  }

  report(offset: number, message: string): void {
    this.problems.push(problemAt(this.#source, offset, message));
  }

  #line(offset: number): number {
    return problemAt(this.#source, offset, "").line;
  }

  field({ text, offset }: Pick<Lexeme, "text" | "offset">): string {
    if (!this.#fields.includes(text))
      this.report(offset, `There is no field ${text}.${didYouMean(text, this.#fields)}`);
    return text;
  }

  pattern(token: Lexeme, { ignoreCase = true, wrap = "$&" } = {}): Pattern {
    const name = `pattern "${token.text}" on line ${this.#line(token.offset)} of ${this.#name}`;
    try {
      return new Pattern(token.text, { name, ignoreCase, wrap });
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      this.report(token.offset + 1 + error.offset, error.message);
      return new Pattern("(?!)", { name, ignoreCase });
    }
  }

  selector({ text, offset }: Lexeme): Selector {
    const name = `selector "${text}" on line ${this.#line(offset)} of ${this.#name}`;
    try {
      if (text.trim()) return new Selector(text, name);
      this.report(offset, "A selector cannot be empty.");
    } catch (error) {
      this.report(offset, `This is not a CSS selector. ${messageOf(error)}`);
    }
    return new Selector(":not(*)", name);
  }

  lexicon({ text, offset }: Lexeme): Lexicon {
    const lexicon = this.#lexicons.get(text) ?? shippedLexicon(text);
    if (lexicon) return lexicon;
    const known = [...this.#lexicons.keys(), ...shippedLexiconNames()];
    this.report(offset, `There is no word list "${text}".${didYouMean(text, known)}`);
    return new Lexicon([]);
  }

  #finder({ finders, context, offset }: ConstantSyntax, ignoreCase: boolean): Finder {
    const [first, second] = finders;
    if (!first || second) {
      this.report(
        second?.token.offset ?? offset,
        'A constant takes one of "extract", "lexicon", "recogniser" and "link".',
      );
      return { kind: "lexicon", lexicon: new Lexicon([]) };
    }
    const { kind, token } = first;
    if (context && kind !== "extract") {
      this.report(context.offset, 'A context goes with "extract". Use "follows" or "precedes" here.');
    }
    if (kind === "lexicon") return { kind, lexicon: this.lexicon(token) };
    if (kind === "recogniser") {
      const name = PAGE_RECOGNISERS.find((candidate) => candidate === token.text);
      return name ? { kind, name } : { kind: "record", name: token.text as RecordRecogniser };
    }
    const pattern = this.pattern(token, { ignoreCase });
    return kind === "link"
      ? { kind, pattern }
      : { kind, pattern, context: context && this.pattern(context, { ignoreCase }) };
  }

  #rule({ finders: [first], offset }: ConstantSyntax): string {
    if (first?.kind === "lexicon") return `the word list "${first.token.text}"`;
    if (first?.kind === "recogniser") return `the ${first.token.text} recogniser`;
    return `the pattern on line ${this.#line(first?.token.offset ?? offset)}`;
  }

  constant(syntax: ConstantSyntax, frame: FrameSyntax): Constant {
    const letterCase = syntax.case ?? frame.case ?? "insensitive";
    const ignoreCase = letterCase !== "sensitive";
    return {
      finder: this.#finder(syntax, ignoreCase),
      weight: syntax.weight ?? DEFAULT_WEIGHT,
      case: letterCase,
      conditions: syntax.conditions.map(({ side, wanted, token }) => {
        return { side, wanted, pattern: this.pattern(token, { ignoreCase, wrap: SIDES[side] }) };
      }),
      followsField: syntax.followsField && this.field(syntax.followsField),
      wholePhrase: syntax.wholePhrase ?? false,
      nearKeyword: syntax.nearKeyword ?? false,
      except: syntax.except.map((token) => this.pattern(token)),
      substitutions: syntax.substitutions.map(({ pattern, text }) => ({ pattern: this.pattern(pattern), text })),
      multiply: syntax.multiply ?? 1,
      rule: this.#rule(syntax),
    };
  }
}
