import type { EntryBuilder } from "../entry.ts";
import { type ReferencePart, Reference } from "../references/reference.ts";
import { tableOf } from "../table-of.ts";
import { readerOfRows, type HeadedCells } from "./rows.ts";

/** Any other is its own words: "journalArticle" is a journal article. */
const TYPES = tableOf<string>({
  "book part": "bookSection encyclopediaArticle dictionaryEntry",
  software: "computerProgram",
  lecture: "presentation",
  video: "videoRecording film tvBroadcast",
  sound: "audioRecording podcast radioBroadcast",
  image: "artwork",
  website: "webpage blogPost forumPost",
});

const PARTS = tableOf<ReferencePart>(
  {
    title: "Title",
    abstract: "Abstract Note",
    source: "Publication Title",
    date: "Date|Publication Year",
    issuer: "Publisher",
    edition: "Edition",
    series: "Series|Series Title",
    seriesNumber: "Series Number",
    volume: "Volume",
    issue: "Issue",
    pages: "Pages",
    "page count": "Num Pages",
    report: "Number",
    doi: "DOI",
    "standard numbers": "ISBN|ISSN",
    url: "Url",
    language: "Language",
    licence: "Rights",
    extra: "Extra",
  },
  "|",
);

const ROLES = new Set(["Author", "Editor", "Translator", "Contributor"]);

function describe(entry: EntryBuilder, row: HeadedCells): void {
  const cells = new Map(row);
  const key = cells.get("Key") ?? "";
  const type = cells.get("Item Type") ?? "document";
  if (/^[A-Z\d]{8}$/.test(key)) entry.keys.push(`zotero:${key}`);
  const reference = new Reference(entry, {
    type: type === "document" ? undefined : (TYPES.get(type) ?? type.replace(/(?=[A-Z])/g, " ").toLowerCase()),
    genre: cells.get("Type"),
    from: "Type",
    addresses: [],
  });
  const authors = cells.get("Author")?.split("; ") ?? [];
  for (const [heading, cell] of row) {
    const list = cell.split("; ");
    if (ROLES.has(heading)) {
      // Zotero lists a contributor among the authors too.
      const names =
        heading === "Author" ? authors.filter((name) => !cells.get("Contributor")?.split("; ").includes(name)) : list;
      for (const text of names)
        entry.addName(heading === "Author" ? "creator" : "contributor", { text, role: heading }, heading);
    } else if (heading.endsWith(" Tags")) for (const tag of list) entry.add("subject", tag, heading);
    else if (heading === "File Attachments") {
      for (const location of cell.split(/;(?: |$)/))
        if (location.trim()) entry.files.push({ location: location.trim() });
    } else if (!["Key", "Item Type", "Type"].includes(heading)) reference.add(PARTS.get(heading), cell, heading);
  }
}

export const readZoteroCsv = readerOfRows(describe);
