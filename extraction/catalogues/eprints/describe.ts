import type { Field } from "../../values/model.ts";
import type { HostScheme } from "../../values/qualifiers.ts";
import type { EntryBuilder, NameField } from "../entry.ts";
import { addIdentifier, schemeNamed } from "../fields/linked.ts";
import { keywordsIn } from "../references/reference.ts";
import { readerOfElements } from "../xml/entries.ts";
import type { XmlNode } from "../xml/tree.ts";
import { describeDocuments } from "./documents.ts";

/** Any field may have been made a list. */
const itemsOf = (eprint: XmlNode, name: string): XmlNode[] =>
  eprint.all(name).flatMap((field) => (field.all("item").length > 0 ? field.all("item") : [field]));

/** An item may be a text with its language. One with any other parts is left over. */
function addTexts(entry: EntryBuilder, eprint: XmlNode, name: string, field: Field): void {
  for (const item of itemsOf(eprint, name)) {
    const isCompound = item.name === "item" && item.children.length > 0;
    const text = isCompound ? (item.take("name") ?? item.take("text")) : item.take();
    entry.add(field, text, name, { language: item.take("lang") });
  }
}

const PLAIN_FIELDS: [name: string, field: Field][] = [
  ["title", "title"],
  ["alt_title", "alternative"],
  ["abstract", "abstract"],
  ["date", "date"],
  ["publisher", "publisher"],
  ["edition", "edition"],
  ["language", "language"],
  ["note", "note"],
  ["rights", "licence"],
  ["series", "series"],
  ["pagerange", "pages"],
  ["institution", "institution"],
  ["department", "department"],
  ["thesis_name", "degree"],
  ["thesis_degree", "degree"],
];

/** By the type, and then by the field that narrows it. */
const TYPES: Record<string, string> = {
  article: "journal article",
  book_section: "book part",
  monograph: "report",
  "monograph technical_report": "technical report",
  "monograph project_report": "research report",
  "monograph documentation": "technical documentation",
  "monograph manual": "technical documentation",
  "monograph working_paper": "working paper",
  "monograph discussion_paper": "working paper",
  conference_item: "conference object",
  "conference_item paper": "conference paper",
  "conference_item poster": "conference poster",
  "conference_item lecture": "lecture",
  "thesis phd": "doctoral thesis",
  "thesis engd": "doctoral thesis",
  "thesis doctoral": "doctoral thesis",
  "thesis masters": "master thesis",
  "thesis mphil": "master thesis",
  audio: "sound",
  composition: "musical composition",
};
const NARROWED_BY = new Map([
  ["monograph", "monograph_type"],
  ["conference_item", "pres_type"],
  ["thesis", "thesis_type"],
]);

function describeType(entry: EntryBuilder, eprint: XmlNode): void {
  const type = eprint.take("type") ?? "";
  const [narrower] = eprint.all(NARROWED_BY.get(type) ?? "");
  const known = (key: string): string | undefined => (Object.hasOwn(TYPES, key) ? TYPES[key] : undefined);
  const narrow = known(`${type} ${narrower?.text.trim()}`);
  if (narrow) narrower?.take();
  entry.add("type", narrow ?? known(type) ?? type.replaceAll("_", " "), "type");
}

function addNames(entry: EntryBuilder, eprint: XmlNode, from: string, field: NameField, usualRole?: string): void {
  for (const item of itemsOf(eprint, from)) {
    const [name = item] = item.all("name");
    const family = name.take("family");
    const given = name.take("given");
    const suffix = name.take("lineage");
    const text = name.children.length === 0 ? name.take() : undefined;
    // An id is mostly an e-mail address, which is left over and so not published.
    const orcidAsId = item.all("id").find((id) => /orcid\.org/.test(id.text));
    const orcid = item.take("orcid") ?? orcidAsId?.take();
    const kind = from.startsWith("corp_") ? "body" : undefined;
    const role = item.take("type") ?? item.take("role") ?? usualRole;
    entry.addName(field, { text, family, given, suffix, kind, role, orcid, ror: item.take("ror") }, from);
  }
}

