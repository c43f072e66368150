// What BibTeX, RIS, CSL and Zotero's CSV all say of a work, each under names of its own.

import type { Field } from "../../values/model.ts";
import type { HostScheme, IdentifierScheme } from "../../values/qualifiers.ts";
import { type Family, workTypeOf } from "../../values/vocabularies/types.ts";
import type { EntryBuilder } from "../entry.ts";
import { standardNumber, statedIdentifier } from "../fields/identifiers.ts";
import { thesisTypeOf } from "../fields/theses.ts";
import { keyOfOwnRecord } from "../own-export.ts";

/** Beside a record's fields, the things that a reference says in its own way. */
export type ReferencePart =
  | Field
  | Extract<IdentifierScheme, "doi" | "url" | "arxiv" | "handle" | "report">
  /** ISBNs and ISSNs, and in a report its own number too. */
  | "standard numbers"
  /** The publisher, or the institution of a thesis. */
  | "issuer"
  | "page count"
  /** Lines such as "DOI: 10.5555/1", which Zotero keeps for want of a field. */
  | "extra"
  /** A reader's own notes, which are not for the public. */
  | "annotation";

const HOSTS: Partial<Record<Family, HostScheme>> = { article: "journal", paper: "meeting", chapter: "book" };

const EXTRAS = new Map<string, ReferencePart>([
  ["doi", "doi"],
  ["isbn", "standard numbers"],
  ["issn", "standard numbers"],
  ["arxiv", "arxiv"],
  ["publisher", "publisher"],
]);

/** A list that has no type for preprints makes them articles of a journal of this name. */
const PREPRINT = /^arXiv(?: preprint| e-prints?)?(?: (?:arXiv:)?(\S*\d))?$/i;
/** JabRef keeps a reader's marks among the keywords. */
const READERS_MARK = /^(?:prio[1-3]|rank[1-5]|qualityAssured|read|skimmed|printed|relevant)$/;
/** "312", "xii, 312 p.": all the pages of a work, and no range of them. */
const ALL_PAGES = /^(?:[ivxlc]+[,+] ?)?\d+(?: ?(?:pp?\.?|pages|leaves))?$/;
/** What a database says of its own export. */
const OF_EXPORT = /^\s*(?:cited by:? \d+|export date\b)/i;

export interface WorkKind {
  /** What the entry's type stands for: a type of COAR, or else a word. */
  type: string | undefined;
  /** The entry's own words for what it is: "Working paper", "PhD thesis". */
  genre: string | undefined;
  /** The catalogue's name for those. */
  from: string;
  /** Its web addresses, of which one tells if Recto wrote it. */
  addresses: string[];
  journal?: string;
}

/** An entry of a list of references. What its parts mean depends on the kind of work. */
export class Reference {
  readonly entry: EntryBuilder;
  readonly family: Family;
  readonly isOwn: boolean;

  constructor(entry: EntryBuilder, { type, genre, from, addresses, journal }: WorkKind) {
    const key = addresses.map(keyOfOwnRecord).find(Boolean);
    if (key) entry.keys.push(key);
    this.entry = entry;
    this.isOwn = key !== undefined;
    const preprint = this.isOwn ? null : PREPRINT.exec(journal ?? "");
    if (preprint?.[1]) this.add("arxiv", preprint[1], "journal");
    this.addType(preprint ? "preprint" : type, genre?.trim() ?? "", from);
    this.family = workTypeOf(entry.first("type") ?? "")?.family ?? "other";
  }

  /** Whether it appeared in a journal, in proceedings or in a book. */
  get isHosted(): boolean {
    return this.family in HOSTS;
  }

  /** `id` is what the file calls the entry. */
  identify(format: string, id: string, from: string): void {
    if (!id || this.entry.keys.length > 0) return;
    this.entry.localId = `${format}:${id}`;
    this.entry.leave(from, id);
  }

  /** Without a part, the text is left over. */
  add(part: ReferencePart | undefined, text: string | undefined, from: string): void {
    const { entry } = this;
    if (!text) return;
    switch (part) {
      case undefined:
        return entry.leave(from, text);
      case "source":
        if (!this.isOwn && PREPRINT.test(text)) return entry.leave(from, text);
        return entry.add(part, text, from, { scheme: HOSTS[this.family] });
      case "subject":
        return this.addSubject(text, from);
      case "pages":
        return this.addPages(text, from);
      case "language":
        return text.split(/[,;]| and /).forEach((one) => entry.add(part, one, from));
      case "issuer":
        return entry.add(this.family === "thesis" ? "institution" : "publisher", text, from);
      case "page count":
        return entry.add("extent", /^\d+$/.test(text.trim()) ? `${text} pages` : text, from);
      case "url":
        return text.split(/;?\s+(?=https?:)|;(?=https?:)/).forEach((one) => this.addAddress(one, from));
      case "doi":
      case "arxiv":
      case "handle":
      case "report":
        return entry.add("identifier", text, from, { scheme: part });
      case "standard numbers":
        return this.addStandardNumbers(text, from);
      case "extra":
        return this.addExtra(text, from);
      case "annotation":
        return this.isOwn ? entry.add("note", text, from) : entry.leave(from, text);
      default:
        return entry.add(part, text, from);
    }
  }

