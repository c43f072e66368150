import { uniq } from "es-toolkit";
import { decodeTime, isValid } from "ulid";
import { memoised } from "../../extraction/remembered.ts";
import { parseDate } from "../../extraction/values/dates/dates.ts";
import { LINK_FIELDS, type LinkField } from "../../extraction/values/fields.ts";
import { type Identifier, identifierOf } from "../../extraction/values/identifiers/schemes.ts";
import { kindOfAgent } from "../../extraction/values/names/agents.ts";
import { type Agent, HOST_SCHEMES, type HostScheme, type Qualifiers } from "../../extraction/values/qualifiers.ts";
import { type Language, languageOf, languageTag } from "../../extraction/values/vocabularies/languages.ts";
import { type Licence, licenceOf } from "../../extraction/values/vocabularies/licences.ts";
import { type RoleName, usualRoleIn } from "../../extraction/values/vocabularies/roles.ts";
import { type Family, TYPE_IN_HOST, type WorkType, workTypeOf } from "../../extraction/values/vocabularies/types.ts";
import type { Statement } from "../library/records/model/draft.ts";
import { type Access, isAccessTerm } from "./access-rights.ts";
import { fileUrl, type Item, recordUrl } from "./item.ts";

export interface Text {
  text: string;
  /** A language tag, where the value has one of its own. */
  language?: string;
}

export interface Name extends Agent {
  /** In house form. */
  text: string;
  role: RoleName;
  /** A person's. Someone with one name has only `family`. */
  family?: string;
  given?: string;
  suffix?: string;
}

type Optional = string | undefined;

/** The one description of a record from which every format is written. */
export interface Work {
  id: string;
  url: string;
  /** When its record was made. */
  entered: Date;
  /** "other" where the record has none, or one that is not COAR's. */
  type: WorkType;
  /** The record's own word for its type, if that is not COAR's. */
  genre: Optional;
  /** False where the record says nothing of its type. */
  hasType: boolean;
  title: Text | undefined;
  /** One that has another language than the title is its translation. */
  otherTitles: (Text & { isTranslation: boolean })[];
  creators: Name[];
  contributors: Name[];
  /** Those that the record does not tie to a name. */
  affiliations: string[];
  /** ISO 8601, as exact as it is known. */
  date: Optional;
  /** What stands in its place where that is no date, as a collection's default may not be: "undated". */
  dateInWords: Optional;
  publisher: Optional;
  edition: Optional;
  extent: Optional;
  /** The main one first. */
  identifiers: (Identifier & { text: string })[];
  series: { title: Optional; number: Optional } | undefined;
  host: { kind: HostScheme; title: Optional; volume: Optional; issue: Optional; pages: Optional } | undefined;
  otherHosts: string[];
  /** Of a thesis. Its institution is its publisher, unless the record names another. */
  degree: { name: Optional; department: Optional; institution: Optional; ror: Optional } | undefined;
  /** Grants that cannot be tied to a funder come last, without a name. */
  funding: { funder: Optional; ror: Optional; grants: string[] }[];
  abstracts: Text[];
  subjects: Text[];
  languages: Language[];
  /** The same, with any region: "pt-BR". */
  languageTags: string[];
  /** Those that are not in ISO 639. */
  otherLanguages: string[];
  notes: string[];
  coverage: string[];
  rights: string[];
  licence: Licence | undefined;
  /** Whatever else the record says that it is related to. */
  relations: string[];
  links: { relation: LinkField; id: string; url: string; title: Optional }[];
  /** The values of the library's own fields that Dublin Core is to carry. */
  mapped: { element: string; text: string }[];
  /** To its main file, in COAR's words. */
  access: Access;
  files: { url: string; mediaType: string | null; label?: Optional }[];
}

type Stated = { text: string } & Qualifiers;

const typeNamed = memoised(workTypeOf);

const HOST_OF: Partial<Record<Family, HostScheme>> = { paper: "meeting", chapter: "book" };

function nameOf(value: Stated, field: string): Name {
  const kind = kindOfAgent(value);
  const { text, role = usualRoleIn(field), agent } = value;
  const [family, given, ...rest] = kind === "person" ? text.split(", ") : [];
  // Spelt out, since copying objects by spreading them took a fifth of the time of a record in Dublin Core.
  const { orcid, ror, affiliations } = agent ?? {};
  return { kind, text, role, family, given, suffix: rest.join(", ") || undefined, orcid, ror, affiliations };
}

function fundingOf(funders: Stated[], grants: Stated[]): Work["funding"] {
  const [first, second] = funders;
  const giverOf = ({ funder }: Stated): Optional => funder ?? (second ? undefined : first?.text);
  const names = new Set([...funders.map(({ text }) => text), ...grants.map(giverOf).toSorted()]);
  return [...names].map((funder) => ({
    funder,
    ror: funders.find(({ text }) => text === funder)?.agent?.ror,
    grants: grants.filter((grant) => giverOf(grant) === funder).map(({ text }) => text),
  }));
}

