import { type Span, spanOf } from "../../spans.ts";
import { runPattern } from "../../syntax/pattern-limit.ts";
import { compilePattern } from "../../syntax/pattern.ts";

const NEEDS_UNICODE = /\\[pP]\{|\\u\{|[\u{10000}-\u{10ffff}]/u;

/** A pattern that an admin wrote. It runs under its name, so that a runaway can be reported. */
export class Pattern {
  readonly source: string;
  readonly #name: string;
  readonly #global: RegExp;
  readonly #sticky: RegExp;

  /** `wrap` puts the compiled pattern in a setting, such as anchors, in which `$&` stands for it. */
  constructor(source: string, options: { name: string; ignoreCase: boolean; wrap?: string }) {
    const compiled = compilePattern(source, options.ignoreCase ? "im" : "m");
    // Together, the flags i and u make matching several times slower.
    const flags = NEEDS_UNICODE.test(compiled.source) ? compiled.flags : compiled.flags.replace("u", "");
    const wrapped = (options.wrap ?? "$&").replace("$&", () => `(?:${compiled.source})`);
    this.source = source;
    this.#name = options.name;
    this.#global = new RegExp(wrapped, `${flags}g`);
    this.#sticky = new RegExp(wrapped, `${flags}y`);
  }

  #run(regex: RegExp, text: string, from: number): Span | undefined {
    regex.lastIndex = from;
    const found = runPattern(this.#name, () => regex.exec(text));
    return found ? spanOf(found) : undefined;
  }

  first(text: string): Span | undefined {
    return this.#run(this.#global, text, 0);
  }

  test(text: string): boolean {
    return this.first(text) !== undefined;
  }

  /** The match that begins just here. */
  at(text: string, start: number): Span | undefined {
    return this.#run(this.#sticky, text, start);
  }

  /** Every match that is not empty. */
  all(text: string): Span[] {
    const spans: Span[] = [];
    for (let span = this.first(text); span;) {
      if (span.end > span.start) spans.push(span);
      // Stepping into the middle of a surrogate pair would find the same empty match for ever.
      const step = (text.codePointAt(span.start) ?? 0) > 0xffff ? 2 : 1;
      span = this.#run(this.#global, text, span.end > span.start ? span.end : span.end + step);
    }
    return spans;
  }

  replace(text: string, replacement: string): string {
    return runPattern(this.#name, () => text.replace(this.#global, replacement));
  }
}