  private addType(type: string | undefined, genre: string, from: string): void {
    const { entry } = this;
    const general = workTypeOf(type ?? "");
    const named = workTypeOf(genre);
    const isDegree = named?.family !== "thesis" || /^(?:PhD|[BM](?:Sc|A)) /i.test(genre);
    if (general?.family === "thesis" && genre && isDegree) {
      entry.add("type", thesisTypeOf(genre), from);
      return entry.add("degree", genre.replace(/ (?:thesis|dissertation)$/i, ""), from);
    }
    // These types are where a format puts whatever it has no type for.
    const isVague = !general || general.code === "preprint" || general.code === "report";
    const isGenreBetter = named ? isVague || named.family === general.family : type === undefined;
    entry.add("type", genre && isGenreBetter ? genre : type, from);
    if (!isGenreBetter) entry.leave(from, genre);
  }

  private addSubject(text: string, from: string): void {
    if (this.isOwn) return this.entry.add("subject", text, from);
    if (READERS_MARK.test(text.trim())) return this.entry.leave(from, text);
    // Medical databases star a work's main headings: "*Rivers/chemistry".
    this.entry.add("subject", text.replace(/(?<=^\s*|\/)\*(?=\p{L})/gu, ""), from);
  }

  private addPages(text: string, from: string): void {
    const isCount = !this.isOwn && ["book", "thesis"].includes(this.family) && ALL_PAGES.test(text.trim());
    if (isCount) this.add("page count", text, from);
    else this.entry.add("pages", text, from);
  }

  private addAddress(text: string, from: string): void {
    if (keyOfOwnRecord(text)) return this.entry.leave(from, text);
    const arxiv = /^https?:\/\/(?:www\.)?arxiv\.org\/abs\/(\S+)$/.exec(text)?.[1];
    if (arxiv && statedIdentifier(arxiv, "arxiv")) this.add("arxiv", arxiv, from);
    else this.entry.add("identifier", text, from, { scheme: "url" });
  }

  private addStandardNumbers(text: string, from: string): void {
    const isLabelled = /IS[BS]N/i.test(text);
    // "0317-8471 (Print); 1234-5679", or with nothing but a space between two.
    const parts = text
      .replace(/\([^()]*\)|\b[ep]?-?IS[BS]N(?:-1[03])?:?/gi, " ")
      .split(/[,;\n]|(?<=[\dX-]{8})\s+(?=[\d-]{7})/i)
      .map((part) => part.trim())
      .filter(Boolean);
    const mayBeReport = this.family === "report" && !isLabelled && !/^is[bs]n$/i.test(from);
    const numbers = parts.map((part) =>
      mayBeReport ? standardNumber(part, false) : (statedIdentifier(part, "issn") ?? statedIdentifier(part, "isbn")),
    );
    if (mayBeReport && !numbers.some(Boolean)) return this.add("report", text, from);
    for (const [at, number] of numbers.entries()) {
      this.add(number ? "identifier" : mayBeReport ? "report" : undefined, number ?? parts[at], from);
    }
  }

  private addExtra(text: string, from: string): void {
    for (const line of text.split(/\n(?=[\w.-]+(?: [\w-]+){0,2}: )/)) {
      const [, label, value] = /^\s*([\w.-]+(?: [\w-]+){0,2}): (.+)$/s.exec(line) ?? [];
      if (label && value)
        this.add(EXTRAS.get(label.toLowerCase()), value.replace(/ \[[\w., -]+\]\s*$/, ""), `${from}: ${label}`);
      else this.add(OF_EXPORT.test(line) ? undefined : "note", line, from);
    }
  }
}

/** Keywords are parted by semicolons or lines if there are any, and otherwise by commas. */
export const keywordsIn = (text: string): string[] => text.split(text.includes(";") ? ";" : /[,\n]/);

/** Of a report in a series. A bare number says nothing without the series, while a code names its own. */
export const isOfSeries = (number: string): boolean => /^\d+$/.test(number.trim());
