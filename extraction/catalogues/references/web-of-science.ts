// What Web of Science exports as plain text, and sends to EndNote as a .ciw file.

import { monthNumber } from "../../values/dates/dates.ts";
import type { EntryBuilder } from "../entry.ts";
import { tableOf } from "../table-of.ts";
import { type ReferencePart, Reference } from "./reference.ts";
import { firstIn, readerOfTags, type Tagged } from "./tagged.ts";

const PARTS = tableOf<ReferencePart>({
  title: "TI",
  abstract: "AB",
  source: "SO",
  series: "SE",
  publisher: "PU",
  volume: "VL",
  issue: "IS",
  "standard numbers": "SN EI BN",
  doi: "DI",
  language: "LA",
});
const READ_FIRST = new Set(["PT", "PY", "PD", "BP", "EP"]);

function typeOf(publication: string, document: string): string | undefined {
  if (publication === "J") return "journal article";
  if (publication === "P") return "patent";
  if (publication === "C" || /Proceedings Paper/i.test(document)) return "conference paper";
  if (/Book Chapter/i.test(document)) return "book part";
  return publication === "B" ? "book" : undefined;
}

/** `PD` is "MAR 15", "JAN-FEB" or "SPR". `DA` is the day of the export. */
function addDate(entry: EntryBuilder, year: string, rest: string): void {
  const [whole, name = "", day] = /^(\p{L}+)(?: (\d\d?)\b)?/u.exec(rest) ?? [];
  const month = year ? monthNumber(name) : undefined;
  entry.add("date", [year, month, month && day].filter(Boolean).join("-"), "PY");
  if (!month || whole !== rest) entry.leave("PD", rest);
}

function describe(entry: EntryBuilder, tags: Tagged): void {
  const first = (tag: string): string => firstIn(tags, tag);
  const type = typeOf(first("PT"), first("DT"));
  const reference = new Reference(entry, { type, genre: undefined, from: "PT", addresses: [] });
  if (!type) entry.leave("PT", first("PT"));
  if (/^\w+:\S+$/.test(first("UT"))) entry.keys.push(first("UT").toLowerCase());
  addDate(entry, first("PY"), first("PD"));
  reference.add("pages", [...new Set([first("BP"), first("EP")])].filter((page) => /\w/.test(page)).join("-"), "BP");
  // AF has in full the names of which AU has the initials.
  const authors = first("AF") ? "AF" : "AU";
  for (const [tag, text] of tags) {
    if (READ_FIRST.has(tag) || (tag === "AU" && authors === "AF")) continue;
    const lines = text.split("\n");
    if (tag === authors) for (const name of lines) entry.addName("creator", { text: name, kind: "person" }, tag);
    else if (tag === "CA") for (const name of lines) entry.addName("creator", { text: name, kind: "body" }, tag);
    else if (tag === "BE") for (const name of lines) entry.addName("contributor", { text: name, role: "editor" }, tag);
    else if (tag === "DE") for (const keyword of text.split(";")) reference.add("subject", keyword, tag);
    else reference.add(PARTS.get(tag), text, tag);
  }
}

export const readWebOfScience = readerOfTags({ line: /^([A-Z][A-Z\d])(?: (.*))?$/s, first: "PT" }, describe);
