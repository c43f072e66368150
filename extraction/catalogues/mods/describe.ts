import { workTypeOf } from "../../values/vocabularies/types.ts";
import type { EntryBuilder } from "../entry.ts";
import { accessIn, isOnlyAccessTerm, restrictionInAll, strictest } from "../fields/access-statements.ts";
import { accessOf } from "../fields/access.ts";
import { addImprintDate, withoutIsbd } from "../fields/isbd.ts";
import { addIdentifier, addRights, handleKeys, isRectoId, isRectoPage, looksLikeFile } from "../fields/linked.ts";
import { readerOfElements } from "../xml/entries.ts";
import type { XmlNode } from "../xml/tree.ts";
import { describeNames } from "./names.ts";
import { describeIdentifiers, describeRelated } from "./related.ts";
import { titleIn, titleInfosOf } from "./titles.ts";

/** Of `xml:lang` or `lang`. */
const languageOf = (node: XmlNode | undefined): string | undefined => node?.attribute("lang");

function describeTitles(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  for (const info of titleInfosOf(mods)) {
    const language = languageOf(info) ?? languageOf(info.all("title")[0]);
    const field = isOwn && info.attribute("type") ? "alternative" : "title";
    entry.add(field, titleIn(info, isOwn), "titleInfo", { language });
  }
}

function describeOrigin(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  const plain = (text = ""): string => (isOwn ? text : withoutIsbd(text));
  const origins = mods.all("originInfo").filter((one) => !/manufact|distribut/i.test(one.attribute("eventType") ?? ""));
  const within = (...path: [string, ...string[]]): XmlNode[] => origins.flatMap((origin) => origin.all(...path));
  entry.add("publisher", plain([...within("publisher"), ...within("agent", "namePart")][0]?.take()), "publisher");
  entry.add("edition", plain(within("edition")[0]?.take()), "edition");
  const rank = (date: XmlNode): number => (date.attribute("keyDate") ? 0 : date.attribute("encoding") ? 1 : 2);
  for (const name of ["dateIssued", "dateCreated", "copyrightDate"]) {
    const starts = within(name).filter((date) => date.attribute("point") !== "end");
    for (const date of starts.toSorted((a, b) => rank(a) - rank(b))) {
      const text = entry.first("date") ? undefined : date.take()?.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
      if (text) addImprintDate(entry, text, `originInfo/${name}`);
    }
  }
  entry.add("extent", plain(mods.take("physicalDescription", "extent")), "physicalDescription/extent");
}

/** MARC's genres and MODS's kinds of resource that COAR has other words for. */
const TYPES = new Map([
  ["conference publication", "conference object"],
  ["journalarticle", "journal article"],
  ["booksection", "book part"],
  ["theses", "thesis"],
  ["cartographic", "cartographic material"],
  ["notated music", "musical notation"],
  ["sound recording", "sound"],
  ["sound recording-musical", "sound"],
  ["sound recording-nonmusical", "sound"],
]);

function describeType(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  const typeOf = (node: XmlNode): string | undefined =>
    workTypeOf(node.attribute("valueURI") ?? "")?.code ??
    workTypeOf(node.text)?.code ??
    TYPES.get(node.text.trim().toLowerCase());
  // MARC's genres also say what a book contains, such as a bibliography.
  const isOfContents = (node: XmlNode): boolean =>
    node.attribute("authority") === "marcgt" && /^(?:bibliography|review)$/.test(node.text);
  const genres = mods
    .all("genre")
    .filter((genre) => !isOfContents(genre) && genre.attribute("authority") !== "rdacontent");
  const resources = isOwn ? [] : mods.all("typeOfResource").filter(({ text }) => text.trim() !== "text");
  const chosen = [...genres, ...resources].find(typeOf) ?? genres.find((genre) => !genre.attribute("authority"));
  const word = chosen?.take();
  if (chosen) entry.add("type", typeOf(chosen) ?? word, "genre");
  const isInJournal = (item: XmlNode): boolean =>
    item.attribute("type") === "host" &&
    item.all("genre").some(({ text }) => /^(?:academic )?journal$/.test(text.trim()));
  if (!chosen && !isOwn && mods.all("relatedItem").some(isInJournal)) entry.add("type", "journal article", "genre");
  if (isOwn) for (const name of ["genre", "typeOfResource"]) mods.takeAll(name);
}

/** Notes that a public catalogue does not show, such as DSpace's log of a deposit. They are left over. */
const INTERNAL_NOTE = /provenance|admin|internal|private|acquisition|action|ownership|statement of responsibility/i;

function describeNote(entry: EntryBuilder, note: XmlNode): void {
  const type = note.attribute("type") ?? "";
  const label = note.attribute("displayLabel") ?? "";
  if (INTERNAL_NOTE.test(`${type} ${label}`)) return;
  const text = note.take() ?? "";
  const funder = type === "funding" ? entry.all("funder").findLast((name) => text.startsWith(`${name}, `)) : undefined;
  if (funder) entry.add("grant", text.slice(funder.length + 2), "note", { funder });
  else if (type === "funding" && /^\S*\d\S*$/.test(text)) entry.add("grant", text, "note");
  else if (label === "Degree" || label === "Department")
    entry.add(label === "Degree" ? "degree" : "department", text, "note");
  else entry.add(type === "affiliation" ? type : "note", text, "note");
}

