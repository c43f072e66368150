import { InputError } from "../../../../extraction/input-error.ts";
import { BUILT_IN } from "../../../../extraction/values/fields.ts";
import type { Searched } from "./fields.ts";
import { fieldedLeaf, fieldNamed, termOf } from "./leaves.ts";
import type { Note } from "./notes.ts";
import { type QueryToken, tokensOf } from "./tokens.ts";
import { and, not, or, type Tree } from "./tree.ts";
import { wordsOf } from "./words.ts";

/** Meilisearch limits how deep a filter goes. */
export const MOST_BRACKETS = 8;

export interface Query {
  tree: Tree;
  notes: Note[];
}

/** Whatever is not understood is left out or searched as words, with a note. `fields` are those that the asker may see. */
export function parseQuery(query: string, fields: readonly Searched[] = BUILT_IN): Query {
  return new Parser(tokensOf(query), fields).query();
}

/** The field of the `title:(…)` that the parser is in. It holds for each part that names none. */
type Within = string | undefined;

const isTree = (tree: Tree | undefined): tree is Tree => tree !== undefined;
const allOf = (parts: (Tree | undefined)[]): Tree | undefined =>
  parts.some(isTree) ? and(...parts.filter(isTree)) : undefined;

/** Each production gives nothing if it holds nothing to search for. */
class Parser {
  readonly #tokens: QueryToken[];
  readonly #fields: readonly Searched[];
  readonly #notes: Note[] = [];

  constructor(tokens: QueryToken[], fields: readonly Searched[]) {
    this.#fields = fields;
    this.#tokens = [];
    let depth = 0;
    for (const token of tokens) {
      if (token.kind === "quote") this.#notes.push({ code: "OPEN_QUOTE" });
      else if (token.kind === ")" && depth === 0) this.#notes.push({ code: "STRAY_BRACKET" });
      else {
        this.#tokens.push(token);
        if (token.kind === "(") depth++;
        if (token.kind === ")") depth--;
      }
      if (depth > MOST_BRACKETS) throw new InputError("TOO_LARGE", `Brackets go at most ${MOST_BRACKETS} deep.`);
    }
  }

  query(): Query {
    const typed = this.#tokens.flatMap((token) => (token.kind === "text" ? token.typed : [])).join(" ");
    const tree = this.#alternatives(undefined);
    // A dash between words needs no note, but a query that finds everything does.
    if (!tree && typed && this.#notes.length === 0) this.#notes.push({ code: "NO_WORDS", part: typed });
    return { tree: tree ?? and(), notes: this.#notes };
  }

  #take(kind: QueryToken["kind"]): boolean {
    if (this.#tokens[0]?.kind !== kind) return false;
    this.#tokens.shift();
    return true;
  }

  #startsPart(): boolean {
    const kind = this.#tokens[0]?.kind;
    return kind === "text" || kind === "(" || kind === "NOT";
  }

  /** Alternatives : Conjunction (`OR` Conjunction)* */
  #alternatives(within: Within): Tree | undefined {
    const parts = [this.#conjunction(within)];
    while (this.#take("OR")) parts.push(this.#conjunction(within));
    if (parts.length > 1 && !parts.every(isTree)) this.#notes.push({ code: "DANGLING", operator: "OR" });
    return parts.some(isTree) ? or(...parts.filter(isTree)) : undefined;
  }

  /** Conjunction : Negation (`AND`? Negation)* */
  #conjunction(within: Within): Tree | undefined {
    const parts: (Tree | undefined)[] = [];
    for (;;) {
      if (this.#startsPart()) parts.push(this.#negation(within));
      else if (!this.#take("AND")) return allOf(parts);
      else if (parts.length === 0 || !this.#startsPart()) this.#notes.push({ code: "DANGLING", operator: "AND" });
    }
  }

  /** Negation : (`NOT` | `-`) Negation | Part */
  #negation(within: Within): Tree | undefined {
    if (!this.#take("NOT")) return this.#part(within);
    const part = this.#startsPart() ? this.#negation(within) : undefined;
    if (!part) this.#notes.push({ code: "DANGLING", operator: "NOT" });
    return part && not(part);
  }

  /** Part : (Field `:`)? (`(` Alternatives `)` | Phrase | Word) */
  #part(within: Within): Tree | undefined {
    const token = this.#tokens.shift();
    if (token?.kind !== "text" && token?.kind !== "(") return undefined;
    const named = token.field === undefined ? undefined : fieldNamed(token.field, this.#fields);
    const field = named ?? within;
    const part = token.kind === "(" ? this.#bracketed(field) : this.#text(token, field);
    if (token.field === undefined || named) return part;
    this.#notes.push({ code: "UNKNOWN_FIELD", field: token.field });
    return allOf([termOf(token.field, false), part]);
  }

  #bracketed(within: Within): Tree | undefined {
    const inside = this.#alternatives(within);
    if (!this.#take(")")) this.#notes.push({ code: "OPEN_BRACKET" });
    else if (!inside) this.#notes.push({ code: "EMPTY_BRACKETS" });
    return inside;
  }

  #text({ text, isQuoted, typed }: QueryToken & { kind: "text" }, field: string | undefined): Tree | undefined {
    if (field === undefined) return termOf(text, isQuoted);
    if (wordsOf(text).length === 0) {
      this.#notes.push({ code: "NO_WORDS", part: typed });
      return undefined;
    }
    const leaf = fieldedLeaf(field, text.trim(), this.#fields);
    if (leaf) return leaf;
    const namesField = field === "has" || field === "lacks";
    this.#notes.push(namesField ? { code: "UNKNOWN_FIELD", field: text } : { code: "BAD_RANGE", part: typed });
    return allOf([termOf(field, false), termOf(text, isQuoted)]);
  }
}
