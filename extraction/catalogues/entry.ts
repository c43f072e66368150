import { isNonEmpty } from "../../common/non-empty.ts";
import { InputError } from "../input-error.ts";
import { builtInField } from "../values/fields.ts";
import { houseForm } from "../values/house-form.ts";
import { identifierOf } from "../values/identifiers/schemes.ts";
import { findLicences } from "../values/licence-notices.ts";
import { LONGEST_QUALIFIER, LONGEST_VALUE, MOST_AFFILIATIONS, MOST_VALUES } from "../values/limits.ts";
import { type Field, SINGLE_FIELDS, statedValue, type Value } from "../values/model.ts";
import { orcidOf, rorOf } from "../values/names/agents.ts";
import { type Agent, IDENTIFIER_SCHEMES, type Qualifiers, qualifiersOf } from "../values/qualifiers.ts";
import { tidy, tidyProse } from "../values/text.ts";
import { languageTag } from "../values/vocabularies/languages.ts";
import { licenceOf } from "../values/vocabularies/licences.ts";
import { usualRoleIn } from "../values/vocabularies/roles.ts";
import { closingIn, strictest } from "./fields/access-statements.ts";
import { statedDate } from "./fields/dates.ts";
import { harvestedIdentifier, statedIdentifier, withoutResolver } from "./fields/identifiers.ts";
import { withoutMarkup } from "./fields/markup.ts";
import { nameAlone, nameInHouseForm, roleOf, type StatedName, withInitialsParted } from "./fields/names.ts";
import { keysOfWork } from "./keys.ts";
import type { CatalogueEntry, EntryPlace, FailedEntry, NamedFile, StatedAccess } from "./model.ts";

/** `language` is any code or name of one. */
export type StatedQualifiers = Pick<Qualifiers, "language" | "scheme" | "funder">;
export type NameField = "creator" | "contributor" | "funder" | "institution";

/** Where the second value of a single field goes, if there is a field for it. */
const SECOND_VALUES: Partial<Record<Field, Field>> = { title: "alternative", abstract: "otherAbstract" };
const PROSE_FIELDS: ReadonlySet<Field> = new Set(["abstract", "otherAbstract"]);
/** The fields whose texts come with the markup of the web. */
const WORDED: Field[] = [
  "title",
  "alternative",
  "abstract",
  "otherAbstract",
  "source",
  "series",
  "publisher",
  "subject",
  "note",
  "rights",
];
/** A repository that was never told its own address writes this one. */
const LOCAL_ADDRESS = /^https?:\/\/(?:localhost|127\.0\.0\.1)[:/]/i;

/**
 * Gathers what a catalogue says of one work. Its wording is kept, while names, dates, identifiers and choices get house
 * form. Each method takes `from`, the catalogue's own name for the value. What cannot be a value is left over under
 * that name, and an empty text is passed over.
 */
export class EntryBuilder {
  readonly files: NamedFile[] = [];
  readonly addresses: string[] = [];
  /** Ids that no other work in the world has, the most lasting first: "handle:1721.1/42". */
  readonly keys: string[] = [];
  /** An id that another file may give to another work: "bibtex:quill2004". It counts only if there are no `keys`. */
  localId: string | undefined;
  access: StatedAccess | undefined;
  hidden: CatalogueEntry["hidden"];

  private readonly values: Partial<Record<Field, Value[]>> = {};
  private readonly leftovers = new Map<string, string[]>();
  private readonly seen = new Set<string>();

  /** Recto wrote it, so its texts are as they were meant. */
  get isOwn(): boolean {
    return this.keys.some((key) => key.startsWith("recto:"));
  }

  /** The first value of a field so far. */
  first(field: Field): string | undefined {
    return this.values[field]?.[0]?.text;
  }

  all(field: Field): string[] {
    return this.values[field]?.map(({ text }) => text) ?? [];
  }

  /** A text that may name a licence is given as a "licence". If it is more than that, or none, it goes to the rights. */
  add(field: Field, given: string | undefined, from: string, stated: StatedQualifiers = {}): void {
    const text = PROSE_FIELDS.has(field) ? tidyProse(given ?? "") : tidy(given ?? "");
    if (!text) return;
    if (text.length > LONGEST_VALUE) return this.leave(from, text);
    switch (field) {
      case "creator":
      case "contributor":
        return this.addName(field, { text }, from);
      case "date":
        return this.addDate(text, from);
      case "identifier":
        return this.addIdentifier(text, from, stated);
      case "licence":
        return this.addLicence(text, from);
      case "language":
        return this.put(field, languageTag(text), text, from);
      case "type":
      case "pages":
        return this.put(field, houseForm(field, text), text, from);
      default:
        return this.put(field, text, text, from, this.qualifiersIn(field, stated, from));
    }
  }

