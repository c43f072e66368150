import { compile } from "css-select";
import type { Element } from "domhandler";
import { runPattern } from "../../syntax/pattern-limit.ts";

/** A CSS selector. Like a pattern, it runs under its name, so that a runaway can be reported. */
export class Selector {
  readonly source: string;
  readonly #name: string;
  readonly #matches: (element: Element) => boolean;

  /** Throws if the text is no selector. */
  constructor(source: string, name = `selector "${source}"`) {
    this.source = source;
    this.#name = name;
    this.#matches = compile(source, { relativeSelector: false });
  }

  test({ element }: { element?: Element }): boolean {
    return element !== undefined && runPattern(this.#name, () => this.#matches(element));
  }
}
