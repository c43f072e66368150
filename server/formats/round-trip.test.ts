import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newFolder } from "../../e2e/testing/recto.ts";
import type { CatalogueEntry } from "../../extraction/catalogues/model.ts";
import { readCatalogue } from "../../extraction/catalogues/readers.ts";
import { recogniseCatalogue } from "../../extraction/catalogues/recognise.ts";
import { NAME_FIELDS } from "../../extraction/values/model.ts";
import { ID, itemWith, ORIGIN } from "./citing/testing/works.ts";
import { EXPORT_FORMATS } from "./export-formats.ts";
import { anyRecord, type Said, type Values } from "./testing/any-record.ts";

const folder = newFolder();

const RECORDS = fc.sample(anyRecord, { seed: 20, numRuns: 300 });
const idAt = (at: number): string => ID.slice(0, -3) + String(at).padStart(3, "0");

async function exportedAndRead(name: string): Promise<CatalogueEntry[]> {
  const format = EXPORT_FORMATS[name];
  const repository = { name: "Eastmere", oaiName: "library.example" };
  const setting = { origin: ORIGIN, repository, listingFields: [], otherFields: [] };
  const shared = { version: 1, state: "APPROVED", collection: "all", fileNames: [] };
  const items = RECORDS.map((values, at) => ({ ...itemWith(values, { id: idAt(at) }), ...shared }));
  const bytes = Buffer.from((format.head?.(setting) ?? "") + format.write(items, setting) + (format.tail ?? ""));
  const file = join(folder, `export.${format.extension}`);
  writeFileSync(file, bytes);
  const entries = [];
  for await (const entry of readCatalogue(recogniseCatalogue(file, bytes), { file })) entries.push(entry);
  return entries;
}

/** What a format makes of a value: the same, something less, or nothing if it has no place for it. */
type Loss = (value: Said, record: Values) => Said | false;

const lost: Loss = () => false;
const textAlone: Loss = ({ text }) => ({ text });
const oneLine: Loss = ({ text }) => ({ text: text.replaceAll("\n\n", " ") });
const nameAlone: Loss = ({ text, role, agent }) => ({ text, role, agent: { kind: agent.kind } });
const nameIn =
  (...roles: string[]): Loss =>
  (value, record) =>
    roles.includes(value.role) && nameAlone(value, record);
const without =
  (shape: RegExp): Loss =>
  (value) =>
    !shape.test(value.text) && value;
/** MARC parts a title at its first colon. */
const parted: Loss = ({ text }) => ({ text: text.replace(/ ?: /, ": ") });
/** A reference has one text for all the notes. */
const notesAsOne: Loss = (value, { note }) => value === note[0] && { text: note.map(({ text }) => text).join(" ") };

const IN_REFERENCES: Record<string, Loss> = {
  title: textAlone,
  abstract: oneLine,
  subject: textAlone,
  creator: nameAlone,
  alternative: lost,
  otherAbstract: lost,
  funder: lost,
  grant: lost,
  coverage: lost,
  relation: lost,
  rights: lost,
  affiliation: lost,
};

/** All that each format cannot carry. Whatever is not named here must come back as it was. */
const LOSSES: Record<string, Record<string, Loss>> = {
  bibtex: {
    ...IN_REFERENCES,
    contributor: nameIn("editor", "translator"),
    // It has one address, which is the record's.
    identifier: without(/^https?:/),
    rights: (value, { licence }) => !licence && value,
    note: notesAsOne,
    // It has one number, so that of the series may have to join its title.
    series: ({ text }, record) => ({ text: isNumberTaken(record) ? `${text} ${record.seriesNumber[0].text}` : text }),
    seriesNumber: (value, record) => !isNumberTaken(record) && value,
  },
  ris: {
    ...IN_REFERENCES,
    creator: ({ text, agent }) => ({
      text: agent.kind === "body" ? withoutCommas(text) : text,
      agent: { kind: agent.kind },
    }),
    contributor: nameIn("editor", "translator", "advisor"),
    alternative: textAlone,
    affiliation: textAlone,
    licence: lost,
    extent: lost,
  },
  csl: {
    ...IN_REFERENCES,
    contributor: nameIn("editor", "translator", "illustrator"),
    identifier: without(/^(?:https?|hdl):/),
    language: (value, { language }) => value === language[0] && value,
    note: notesAsOne,
    licence: lost,
  },
  marcxml: {
    title: parted,
    alternative: parted,
    abstract: oneLine,
    otherAbstract: oneLine,
    subject: textAlone,
    identifier: ({ text }) => ({ text: text.startsWith("ISBN") ? text.replaceAll("-", "") : text }),
    // One that is tied to no name is written as a note.
    affiliation: lost,
  },
  mods: {},
  // A cell holds only the texts of its values.
  csv: Object.fromEntries(RECORDS.flatMap(Object.keys).map((field) => [field, textAlone])),
};

const withoutCommas = (text: string): string => text.replaceAll(",", " ").replace(/ +/g, " ");
const isNumberTaken = ({ seriesNumber, identifier = [] }: Values): boolean =>
  seriesNumber !== undefined && identifier.some(({ text }) => text.startsWith("ACS"));

/** A value in one line. That a name is a person's, that a funder is a body, and of what kind a host is, goes without saying. */
function lineOf(field: string, { text, language, role, agent, funder }: Said): string {
  const kind = NAME_FIELDS.has(field) && agent?.kind === "body" && "body";
  return [text, language, role, kind, agent?.orcid, agent?.ror, agent?.affiliations?.join(), funder]
    .filter(Boolean)
    .join(" | ");
}

/** Formats have identifiers and contributors in an order of their own, and do not say if an editor is a creator. */
function linesOf(values: Partial<Values>): Record<string, string[]> {
  const lines: Record<string, string[]> = {};
  for (const [field, some] of Object.entries(values)) {
    for (const value of some) (lines[value.role ? "contributor" : field] ??= []).push(lineOf(field, value));
  }
  for (const field of ["identifier", "contributor"]) lines[field]?.sort();
  return lines;
}

test.each(Object.keys(LOSSES))("records that are exported as %s come back with all that it can carry", async (name) => {
  const entries = await exportedAndRead(name);
  expect(entries).toHaveLength(RECORDS.length);
  const faults = new Map<string, object>();
  for (const [at, record] of RECORDS.entries()) {
    const carried = Object.entries(record).map(([field, some]) => {
      const loss = LOSSES[name][field];
      return [field, loss ? some.flatMap((value) => loss(value, record) || []) : some];
    });
    if (name === "marcxml") carried.push(["note", [...(record.note ?? []), ...(record.affiliation ?? [])]]);
    const [wanted, read] = [linesOf(Object.fromEntries(carried)), linesOf(entries[at].values)];
    for (const field of Object.keys({ ...wanted, ...read })) {
      if (isDeepStrictEqual(read[field], wanted[field])) continue;
      faults.set(field, { record: at, type: record.type[0].text, wanted: wanted[field], read: read[field] });
    }
  }
  // One example for each field says more than the first record that differs.
  expect(Object.fromEntries(faults)).toEqual({});
  expect(entries.map(({ keys }) => keys[0])).toEqual(RECORDS.map((_, at) => `recto:${idAt(at)}`));
});