  addName(field: NameField, stated: StatedName, from: string): void {
    const name = stated.text && !this.isOwn ? { ...stated, text: nameAlone(stated.text) } : stated;
    if (name.text?.trim() !== stated.text?.trim()) this.leave(from, stated.text);
    const isOfBody = field === "funder" || field === "institution";
    const whole = [name.text, name.family, name.given, name.suffix].join(" ");
    if (whole.length > LONGEST_VALUE) return this.leave(from, whole);
    const formed = nameInHouseForm(isOfBody ? { ...name, kind: name.kind ?? "body" } : name);
    const text = !this.isOwn && (name.kind === "person" || name.given) ? withInitialsParted(formed) : formed;
    if (!text) return;
    const role = name.role && !isOfBody ? roleOf(name.role) : undefined;
    if (name.role && !role && !isOfBody) this.leave(`${from} role`, `${text}: ${name.role}`);
    const agent = this.agentOf(name, text, from);
    const qualifiers = { agent, role: role === usualRoleIn(field) ? undefined : role };
    this.put(field, text, tidy(name.text ?? "") || text, from, qualifiers);
  }

  /** Keeps what has no field. */
  leave(from: string, given: string | undefined): void {
    const text = tidyProse(given ?? "");
    if (!text || !this.isNew(["left", from, text])) return;
    const kept = this.leftovers.get(from);
    if (kept) kept.push(text);
    else this.leftovers.set(from, [text]);
  }

  finish(place: EntryPlace): CatalogueEntry {
    const { values, files, hidden } = this;
    if (this.seen.size === 0) throw new InputError("EMPTY_ENTRY", "The entry says nothing of a work.");
    if (!this.isOwn) {
      WORDED.forEach((field) => this.removeMarkup(field));
      this.placeArticle();
    }
    const access = strictest([this.access, ...(this.isOwn ? [] : this.all("note").map(closingIn))]);
    // The first identifier is the main one, and an address or a journal's ISSN is the least fit to be that.
    const unfitness = (value: Value): number => ["issn", "url"].indexOf(identifierOf(value).scheme);
    values.identifier?.sort((a, b) => unfitness(a) - unfitness(b));
    return {
      place,
      keys: this.keys.length > 0 ? [...new Set(this.keys)] : keysOfWork(values, this.localId),
      values,
      leftovers: Object.fromEntries(this.leftovers),
      files,
      addresses: [...new Set(this.addresses)],
      ...(access && { access }),
      ...(hidden && { hidden }),
    };
  }

  private removeMarkup(field: Field): void {
    for (const value of this.values[field] ?? []) {
      const plain = withoutMarkup(value.text);
      if (plain !== value.text) value.text = (PROSE_FIELDS.has(field) ? tidyProse(plain) : tidy(plain)) || value.text;
    }
  }

  /** A bare "Article" does not say where it appeared, but an ISSN or a volume does. */
  private placeArticle(): void {
    const [type] = this.values.type ?? [];
    const hasIssn = this.values.identifier?.some((value) => identifierOf(value).scheme === "issn");
    if (type && /^article$/i.test(type.text) && (hasIssn || this.values.volume)) type.text = "journal article";
  }

  private addDate(text: string, from: string): void {
    const date = statedDate(text);
    // A year beside the full date adds nothing.
    if (date?.isWhole && this.first("date")?.startsWith(date.text)) return;
    if (date && date.text.startsWith(`${this.first("date")}-`)) delete this.values.date;
    this.put("date", date?.text, text, from);
    if (!date?.isWhole) this.leave(from, text);
  }

  private addIdentifier(given: string, from: string, stated: StatedQualifiers): void {
    if (LOCAL_ADDRESS.test(given) && !this.isOwn) return this.leave(from, given);
    const scheme = IDENTIFIER_SCHEMES.find((one) => one === stated.scheme);
    const resolved = scheme === "url" ? withoutResolver(given) : undefined;
    const plain = resolved ?? (scheme ? statedIdentifier(given, scheme) : harvestedIdentifier(given, false));
    // The address of a DOI is that DOI.
    const shape = plain === undefined ? undefined : identifierOf({ text: plain }).scheme;
    if (plain && (shape === "doi" || shape === "handle")) {
      return this.put("identifier", statedIdentifier(plain, shape), given, from);
    }
    this.put("identifier", plain, given, from, scheme === shape ? {} : { scheme });
  }