function describeContents(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  for (const language of mods.all("language")) {
    const terms = language.all("languageTerm").toSorted((a) => (a.attribute("type") === "code" ? -1 : 0));
    const [text] = terms.length > 0 ? terms.flatMap((term) => term.take() ?? []) : [language.take()];
    if (!language.attribute("objectPart")) entry.add("language", text, "language");
    else entry.leave(`language (${language.attribute("objectPart")})`, text);
  }
  const shared = (name: string): XmlNode[] => mods.all(name).filter((node) => node.attribute("shareable") !== "no");
  for (const abstract of shared("abstract"))
    entry.add("abstract", abstract.take(), "abstract", { language: languageOf(abstract) });
  for (const note of mods.all("note")) describeNote(entry, note);
  for (const contents of shared("tableOfContents")) entry.add("note", contents.take(), "tableOfContents");
  for (const subject of mods.all("subject")) describeSubject(entry, subject, isOwn);
  // ETD-MS, which repositories of theses put in an extension.
  for (const degree of mods.all("extension", "degree")) {
    entry.add("degree", degree.take("name"), "degree/name");
    entry.add("institution", degree.take("grantor"), "degree/grantor");
  }
}

function describeSubject(entry: EntryBuilder, subject: XmlNode, isOwn: boolean): void {
  const parts = subject.children.filter(({ name }) => name !== "geographicCode" && name !== "cartographics");
  const wordsOf = (part: XmlNode): string[] => {
    const inner = part.children.filter(({ name }) => name !== "role");
    return inner.length > 0 ? inner.flatMap(wordsOf) : [isOwn ? (part.take() ?? "") : withoutIsbd(part.take() ?? "")];
  };
  const texts = parts.map((part) => wordsOf(part).filter(Boolean).join(", "));
  const field = parts.every(({ name }) => /geographic|temporal/i.test(name)) ? "coverage" : "subject";
  const language = languageOf(parts[0]) ?? languageOf(subject);
  // Topics make one heading only in a controlled vocabulary. Otherwise they are a list of keywords.
  const isList = !subject.attribute("authority") && parts.every(({ name }) => name === "topic");
  for (const text of isList ? texts : [texts.filter(Boolean).join(" -- ")])
    entry.add(field, text, "subject", { language });
}

function describeConditions(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  const restrictions: string[] = [];
  const others: string[] = [];
  for (const condition of mods.all("accessCondition")) {
    const text = condition.take();
    const url = condition.attribute("href");
    const type = condition.attribute("type") ?? "";
    const said = [text, url].filter((one) => one !== undefined);
    if (/restriction|embargo/i.test(type) || said.some(isOnlyAccessTerm)) {
      restrictions.push(...said.filter((one) => one !== url || !text || isOnlyAccessTerm(one)));
      for (const one of said) if (!isOnlyAccessTerm(one)) entry.add("rights", one, "accessCondition");
    } else if (isOwn && !url) entry.add("rights", text, "accessCondition");
    else {
      addRights(entry, text, url, "accessCondition");
      if (text) others.push(text);
    }
  }
  entry.access = strictest([
    restrictionInAll(restrictions),
    accessOf(others.map((text) => ({ name: "rights", text }))),
  ]);
}

function describeLocations(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  for (const url of mods.all("location", "url")) {
    const leadsTo = url.attribute("access");
    const label = url.attribute("displayLabel");
    if (leadsTo === "preview") continue;
    const location = url.take() ?? "";
    const noted = accessIn(url.attribute("note") ?? "");
    const access = noted && noted.access !== "open" ? strictest([noted, entry.access]) : undefined;
    const mayBeMain = !isOwn || entry.access?.access === "open";
    if (isOwn && isRectoPage(location)) entry.addresses.push(location);
    else if (location && (leadsTo === "raw object" || looksLikeFile(location)))
      entry.files.push({ location, label, access, main: entry.files.length === 0 && mayBeMain });
    else {
      addIdentifier(entry, location, "location/url");
      entry.access = access ?? entry.access;
    }
  }
}

const UNIQUE_ID = /^(?:https?:\/\/|oai:|urn:)|[\da-f]{8}-[\da-f-]{27}$/i;

function identify(entry: EntryBuilder, mods: XmlNode): void {
  const [identifier] = mods.all("recordInfo", "recordIdentifier");
  const id = identifier?.text.trim();
  const source = identifier?.attribute("source") ?? mods.all("recordInfo", "recordContentSource")[0]?.text.trim();
  if (!id) entry.keys.push(...handleKeys(entry));
  else if (isRectoId(id)) entry.keys.push(`recto:${id}`);
  else if (UNIQUE_ID.test(id)) entry.keys.push(`mods:${id}`);
  else if (source) entry.keys.push(`mods:(${source})${id}`);
  const local = id || mods.attribute("ID");
  entry.localId = local && `mods:${local}`;
}

function leftoverName(node: XmlNode): string {
  const type = node.name === "name" || node.name === "placeTerm" ? undefined : node.attribute("type");
  return type ? `${node.name} (${type})` : node.name;
}

export function describeMods(entry: EntryBuilder, mods: XmlNode): void {
  const id = mods.all("recordInfo", "recordIdentifier")[0]?.text.trim();
  const isOwn = isRectoId(id) && mods.all("location", "url").some(({ text }) => isRectoPage(text.trim()));
  describeTitles(entry, mods, isOwn);
  describeNames(entry, mods, isOwn);
  describeOrigin(entry, mods, isOwn);
  describeType(entry, mods, isOwn);
  describeIdentifiers(entry, mods);
  describeRelated(entry, mods, isOwn);
  describeContents(entry, mods, isOwn);
  describeConditions(entry, mods, isOwn);
  describeLocations(entry, mods, isOwn);
  identify(entry, mods);
  mods.leaveRest(entry, leftoverName);
}

export const readMods = readerOfElements("mods", describeMods);
