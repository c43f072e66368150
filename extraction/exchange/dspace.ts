// How DSpace writes a field's name in a heading, and its values in a cell.

import type { DspaceValue } from "../catalogues/dspace/item.ts";

/** "dc.title[en_US]", where the brackets may be empty. */
function dspaceHeading(heading: string): { name: string; language: string | undefined } {
  const [, name = heading, inBrackets, afterSpace] =
    /^([\w.-]+)(?:\s*\[(.*)\]|(?<=\..*) ([a-z]{2}))$/.exec(heading) ?? [];
  return { name, language: inBrackets ?? afterSpace };
}

/** A value that is under authority control is followed by its key and a confidence: "Quill, Ada::rp042::600". */
function withoutAuthority(value: string): { text: string; authority: string | undefined } {
  const [, text = value, authority] = /::-?\d+$/.test(value) ? (/^(.*?)::(.+)::-?\d+$/s.exec(value) ?? []) : [];
  return { text: text.trim(), authority };
}

export const dspaceValues = (cell: string): ReturnType<typeof withoutAuthority>[] =>
  cell
    .split("||")
    .map((value) => withoutAuthority(value.trim()))
    .filter(({ text }) => text !== "");

/** The values of some cells, each with the name and the language that its heading gives. */
export const namedValues = (cells: [heading: string, text: string][]): DspaceValue[] =>
  cells.flatMap(([heading, cell]) => dspaceValues(cell).map((value) => ({ ...dspaceHeading(heading), ...value })));