  private addLicence(text: string, from: string): void {
    const exact = licenceOf(text)?.code;
    const named = exact ? [exact] : [...new Set(findLicences(text).map((found) => found.text))];
    const isTaken = named.length === 1 && (this.first("licence") ?? named[0]) === named[0];
    if (isTaken) this.put("licence", named[0], text, from);
    if (!isTaken || !exact) this.put("rights", text, text, from);
  }

  private qualifiersIn(field: Field, { language, scheme, funder }: StatedQualifiers, from: string): Qualifiers {
    const takes = builtInField(field)!.qualifiers;
    const fitsFunder = takes.includes("funder") && funder !== undefined && funder.length <= LONGEST_QUALIFIER;
    if (!fitsFunder) this.leave(`${from} funder`, funder);
    return {
      language: takes.includes("language") && language ? languageTag(language.trim()) : undefined,
      scheme: takes.includes("scheme") ? scheme : undefined,
      funder: fitsFunder ? tidy(funder) : undefined,
    };
  }

  private agentOf(name: StatedName, text: string, from: string): Agent | undefined {
    const orcid = orcidOf(name.orcid?.trim() ?? "");
    const ror = rorOf(name.ror?.trim() ?? "");
    const stated = [...new Set(name.affiliations?.map(tidy).filter(Boolean))];
    const kind = name.kind ?? (name.family || name.given || orcid ? "person" : ror ? "body" : undefined);
    const affiliations = stated.filter(({ length }) => length <= LONGEST_QUALIFIER).slice(0, MOST_AFFILIATIONS);
    const agent: Agent | undefined =
      kind === "body" ? { kind, ror } : kind || stated.length > 0 ? { kind: "person", orcid, affiliations } : undefined;
    if (name.orcid?.trim() && !agent?.orcid) this.leave(`${from} ORCID`, `${text}: ${name.orcid}`);
    if (name.ror?.trim() && !agent?.ror) this.leave(`${from} ROR`, `${text}: ${name.ror}`);
    for (const other of stated) if (!agent?.affiliations?.includes(other)) this.add("affiliation", other, from);
    return agent;
  }

  private put(field: Field, text: string | undefined, printed: string, from: string, given: Qualifiers = {}): void {
    if (!text) return this.leave(from, printed);
    const held = this.values[field] ?? [];
    if (SINGLE_FIELDS.has(field) && isNonEmpty(held)) {
      if (held[0].text === text) return;
      const second = SECOND_VALUES[field];
      return second ? this.put(second, text, printed, from, given) : this.leave(from, printed);
    }
    const qualifiers = qualifiersOf(given);
    // Two authors of one paper may both be "Wang, Y.".
    const mayRepeat = field === "creator" && /, (?:\p{Lu}\.?[ -]?)+$/u.test(text) && !qualifiers.agent?.orcid;
    if (!this.isNew([field, text, qualifiers.role, qualifiers.funder, qualifiers.agent?.orcid]) && !mayRepeat) return;
    if (held.length === MOST_VALUES) {
      throw new InputError("TOO_MANY_VALUES", `The field ${field} takes at most ${MOST_VALUES} values.`);
    }
    held.push({ ...statedValue(text, "catalogue"), printed, ...qualifiers });
    this.values[field] = held;
  }

  private isNew(parts: (string | undefined)[]): boolean {
    const key = parts.join("\0");
    if (this.seen.has(key)) return false;
    this.seen.add(key);
    return true;
  }
}

export const failedEntry = (place: EntryPlace, code: string, message: string): FailedEntry => ({
  place,
  failure: { code, message },
});

/** One entry. If `describe` throws an `InputError`, that entry fails, and no other. */
export function buildEntry(place: EntryPlace, describe: (entry: EntryBuilder) => void): CatalogueEntry | FailedEntry {
  try {
    const entry = new EntryBuilder();
    describe(entry);
    return entry.finish(place);
  } catch (error) {
    if (error instanceof InputError) return failedEntry(place, error.code, error.message);
    throw error;
  }
}
