// A work's host, series and other related items, and the identifiers that any of them has.

import { LINKS } from "../../values/fields.ts";
import type { HostScheme } from "../../values/qualifiers.ts";
import type { EntryBuilder } from "../entry.ts";
import { addImprintDate } from "../fields/isbd.ts";
import { addIdentifier, isRectoPage, schemeNamed } from "../fields/linked.ts";
import type { XmlNode } from "../xml/tree.ts";
import { titleIn, titleInfosOf } from "./titles.ts";

/** Numbers of other lists, such as "lccn", mean nothing without their names, and are left over under those. */
const READ_BY_SHAPE = new Set([undefined, "uri", "url", "local", "other", "citation", "govdoc", "purl", "ark"]);

export function describeIdentifiers(entry: EntryBuilder, node: XmlNode, only?: string[]): void {
  for (const identifier of node.all("identifier")) {
    const type = identifier.attribute("type")?.toLowerCase();
    const scheme = schemeNamed(type);
    const isRead = only ? only.includes(scheme ?? "") : scheme !== undefined || READ_BY_SHAPE.has(type);
    if (isRead && !identifier.attribute("invalid")) addIdentifier(entry, identifier.take() ?? "", "identifier", scheme);
  }
}

function describeParts(entry: EntryBuilder, node: XmlNode): void {
  for (const detail of node.all("part", "detail")) {
    const type = detail.attribute("type") ?? "";
    const field =
      type === "volume" ? type : /^(?:issue|number)$/.test(type) ? "issue" : /^pages?$/.test(type) && "pages";
    if (field) entry.add(field, detail.take("number"), `part/detail (${type})`);
  }
  for (const extent of node.all("part", "extent")) {
    if (!/^pages?$/i.test(extent.attribute("unit") ?? "page")) continue;
    const range = [extent.take("start"), extent.take("end")].filter(Boolean).join("-");
    entry.add("pages", range || extent.take("list"), "part/extent");
  }
}

function kindOfHost(host: XmlNode): HostScheme | undefined {
  const words = [...host.takeAll("genre"), ...host.takeAll("originInfo", "issuance")].join(" ");
  if (/conference/i.test(words)) return "meeting";
  if (/periodical|journal|continuing|serial/i.test(words)) return "journal";
  return /book|monograph/i.test(words) ? "book" : undefined;
}

function titleOf(item: XmlNode, isOwn: boolean, parts?: string[]): string | undefined {
  const [info] = titleInfosOf(item);
  return info && titleIn(info, isOwn, parts);
}

function describeHost(entry: EntryBuilder, host: XmlNode, isOwn: boolean): void {
  const scheme = kindOfHost(host);
  entry.add("source", titleOf(host, isOwn), "relatedItem (host)", { scheme });
  describeParts(entry, host);
  describeIdentifiers(entry, host, ["issn", "isbn"]);
  // A part came out with its host. The date of a journal is only that of its first issue.
  if (!entry.first("publisher")) entry.add("publisher", host.take("originInfo", "publisher"), "publisher");
  if (entry.first("date")) return;
  const ofBook = (): string | undefined => (scheme === "journal" ? undefined : host.take("originInfo", "dateIssued"));
  addImprintDate(entry, host.take("part", "date") ?? ofBook(), "relatedItem (host)/date");
}

function describeSeries(entry: EntryBuilder, series: XmlNode, isOwn: boolean): void {
  const title = titleOf(series, isOwn, ["partName"]) ?? "";
  const stated = series.take("titleInfo", "partNumber") ?? series.take("part", "detail", "number");
  // From MARC it comes as "Field notes ; 12".
  const [, name = title, number = stated] = (!stated && !isOwn && /^(.+) ; (.+)$/.exec(title)) || [];
  entry.add("series", name, "relatedItem (series)");
  entry.add("seriesNumber", number, "relatedItem (series)");
  describeIdentifiers(entry, series, ["issn"]);
}

const RELATIONS = new Map([
  ["preceding", LINKS.replaces.label],
  ["succeeding", LINKS.replaces.inverse],
  ["constituent", LINKS.partOf.inverse],
  ["otherVersion", "Other version"],
  ["otherFormat", "Other form"],
  ["original", "Original"],
  ["references", "Refers to"],
  ["isReferencedBy", "Referred to by"],
  ["reviewOf", "Review of"],
]);

export function describeRelated(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  describeParts(entry, mods);
  const ofHosts = mods.all("relatedItem", "relatedItem").filter((item) => item.attribute("type") === "series");
  let hasSeries = false;
  for (const item of [...mods.all("relatedItem"), ...ofHosts]) {
    const type = item.attribute("type") ?? "";
    const isLink = isRectoPage(item.all("identifier")[0]?.text);
    if (type === "host" && !isLink) describeHost(entry, item, isOwn);
    else if (type === "series") {
      if (!hasSeries) describeSeries(entry, item, isOwn);
      hasSeries = true;
    } else {
      const said = [titleOf(item, isOwn), ...item.takeAll("identifier"), ...item.takeAll("location", "url")];
      const text = [...said, item.attribute("href")].filter(Boolean).join(" ");
      const label = item.attribute("displayLabel")?.replace(/:$/, "") ?? RELATIONS.get(type);
      if (text) entry.add("relation", label ? `${label}: ${text}` : text, "relatedItem");
    }
  }
}
