import { InputError } from "../../input-error.ts";
import type { CatalogueRequest } from "../model.ts";
import { linesOf, LONGEST_ENTRY, tooLong } from "../text.ts";

/** An entry as it is written, with its macros filled in. Its type and the names of its fields are in small letters. */
export interface BibtexEntry {
  line: number;
  type: string;
  key: string;
  fields: [name: string, latex: string][];
}

export interface BibtexFault {
  isUnclosed?: boolean;
  line: number;
  message: string;
}

interface BibtexBlock {
  line: number;
  text: string;
}

const OPENS_ENTRY = /^\s*@\s*[a-z]+\s*(?:[{(]|$)/i;

/** From each line that opens an entry to the next. So a brace that is never closed costs one entry, and not the rest. */
async function* blocksOf(request: CatalogueRequest): AsyncIterable<BibtexBlock> {
  let block: BibtexBlock | undefined;
  let line = 0;
  for await (const lines of linesOf(request)) {
    for (const text of lines) {
      line++;
      if (OPENS_ENTRY.test(text)) {
        if (block) yield block;
        block = { line, text: "" };
      }
      if (block) block.text += `${text}\n`;
    }
    if (block && block.text.length > LONGEST_ENTRY) throw tooLong(block.line);
  }
  if (block) yield block;
}

const HEAD = /[\s,]*@\s*([a-z]+)\s*([{(])/iy;
const KEY = /\s*([^,\n={}]*?)\s*(?:,|(?=[})]\s*(?:\n|@)))/y;
const BETWEEN_FIELDS = /(?:[\s,]|%.*)*/y;
const NAME = /([^\s=,{}"#%@][^\n=,{}"#%]*?)\s*=\s*/y;
const BARE_VALUE = /[^\s,#{}()"%]+/y;
const JOINT = /\s*#\s*/y;
/** What follows an entry that a stray brace has ended too soon. */
const STRAY_FIELD = /^(?!\s*%)[^@\n]*,\s*[\w-]+\s*=\s*[{"\d]|^\s*[\w-]+\s*=\s*[{"]/;

class Unclosed extends Error {}

class BibtexParser {
  private readonly block: BibtexBlock;
  private readonly macros: Map<string, string>;
  /** BibTeX counts a brace after a backslash, while some programs that write it do not. */
  private readonly signs: RegExp;
  private at = 0;

  constructor(block: BibtexBlock, macros: Map<string, string>, honoursEscapes: boolean) {
    this.block = block;
    this.macros = macros;
    this.signs = honoursEscapes ? /\\[{}"]|[{}"]/g : /\\"|[{}"]/g;
  }

  entries(): BibtexEntry[] {
    const entries: BibtexEntry[] = [];
    for (let head = this.take(HEAD); head; head = this.take(HEAD)) {
      const type = head[1]!.toLowerCase();
      if (type === "comment" || type === "preamble") {
        if (head[2] === "{") this.until("}");
        continue;
      }
      const key = type === "string" ? "" : (this.take(KEY)?.[1] ?? "");
      const fields = this.fields(head[2] === "{" ? "}" : ")");
      if (type === "string") for (const [name, text] of fields) this.macros.set(name, text);
      else entries.push({ line: this.block.line, type, key, fields });
    }
    const isCutShort = entries.length > 0 && STRAY_FIELD.test(this.block.text.slice(this.at, this.at + 500));
    if (isCutShort) this.fail("A closing brace ends the entry before its last fields");
    return entries;
  }

  private fields(closing: string): BibtexEntry["fields"] {
    const fields: BibtexEntry["fields"] = [];
    for (;;) {
      this.take(BETWEEN_FIELDS);
      const next = this.block.text[this.at];
      if (next === undefined) throw new Unclosed();
      if (next === closing) break;
      const name = this.take(NAME)?.[1] ?? this.fail('A field\'s name and "=" were expected');
      let value = this.piece();
      while (this.take(JOINT)) {
        value += this.piece();
        if (value.length > LONGEST_ENTRY) this.fail(`Its macros make "${name}" too long`);
      }
      fields.push([name.toLowerCase(), value]);
    }
    this.at++;
    return fields;
  }

  private piece(): string {
    const opening = this.block.text[this.at];
    if (opening === "{" || opening === '"') {
      this.at++;
      return this.until(opening === "{" ? "}" : '"');
    }
    // A macro that nothing defines, such as a month's or a journal's, stands for itself.
    const word = this.take(BARE_VALUE)?.[0] ?? "";
    return this.macros.get(word.toLowerCase()) ?? word;
  }

  private until(closing: string): string {
    const { text } = this.block;
    const start = this.at;
    let depth = 0;
    this.signs.lastIndex = start;
    for (let sign = this.signs.exec(text); sign; sign = this.signs.exec(text)) {
      if (depth === 0 && sign[0] === closing) {
        this.at = sign.index + 1;
        return text.slice(start, sign.index);
      }
      if (sign[0] === "{") depth++;
      if (sign[0] === "}") depth--;
    }
    throw new Unclosed();
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.block.text) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private fail(what: string): never {
    const line = this.block.line + this.block.text.slice(0, this.at).split("\n").length - 1;
    throw new InputError("BAD_ENTRY", `${what}, in line ${line}.`);
  }
}

const UNCLOSED = "A brace or a quotation mark is never closed.";

function parsed(block: BibtexBlock, macros: Map<string, string>, honoursEscapes = false): BibtexEntry[] | BibtexFault {
  try {
    return new BibtexParser(block, macros, honoursEscapes).entries();
  } catch (error) {
    if (!(error instanceof Unclosed || error instanceof InputError)) throw error;
    if (!honoursEscapes && /\\[{}]/.test(block.text)) return parsed(block, macros, true);
    return { line: block.line, message: error.message || UNCLOSED, isUnclosed: !error.message };
  }
}

/** So many entries may stand inside a comment, or be quoted in a field. */
const MOST_INSIDE = 50;

export async function* bibtexEntries(request: CatalogueRequest): AsyncIterable<BibtexEntry | BibtexFault> {
  const macros = new Map<string, string>();
  const waiting: BibtexBlock[] = [];

  /** The first of the waiting blocks, with those that turn out to be inside it. */
  function takeFirst(): (BibtexEntry | BibtexFault)[] {
    const { line, text } = waiting.shift()!;
    const own = parsed({ line, text }, macros);
    if (Array.isArray(own)) return own;
    const isComment = /^\s*@\s*comment/i.test(text);
    let joined = text;
    const inside = own.isUnclosed ? waiting.slice(0, isComment ? MOST_INSIDE : 1) : [];
    for (const [at, next] of inside.entries()) {
      joined += next.text;
      const whole = parsed({ line, text: joined }, macros);
      if (!Array.isArray(whole)) continue;
      waiting.splice(0, at + 1);
      return whole;
    }
    return isComment ? [] : [own];
  }

  for await (const block of blocksOf(request)) {
    waiting.push(block);
    if (waiting.length > MOST_INSIDE) yield* takeFirst();
  }
  while (waiting.length > 0) yield* takeFirst();
}
