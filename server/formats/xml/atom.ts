import { hash } from "node:crypto";
import { type Item, recordUrl } from "../item.ts";
import { stampOf } from "../phrases.ts";
import { workOf } from "../work.ts";
import { documentOf, type Element, element } from "./xml.ts";

// Atom, as in RFC 4287. Its texts are plain unless they say otherwise, so nothing that a user wrote is taken for markup.

export const ATOM_TYPE = "application/atom+xml";

export interface FeedEntry {
  item: Item;
  published: Date;
  updated: Date;
}

export interface Feed {
  /** Tells it from every other feed of any library, and never changes. */
  key: string;
  title: string;
  subtitle?: string;
  /** Atom wants one for every entry, so this stands in where a record names nobody. */
  author: string;
  updated: Date;
  entries: FeedEntry[];
  /** Paths in the library: of this feed, of the web page that shows the same, and of older entries (RFC 5005). */
  links: { self: string; page: string; next?: string };
}

export function atomFeed({ key, title, subtitle, author, updated, entries, links }: Feed, origin: string): string {
  return documentOf(
    element(
      "feed",
      { xmlns: "http://www.w3.org/2005/Atom" },
      element("id", {}, urnOf(key)),
      element("title", {}, title),
      subtitle && element("subtitle", {}, subtitle),
      moment("updated", updated),
      person(author),
      element("generator", {}, "Recto"),
      element("link", { rel: "self", type: ATOM_TYPE, href: origin + links.self }),
      element("link", { rel: "alternate", type: "text/html", href: origin + links.page }),
      links.next && element("link", { rel: "next", type: ATOM_TYPE, href: origin + links.next }),
      entries.map((entry) => entryOf(entry, origin)),
    ),
  );
}

/** It has no enclosures, since feed readers fetch those unasked, and each would count as a download. */
function entryOf({ item, published, updated }: FeedEntry, origin: string): Element {
  const { title, creators, abstracts, subjects } = workOf(item, origin);
  const [abstract] = abstracts;
  return element(
    "entry",
    {},
    element("id", {}, urnOf(item.id)),
    element("title", { "xml:lang": title?.language }, title?.text ?? "Untitled"),
    element("link", { rel: "alternate", type: "text/html", href: recordUrl(origin, item.id) }),
    moment("published", published),
    moment("updated", updated),
    creators.map(({ text }) => person(text)),
    subjects.map(({ text }) => element("category", { term: text })),
    abstract && element("summary", { "xml:lang": abstract.language }, abstract.text),
  );
}

const person = (name: string): Element => element("author", {}, element("name", {}, name));

const moment = (name: string, date: Date): Element => element(name, {}, stampOf(date));

/** A UUID made from a name (RFC 9562, version 8). Unlike an address, it stays the same when the library moves. */
function urnOf(name: string): string {
  const hex = hash("sha256", name);
  const groups = [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `8${hex.slice(12, 15)}`,
    `8${hex.slice(15, 18)}`,
    hex.slice(18, 30),
  ];
  return `urn:uuid:${groups.join("-")}`;
}