function accessOf({ closed, files }: Item): Access {
  if (closed?.access === "embargoed") return { right: "embargoed", since: closed.since, until: closed.until };
  if (closed) return { right: "restricted" };
  return { right: files.length > 0 ? "open" : "metadata only" };
}

export function typeOf({ values, qualifiers }: Statement): Pick<Work, "type" | "genre" | "hasType"> {
  const word = values.type?.[0];
  const stated = word === undefined ? undefined : typeNamed(word);
  const hostKind = HOST_SCHEMES.find((kind) => kind === qualifiers?.source?.[0]?.scheme);
  // A host or a degree tells what a work is, where its type is missing or says no more than "article" or "text".
  const isVague = word === undefined || /^(?:article|text)$/i.test(word);
  const implied = isVague && (hostKind ? TYPE_IN_HOST[hostKind] : values.degree && "thesis");
  return {
    type: implied ? typeNamed(implied)! : (stated ?? typeNamed("other")!),
    genre: stated || implied ? undefined : word,
    hasType: Boolean(word ?? implied),
  };
}

export function dateOf({ values }: Statement): Optional {
  const text = values.date?.[0];
  return text === undefined || /^\d{4}(?:-\d\d){0,2}$/.test(text) ? text : parseDate(text)?.text;
}

export function workOf(item: Item, origin: string): Work {
  const texts = (field: string): string[] => item.values[field] ?? [];
  const one = (field: string): Optional => texts(field)[0];
  const all = (field: string): Stated[] =>
    texts(field).map((text, at) => ({ text, ...item.qualifiers?.[field]?.[at] }));
  const ifAny = <Parts extends object>(parts: Parts): Parts | undefined =>
    Object.values(parts).some(Boolean) ? parts : undefined;

  const [title] = all("title");
  const [host] = all("source");
  const [institution] = all("institution");
  const hostKind = HOST_SCHEMES.find((kind) => kind === host?.scheme);
  const { type, genre, hasType } = typeOf(item);
  const date = dateOf(item);
  const place = ifAny({ title: host?.text, volume: one("volume"), issue: one("issue"), pages: one("pages") });
  const licence = licenceOf(one("licence") ?? "");
  const titleLanguage = languageOf(title?.language ?? one("language") ?? "");
  return {
    id: item.id,
    url: recordUrl(origin, item.id),
    entered: new Date(isValid(item.id) ? decodeTime(item.id) : 0),
    type,
    genre,
    hasType,
    title,
    otherTitles: all("alternative").map((other) => ({
      ...other,
      isTranslation: other.language !== undefined && languageOf(other.language) !== titleLanguage,
    })),
    creators: all("creator").map((value) => nameOf(value, "creator")),
    contributors: all("contributor").map((value) => nameOf(value, "contributor")),
    affiliations: texts("affiliation"),
    date,
    dateInWords: date ? undefined : one("date"),
    publisher: one("publisher"),
    edition: one("edition"),
    extent: one("extent"),
    identifiers: all("identifier").map((value) => ({ text: value.text, ...identifierOf(value) })),
    series: ifAny({ title: one("series"), number: one("seriesNumber") }),
    host: place && { ...place, kind: hostKind ?? HOST_OF[type.family] ?? "journal" },
    otherHosts: texts("source").slice(1),
    degree: ifAny({
      name: one("degree"),
      department: one("department"),
      institution: institution?.text ?? (type.family === "thesis" ? one("publisher") : undefined),
      ror: institution?.agent?.ror,
    }),
    funding: fundingOf(all("funder"), all("grant")),
    abstracts: [...all("abstract"), ...all("otherAbstract")],
    subjects: all("subject"),
    languages: uniq(texts("language").flatMap((text) => languageOf(text) ?? [])),
    languageTags: uniq(texts("language").flatMap((text) => languageTag(text) ?? [])),
    otherLanguages: texts("language").filter((text) => !languageOf(text)),
    notes: texts("note"),
    coverage: texts("coverage"),
    // A harvested record may hold the other repository's terms of access, which would contradict `access`.
    // A statement that only names the access or the licence would stand twice.
    rights: texts("rights").filter((text) => !isAccessTerm(text) && !(licence && licenceOf(text) === licence)),
    licence,
    relations: texts("relation"),
    links: LINK_FIELDS.flatMap((relation) =>
      texts(relation).map((id) => ({ relation, id, url: recordUrl(origin, id), title: item.linkedTitles?.[id] })),
    ),
    mapped: (item.mapped ?? []).flatMap(({ name, element }) => texts(name).map((text) => ({ element, text }))),
    access: accessOf(item),
    files: item.files.map(({ id, mediaType, label }) => ({ url: fileUrl(origin, id), mediaType, label })),
  };
}
