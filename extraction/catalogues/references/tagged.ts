import { buildEntry, type EntryBuilder } from "../entry.ts";
import type { CatalogueReader, CatalogueRequest } from "../model.ts";
import { linesOf, LONGEST_ENTRY, tooLong } from "../text.ts";

/** A text keeps the breaks between its lines. */
export type Tagged = [tag: string, text: string][];

/** A format whose lines begin with a tag, or else go on with the text above. */
export interface TaggedSyntax {
  /** Its groups are the tag and the text. */
  line: RegExp;
  /** The tag with which every entry begins. */
  first: string;
}

export interface TaggedEntry {
  line: number;
  tags: Tagged;
}

async function* entriesIn(request: CatalogueRequest, syntax: TaggedSyntax): AsyncIterable<TaggedEntry> {
  let entry: TaggedEntry | undefined;
  let line = 0;
  let length = 0;
  for await (const lines of linesOf(request)) {
    for (const whole of lines) {
      line++;
      const [, tag, text = ""] = syntax.line.exec(whole.replaceAll("\u00a0", " ")) ?? [];
      if (tag === syntax.first) {
        if (entry) yield entry;
        entry = { line, tags: [] };
        length = 0;
      }
      if (!entry) continue;
      if (tag) entry.tags.push([tag, text.trim()]);
      else if (whole.trim()) entry.tags.at(-1)![1] += `\n${whole.trim()}`;
      length += whole.length;
    }
    if (entry && length > LONGEST_ENTRY) throw tooLong(entry.line);
  }
  if (entry) yield entry;
}

export function readerOfTags(
  syntax: TaggedSyntax,
  describe: (entry: EntryBuilder, tags: Tagged) => void,
): CatalogueReader {
  return async function* (request) {
    let number = 0;
    for await (const { line, tags } of entriesIn(request, syntax)) {
      yield buildEntry({ number: ++number, line }, (entry) => describe(entry, tags));
    }
  };
}

/** The text of the first of these tags that an entry has, or else an empty one. */
export const firstIn = (tags: Tagged, ...wanted: string[]): string =>
  wanted.map((one) => tags.find(([tag]) => tag === one)?.[1]).find(Boolean) ?? "";
