import { didYouMean, problemAt, ProblemsError } from "../../syntax/problem.ts";

export interface Lexeme {
  kind: "word" | "number" | "string" | "mark" | "end";
  /** A string's is without its quotes. */
  text: string;
  offset: number;
}

const SKIPPED = String.raw`\s+|--.*`;
const WORD = String.raw`(?<word>\p{L}(?:[\p{L}\d_]|-(?=\p{L}))*)`;
const NUMBER = String.raw`(?<number>\d+(?:\.\d+)?|\.\d+)`;
// Strings keep their backslashes, which belong to the patterns. Word processors curl the quotes.
const STRING = String.raw`(?<string>"(?:\\.|[^"\\\n])*"|[“”„](?:\\.|[^“”"\\\n])*[“”"])`;
const MARK = String.raw`(?<mark>->|[[\]{}:;,*])`;
const TOKEN = new RegExp([SKIPPED, WORD, NUMBER, STRING, MARK].join("|"), "uy");

function shown({ kind, text }: Lexeme): string {
  if (kind === "end") return "the end of the file";
  return kind === "string" ? "a string" : `"${text}"`;
}

/** The tokens of an ontology, read from left to right. Reading stops at the first fault. */
export class Tokens {
  readonly #source: string;
  readonly #name: string;
  readonly #tokens: Lexeme[] = [];
  #at = 0;

  constructor(source: string, name: string) {
    this.#source = source;
    this.#name = name;
    for (let offset = 0; offset < source.length; offset = TOKEN.lastIndex) {
      TOKEN.lastIndex = offset;
      const found = TOKEN.exec(source) ?? this.#failAtCharacter(offset);
      const [kind, text] = Object.entries(found.groups ?? {}).find(([, part]) => part !== undefined) ?? [];
      if (!kind || !text) continue;
      this.#tokens.push({
        kind: kind as Lexeme["kind"],
        text: kind === "string" ? text.slice(1, -1) : text,
        offset,
      });
    }
  }

  #failAtCharacter(offset: number): never {
    const [character = ""] = this.#source.slice(offset, offset + 2);
    if (/["“”„]/.test(character)) this.fail(offset, "This string is not closed on its line.");
    const advice = { "'": " Strings take double quotes.", "#": ' Comments begin with "--".' }[character] ?? "";
    this.fail(offset, `Unexpected "${character}".${advice}`);
  }

  fail(offset: number, message: string): never {
    throw new ProblemsError("BAD_ONTOLOGY", this.#source, [problemAt(this.#source, offset, message)], this.#name);
  }

  expected(what: string, words: readonly string[] = []): never {
    const token = this.peek();
    const suggestion = token.kind === "word" ? didYouMean(token.text, words) : "";
    this.fail(token.offset, `Expected ${what}, but found ${shown(token)}.${suggestion}`);
  }

  peek(ahead = 0): Lexeme {
    return this.#tokens[this.#at + ahead] ?? { kind: "end", text: "", offset: this.#source.length };
  }

  /** Whether a word or a mark comes next. */
  sees(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token.kind !== "string" && token.text === text;
  }

  skip(text: string): boolean {
    const seen = this.sees(text);
    if (seen) this.#at++;
    return seen;
  }

  need(text: string): void {
    if (!this.skip(text)) this.expected(`"${text}"`, [text]);
  }

  take(kind: Lexeme["kind"], what: string): Lexeme {
    const token = this.peek();
    if (token.kind !== kind) this.expected(what);
    this.#at++;
    return token;
  }

  number(): number {
    return Number(this.take("number", "a number").text);
  }

  string(): Lexeme {
    return this.take("string", "a string in double quotes");
  }

  name(): Lexeme {
    return this.take("word", "the name of an object set");
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    const choice = choices.find((candidate) => this.skip(candidate));
    return choice ?? this.expected(`one of ${choices.map((text) => `"${text}"`).join(", ")}`, choices);
  }

  /** The word that opens each clause of a block, up to the one that closes the block. */
  *clauses<Choice extends string>(choices: readonly Choice[], closing: string): Iterable<Choice> {
    while (!this.skip(closing)) yield this.oneOf([...choices, closing]) as Choice;
  }

  /** One or more, with commas between. */
  list<Item>(read: () => Item): Item[] {
    const items = [read()];
    while (this.skip(",")) items.push(read());
    return items;
  }
}
