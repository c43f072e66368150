// EndNote's own two formats have the fields of its RIS under other names, so they are read as that.

import type { EntryBuilder } from "../entry.ts";
import { tableOf } from "../table-of.ts";
import { readerOfElements } from "../xml/entries.ts";
import type { XmlNode } from "../xml/tree.ts";
import { describeRis } from "./ris.ts";
import { readerOfTags, type Tagged } from "./tagged.ts";

const TYPES = tableOf<string>(
  {
    JOUR: "journal article, electronic article",
    MGZN: "magazine article",
    NEWS: "newspaper article",
    BOOK: "book, electronic book",
    EDBOOK: "edited book",
    CHAP: "book section, electronic book section",
    CONF: "conference proceedings, conference paper",
    THES: "thesis",
    RPRT: "report, government document",
    STAND: "standard",
    UNPB: "unpublished work, manuscript",
    DATA: "dataset",
    COMP: "computer program",
    PAT: "patent",
    MAP: "map",
    VIDEO: "film or broadcast, audiovisual material",
    ART: "artwork, figure",
    ELEC: "web page, blog",
    GEN: "generic",
  },
  ", ",
);

/** By the tag in RIS: that in the tagged format, and the elements of the XML. */
const TAGS = tableOf<string>({
  TY: "%0",
  AU: "%A contributors/authors/author",
  A2: "%E contributors/secondary-authors/author",
  A3: "%Y contributors/tertiary-authors/author",
  A4: "%? contributors/subsidiary-authors/author",
  TI: "%T titles/title",
  T2: "%B %J titles/secondary-title",
  T3: "%S titles/tertiary-title",
  TT: "%Q titles/translated-title",
  J2: "periodical/full-title",
  PY: "%D dates/year",
  DA: "%8 dates/pub-dates/date",
  VL: "%V volume",
  IS: "issue",
  M1: "%N number",
  SP: "%P pages",
  ET: "%7 edition",
  PB: "%I publisher",
  M3: "%9 work-type",
  SN: "%@ isbn",
  DO: "%R electronic-resource-num",
  UR: "%U urls/related-urls/url urls/web-urls/url",
  L1: "%> urls/pdf-urls/url",
  AB: "%X abstract",
  KW: "%K keywords/keyword",
  LA: "%G language",
  ID: "rec-number",
});
/** These have a value on each line. */
const LISTS = new Set(["AU", "A2", "A3", "A4", "KW", "UR", "L1"]);

function describe(entry: EntryBuilder, tags: Tagged): void {
  const inRis = tags.flatMap(([own, text]): Tagged => {
    const tag = TAGS.get(own) ?? own;
    if (tag === "TY") return [[tag, TYPES.get(text.toLowerCase()) ?? text]];
    return LISTS.has(tag) ? text.split(/[\r\n]+/).map((line) => [tag, line]) : [[tag, text]];
  });
  describeRis(entry, inRis);
}

export const readEndnote = readerOfTags({ line: /^(%\S)(?: (.*))?$/s, first: "%0" }, describe);

/** Each text below an element, under its path. A text may be in several pieces, each with its `style`. */
function textsIn(node: XmlNode, path: string[]): Tagged {
  const isText = node.children.every(({ name }) => name === "style");
  return isText ? [[path.join("/"), node.text]] : node.children.flatMap((one) => textsIn(one, [...path, one.name]));
}

/** They name the program and its library, and say nothing of a work. */
const OF_PROGRAM = new Set(["ref-type", "database", "source-app", "foreign-keys"]);

function tagsOf(record: XmlNode): Tagged {
  const fields = record.children.filter(({ name }) => !OF_PROGRAM.has(name));
  const type = record.all("ref-type")[0]?.attribute("name") ?? "Generic";
  return [["%0", type], ...fields.flatMap((field) => textsIn(field, [field.name]))];
}

export const readEndnoteXml = readerOfElements("record", (entry, record) => describe(entry, tagsOf(record)));