function describeNames(entry: EntryBuilder, eprint: XmlNode): void {
  addNames(entry, eprint, "creators", "creator");
  addNames(entry, eprint, "corp_creators", "creator");
  // Those of a chapter edited its book.
  const isEdited = !entry.first("creator") && entry.first("type") !== "book part";
  addNames(entry, eprint, "editors", isEdited ? "creator" : "contributor", "editor");
  addNames(entry, eprint, "contributors", "contributor");
  for (const name of ["supervisors", "thesis_advisor"]) addNames(entry, eprint, name, "contributor", "advisor");
  addNames(entry, eprint, "thesis_committee", "contributor", "committee member");
  for (const item of itemsOf(eprint, "funders")) {
    const funder = item.children.length === 0 ? item.take() : (item.take("agency") ?? item.take("name"));
    entry.addName("funder", { text: funder, ror: item.take("ror") }, "funders");
    entry.add("grant", item.take("grant_number") ?? item.take("grant"), "funders", { funder });
  }
}

const HOSTS: [name: string, scheme: HostScheme][] = [
  ["book_title", "book"],
  ["publication", "journal"],
  ["event_title", "meeting"],
];

function describePlace(entry: EntryBuilder, eprint: XmlNode): void {
  for (const [name, scheme] of HOSTS) entry.add("source", eprint.take(name), name, { scheme });
  entry.add("volume", eprint.take("volume"), "volume");
  const isOfJournal = entry.first("type") === "journal article" || eprint.all("publication").length > 0;
  entry.add(isOfJournal ? "issue" : "seriesNumber", eprint.take("number"), "number");
  // Beside a range of pages, this is often an article's number.
  const count = entry.first("pages") ? undefined : eprint.take("pages");
  entry.add("extent", count && /^\d+$/.test(count) ? `${count} pages` : count, "pages");
}

function describeLinks(entry: EntryBuilder, eprint: XmlNode): void {
  for (const name of ["doi", "id_number", "isbn", "issn", "official_url"])
    for (const item of itemsOf(eprint, name)) addIdentifier(entry, item.take() ?? "", name, schemeNamed(name));
  for (const item of itemsOf(eprint, "related_url")) {
    const url = item.children.length > 0 ? item.take("url") : item.take();
    if (url) entry.add("relation", [item.take("description"), url].filter(Boolean).join(": "), "related_url");
  }
}

/** Gives the address of its page, if the export says where that is. */
function identify(entry: EntryBuilder, eprint: XmlNode): string | undefined {
  const uri = eprint.attribute("id") ?? eprint.take("uri") ?? "";
  const [, base, inUri] = /^(https?:\/\/.+?)(?:\/id\/eprint)?\/(\d+)\/?$/.exec(uri) ?? [];
  const number = eprint.take("eprintid") ?? inUri;
  if (!number) return undefined;
  const host = URL.parse(base ?? "")?.origin ?? "";
  entry.addresses.push(`${host}/${number}`);
  const deposited = eprint.all("datestamp")[0]?.text.trim();
  if (base) entry.keys.push(`eprint:${base.replace(/^https?:\/\//, "").toLowerCase()}/${number}`);
  // The second of its deposit outlasts a move of the repository to another address.
  if (/\d:\d\d:\d\d/.test(deposited ?? "")) entry.keys.push(`eprint:${number} ${deposited}`);
  entry.localId = `eprint:${number}`;
  return base && `${base}/${number}/`;
}

function hiddenOf(eprint: XmlNode): EntryBuilder["hidden"] {
  const status = eprint.take("eprint_status") ?? "archive";
  const visibility = eprint.take("metadata_visibility") ?? "show";
  if (status === "deletion") return "withdrawn";
  return status !== "archive" || visibility !== "show" ? "private" : undefined;
}

function describeEprint(entry: EntryBuilder, eprint: XmlNode): void {
  describeType(entry, eprint);
  for (const [name, field] of PLAIN_FIELDS) addTexts(entry, eprint, name, field);
  describeNames(entry, eprint);
  describePlace(entry, eprint);
  for (const text of itemsOf(eprint, "keywords").map((item) => item.take() ?? ""))
    for (const keyword of keywordsIn(text)) entry.add("subject", keyword, "keywords");
  describeLinks(entry, eprint);
  describeDocuments(entry, eprint, identify(entry, eprint));
  entry.hidden = hiddenOf(eprint);
  eprint.leaveRest(entry, ({ name }) => (name === "item" || name === "documents" ? "" : name));
}

/** In characters. An eprint may hold its files, and three bytes of those take four. */
const LONGEST_EPRINT = 200_000_000;

export const readEprints = readerOfElements("eprint", describeEprint, LONGEST_EPRINT);
