import { decodeHTMLStrict } from "entities";
import { Parser } from "htmlparser2";
import { InputError } from "../../input-error.ts";
import { buildEntry, type EntryBuilder, failedEntry } from "../entry.ts";
import type { CatalogueReader, CatalogueRequest, EntryPlace, FailedEntry } from "../model.ts";
import { LONGEST_ENTRY, textOf } from "../text.ts";
import { localName, TreeBuilder, type XmlNode } from "./tree.ts";

export interface XmlEntry {
  place: EntryPlace;
  node: XmlNode;
}

interface Unfinished {
  place: EntryPlace;
  tree: TreeBuilder;
  size: number;
  failure?: FailedEntry;
}

/** An answer of OAI-PMH or SRU has records of its own, around those of the catalogue. */
const ENVELOPES: Partial<Record<string, string>> = { "OAI-PMH": "metadata", searchRetrieveResponse: "recordData" };
const ENTITY = /&[A-Za-z_][\w.-]*;/g;
/** What an element counts for against the limit. */
const ELEMENT_SIZE = 50;

/**
 * Each element of a name, as a tree. The parser is lenient, so that a fault in one entry does not hide those after it.
 * It reads no DTD, and so expands no entity that a file defines.
 */
export async function* xmlEntries(
  request: CatalogueRequest,
  entryName: string,
  longest = LONGEST_ENTRY,
): AsyncIterable<XmlEntry | FailedEntry> {
  const finished: (XmlEntry | FailedEntry)[] = [];
  const around: string[] = [];
  const lines = new LineCounter();
  let entry: Unfinished | undefined;
  let number = 0;
  let lastOpenedAt = -1;
  let isInCdata = false;
  let hasEnded = false;

  function fail(message: string, code = "MALFORMED_ENTRY"): void {
    if (entry) entry.failure ??= failedEntry(entry.place, code, message);
  }

  function finish({ failure, place, tree }: Unfinished): void {
    finished.push(failure ?? { place, node: tree.root });
    entry = undefined;
  }

  function hasRoom(open: Unfinished, size: number): boolean {
    open.size += size;
    if (open.size > longest)
      fail(`The entry is longer than the limit of ${longest / 1e6} million characters.`, "TOO_LARGE");
    return open.size <= longest;
  }

  function opensEntry(name: string): boolean {
    if (name !== entryName || entry?.tree.current.name === "extension") return false;
    const envelope = ENVELOPES[around[0] ?? ""];
    return envelope === undefined || around.includes(envelope);
  }

  /** HTML's names for letters are common in exports, and mean only one thing. */
  function expanded(reference: string): string {
    const letter = decodeHTMLStrict(reference);
    if (letter === reference) fail(`The entry uses the entity ${reference}, and a file's own entities are not read.`);
    return letter;
  }

  const parser: Parser = new Parser(
    {
      onopentag(qualified, attributes) {
        const name = localName(qualified);
        lastOpenedAt = parser.endIndex;
        if (opensEntry(name)) {
          fail(`The entry's <${entry?.tree.current.name}> is not closed before the next entry begins.`);
          if (entry) finish(entry);
          const place = { number: ++number, line: lines.at(parser.startIndex) };
          entry = { place, tree: new TreeBuilder(name, attributes), size: 0 };
        } else if (!entry) around.push(name);
        else if (hasRoom(entry, ELEMENT_SIZE)) entry.tree.begin(name, attributes);
        else finish(entry);
      },
      ontext(text) {
        if (entry && hasRoom(entry, text.length))
          entry.tree.write(isInCdata || !text.includes("&") ? text : text.replace(ENTITY, expanded));
      },
      oncdatastart() {
        isInCdata = true;
      },
      oncdataend() {
        isInCdata = false;
      },
      onclosetag(qualified, isImplied) {
        if (!entry) {
          if (!hasEnded && around.at(-1) === localName(qualified)) around.pop();
          return;
        }
        // The parser also calls the end of <empty/> implied.
        if (hasEnded) fail("The file ends in the middle of this entry.");
        else if (isImplied && lastOpenedAt !== parser.endIndex) fail(`The entry's <${qualified}> is not closed.`);
        if (entry.tree.end()) finish(entry);
      },
    },
    { xmlMode: true },
  );

  for await (const text of textOf(request)) {
    lines.add(text);
    parser.write(text);
    yield* finished.splice(0);
  }
  hasEnded = true;
  parser.end();
  const isCutInEntry = finished.length > 0;
  yield* finished;
  if (around.length > 0 && !isCutInEntry) {
    const message = `The file ends before its </${around[0]}>, so entries may be missing from here on.`;
    yield failedEntry({ number: number + 1, line: lines.at(Infinity) }, "MALFORMED_ENTRY", message);
  } else if (number === 0) throw new InputError("NO_ENTRIES", `The file holds no <${entryName}> element.`);
}

/** The reader of a format that has a work in each element of a name. */
export function readerOfElements(
  name: string,
  describe: (entry: EntryBuilder, node: XmlNode) => void,
  longest?: number,
): CatalogueReader {
  return async function* (request) {
    for await (const found of xmlEntries(request, name, longest))
      yield "failure" in found ? found : buildEntry(found.place, (entry) => describe(entry, found.node));
  };
}

/** The line of an offset in a text that comes in pieces. Offsets are asked for in order. */
class LineCounter {
  private piece = "";
  private start = 0;
  private countedTo = 0;
  private line = 1;

  add(piece: string): void {
    this.at(Infinity);
    this.start += this.piece.length;
    this.piece = piece;
    this.countedTo = 0;
  }

  at(offset: number): number {
    for (;;) {
      const end = this.piece.indexOf("\n", this.countedTo);
      if (end < 0 || this.start + end >= offset) return this.line;
      this.countedTo = end + 1;
      this.line++;
    }
  }
}
