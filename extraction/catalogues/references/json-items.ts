import type { CatalogueRequest } from "../model.ts";
import { LONGEST_ENTRY, textOf, tooLong } from "../text.ts";

/** The text of one object. It may be no valid JSON. */
export interface JsonItem {
  line: number;
  text: string;
}

/** Zotero's service and pandoc put the list in an object. */
const WRAPPER = /^\s*\{\s*"(?:items|references)"\s*:\s*\[/;

/** Finds where the outermost objects begin and end. A parser of streams would stop at the first fault in one. */
class Splitter {
  line = 1;
  /** As much of it as has been seen. */
  item: JsonItem | undefined;
  private open: string[] = [];
  private isInString = false;
  private isEscaped = false;
  private isAfterComma = false;

  *itemsIn(piece: string): Iterable<JsonItem> {
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const sign = piece.charAt(at);
      if (!this.isStructure(sign)) continue;
      // No object holds another without a name, so the one before has lost its closing brace.
      const opensNext = sign === "{" && this.isAfterComma && this.open.length === 1;
      if (sign === "{" && (!this.item || opensNext)) {
        if (this.item) yield { ...this.item, text: this.item.text + piece.slice(start, at) };
        this.item = { line: this.line, text: "" };
        this.open = [];
        start = at;
      }
      this.isAfterComma = sign === ",";
      if (!this.item) continue;
      if (sign === "{" || sign === "[") this.open.push(sign);
      if (sign === "]" && this.open.at(-1) === "[") this.open.pop();
      if (sign === "}") this.open.length = this.open.lastIndexOf("{");
      if (this.open.length > 0) continue;
      yield { ...this.item, text: this.item.text + piece.slice(start, at + 1) };
      this.item = undefined;
    }
    if (this.item) this.item.text += piece.slice(start);
  }

  private isStructure(sign: string): boolean {
    if (sign === "\n") this.line++;
    if (!this.isInString) {
      this.isInString = sign === '"';
      return sign > " ";
    }
    // A string cannot go on past its line, so a stray quotation mark does no harm after that.
    if (sign === "\n" || (sign === '"' && !this.isEscaped)) this.isInString = false;
    this.isEscaped = sign === "\\" && !this.isEscaped;
    return false;
  }
}

/** The objects of a list, of a file with one on each line, or of a file that is one. */
export async function* jsonItems(request: CatalogueRequest): AsyncIterable<JsonItem> {
  const splitter = new Splitter();
  let isFirst = true;
  for await (const piece of textOf(request)) {
    yield* splitter.itemsIn(isFirst ? piece.replace(WRAPPER, (wrapper) => wrapper.replace("{", "")) : piece);
    isFirst &&= piece === "";
    if (splitter.item && splitter.item.text.length > LONGEST_ENTRY) throw tooLong(splitter.item.line);
  }
  if (splitter.item) yield splitter.item;
}
