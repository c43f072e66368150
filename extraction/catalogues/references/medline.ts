// What PubMed saves as its own format, and sends to a citation manager as an .nbib file.

import { monthNumber } from "../../values/dates/dates.ts";
import type { EntryBuilder } from "../entry.ts";
import type { StatedName } from "../fields/names.ts";
import { tableOf } from "../table-of.ts";
import { type ReferencePart, Reference } from "./reference.ts";
import { firstIn, readerOfTags, type Tagged } from "./tagged.ts";

const PARTS = tableOf<ReferencePart>({
  alternative: "TT",
  abstract: "AB OAB",
  source: "JT",
  series: "CTI",
  publisher: "PB",
  volume: "VI",
  issue: "IP",
  pages: "PG",
  "standard numbers": "IS ISBN",
  language: "LA",
  subject: "MH OT",
  rights: "CI",
});
const ROLES = tableOf<string>({ author: "FAU AU CN", editor: "FED ED" });
/** A name in full is followed by the same with initials. */
const IN_FULL = tableOf<string>({ FAU: "AU", FED: "ED" });
const E_MAIL = /(?:Electronic address: )?\S+@\S+/g;

/** Gives the places of the tags that it has read. An ORCID iD and affiliations follow the name that they belong to. */
function addNames(entry: EntryBuilder, tags: Tagged): Set<number> {
  const names: (StatedName & { tag: string; affiliations: string[] })[] = [];
  const read = new Set<number>();
  for (const [at, [tag, text]] of tags.entries()) {
    const last = read.has(at - 1) ? names.at(-1) : undefined;
    const isRepeat = IN_FULL.has(tag) && tags[at - 1]?.[0] === IN_FULL.get(tag);
    if (tag === "AD" && last) last.affiliations.push(text.replace(E_MAIL, "").replace(/[.\s]+$/, ""));
    else if (tag === "AUID" && last && text.startsWith("ORCID:")) last.orcid = text.slice("ORCID:".length);
    else if (!ROLES.has(tag)) continue;
    else if (!isRepeat) names.push({ tag, text, kind: tag === "CN" ? "body" : "person", affiliations: [] });
    read.add(at);
  }
  for (const { tag, ...name } of names) {
    const role = ROLES.get(tag);
    entry.addName(role === "author" ? "creator" : "contributor", { ...name, role }, tag);
  }
  return read;
}

/** "2015 May 28", "2015 May-Jun" or "2015 Spring". */
function addDate(entry: EntryBuilder, text: string): void {
  const [whole, year, name = "", day] = /^(\d{4})(?: (\p{L}+)(?: (\d\d?))?)?/u.exec(text) ?? [];
  const month = monthNumber(name);
  entry.add("date", [year, month, month && day].filter(Boolean).join("-"), "DP");
  if (whole !== text || (name && !month)) entry.leave("DP", text);
}

function describe(entry: EntryBuilder, tags: Tagged): void {
  const title = firstIn(tags, "TI");
  const book = firstIn(tags, "BTI");
  const isPreprint = tags.some(([tag, text]) => tag === "PT" && text === "Preprint");
  const type = book ? (title ? "book part" : "book") : isPreprint ? "preprint" : "journal article";
  const reference = new Reference(entry, { type, genre: undefined, from: "PT", addresses: [] });
  // Every title is given a full stop, and a translated one brackets too.
  reference.add("title", (title || book).replace(/(?<!\.\p{L})\.$/u, "").replace(/^\[([^[\]]*)\]$/, "$1"), "TI");
  if (title) reference.add("source", book, "BTI");
  addDate(entry, firstIn(tags, "DP"));
  const named = addNames(entry, tags);
  const hasJournal = firstIn(tags, "JT") !== "";
  for (const [at, [tag, text]] of tags.entries()) {
    if (named.has(at) || ["TI", "BTI", "DP"].includes(tag)) continue;
    if (tag === "PMID" && /^\d+$/.test(text)) entry.keys.push(`pmid:${text}`);
    const doi = /^[LA]ID$/.test(tag) ? /^(\S+)\s\[doi\]$/.exec(text)?.[1] : undefined;
    reference.add(doi ? "doi" : tag === "TA" && !hasJournal ? "source" : PARTS.get(tag), doi ?? text, tag);
  }
}

export const readMedline = readerOfTags(
  { line: /^(?=.{4}[-–])([A-Z]{2,4}) *[-–](?: (.*))?$/s, first: "PMID" },
  describe,
);
