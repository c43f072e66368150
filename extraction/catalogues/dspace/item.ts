import { InputError } from "../../input-error.ts";
import type { Field } from "../../values/model.ts";
import { orcidOf } from "../../values/names/agents.ts";
import { IDENTIFIER_SCHEMES, type IdentifierScheme } from "../../values/qualifiers.ts";
import { joinTexts, textsOf, wordCount } from "../../values/text.ts";
import { workTypeOf } from "../../values/vocabularies/types.ts";
import type { EntryBuilder } from "../entry.ts";
import { closingIn, strictest } from "../fields/access-statements.ts";
import { accessOf, type NamedText } from "../fields/access.ts";
import { identifiersInCitation, isCitation } from "../fields/identifiers.ts";
import { roleOf } from "../fields/names.ts";
import { thesisTypeOf } from "../fields/theses.ts";
import { tableOf } from "../table-of.ts";
import { handleIn, isUnregistered, keysOfHandle } from "./handles.ts";

/** Its name is such as "dc.contributor.author". */
export interface DspaceValue extends NamedText {
  language?: string;
  authority?: string;
}

export interface DspaceItem {
  values: DspaceValue[];
  handle?: string;
  /** A UUID since DSpace 6, and a running number before. */
  id?: string;
}

/** By names in small letters, without "dc." or "dcterms.". */
const FIELDS = tableOf<Field>({
  title: "title",
  alternative: "alternative title.alternative title.translated title.other",
  creator: "creator contributor.author",
  contributor: "contributor",
  affiliation: "contributor.affiliation",
  publisher: "publisher",
  abstract: "abstract description.abstract",
  note: "description description.note description.notes description.tableofcontents tableofcontents",
  subject: "subject",
  language: "language language.iso language.rfc3066",
  licence: "rights rights.uri rights.license rights.licence license oaire.licensecondition",
  rights: "rights.holder rightsholder",
  coverage: "coverage coverage.spatial coverage.temporal spatial temporal",
  source: "source source.title relation.ispartof ispartof relation.journal relation.conference oaire.citation.title",
  volume: "citation.volume source.volume oaire.citation.volume",
  issue: "citation.issue source.issue oaire.citation.issue",
  pages: "citation.pages source.pages format.pagerange oaire.citation.pages",
  edition: "description.edition oaire.citation.edition",
  extent: "extent format.extent",
  degree: "description.degree degree.name thesis.degree.name",
  department: "contributor.department degree.department thesis.degree.department",
  institution: "contributor.institution degree.grantor thesis.degree.grantor",
  funder: "description.sponsorship contributor.funder contributor.sponsor project.funder.name oaire.fundername",
  grant: "relation.projectid relation.grantno oaire.awardnumber",
  identifier: "identifier identifier.uri identifier.other identifier.govdoc identifier.citation bibliographiccitation",
  series: "relation.ispartofseries",
  relation:
    "relation haspart hasversion isversionof isformatof isreferencedby isreplacedby references replaces requires",
});

/** The first of these that an item has is its date. Those of its deposit are not the work's. */
const DATES = ["date.issued", "issued", "date", "date.created", "created", "date.copyright", "date.submitted"];
const FIRST_PAGES = ["oaire.citation.startpage", "citation.spage"];
const LAST_PAGES = ["oaire.citation.endpage", "citation.epage"];
/** A shorter description is a remark, such as "Includes an index". */
const SHORTEST_ABSTRACT = 30;
/** A longer text is an acknowledgement. */
const LONGEST_FUNDER = 12;
/** Who may have the old repository's copy, which says nothing of the rights in the work. */
const ACCESS_TERM = /^info:eu-repo\/|purl\.org\/coar\/access_right|^(?:open|closed|restricted|embargoed) ?access$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Since version 7, DSpace keeps these as items too. */
const NO_WORK = /^(?:Person|OrgUnit|Project|Funding|Equipment|Event)$/i;

const termOf = (name: string): string => name.toLowerCase().replace(/^(?:dc|dcterms)\./, "");

/** The field of a term that is known, or of one whose element says enough. */
function fieldOf(term: string): Field | undefined {
  const [element, qualifier = ""] = term.split(".");
  if (FIELDS.has(term)) return FIELDS.get(term);
  if (element === "subject") return /^(?:ddc|lcc|udc|classification)$/.test(qualifier) ? undefined : element;
  if (element === "contributor") return roleOf(qualifier) && element;
  if (element === "identifier") return schemeOf(term) && element;
  return element === "relation" && (qualifier === "uri" || FIELDS.get(qualifier) === element) ? element : undefined;
}

const schemeOf = (term: string): IdentifierScheme | undefined =>
  IDENTIFIER_SCHEMES.find(
    (scheme) => scheme !== "other" && term.replace(/\.e(?=is[sb]n)/, ".") === `identifier.${scheme}`,
  );

function addIdentifier(entry: EntryBuilder, { name, text }: DspaceValue): void {
  const term = termOf(name);
  const handle = handleIn(text);
  if (handle && isUnregistered(handle) && /^hdl:|hdl\.handle\.net/.test(text)) return entry.leave(name, text);
  if (!term.endsWith("citation") && !isCitation(text, entry.first("title"))) {
    return entry.add("identifier", text, name, { scheme: schemeOf(term) });
  }
  entry.add("note", text, name);
  for (const identifier of identifiersInCitation(text)) entry.add("identifier", identifier, name);
}

function addValue(entry: EntryBuilder, field: Field | undefined, value: DspaceValue): void {
  const { name, text, language, authority } = value;
  const orcid = orcidOf(authority?.split("::").at(-1) ?? "");
  if (authority && !orcid) entry.leave(`${name} authority`, `${text}: ${authority}`);
  if (field === "creator" || field === "contributor") {
    return entry.addName(field, { text, orcid, role: termOf(name).split(".")[1] }, name);
  }
  if (field === "identifier") return addIdentifier(entry, value);
  // The levels of a controlled vocabulary.
  if (field === "subject" && /^\p{Lu}[^:]*::\p{Lu}/u.test(text))
    return entry.add(field, text.replaceAll("::", " -- "), name, { language });
  if (field === "series") {
    // DSpace's form joins a series and its number so.
    const [, title = text, number] = /^(.*);([^;]*)$/s.exec(text) ?? [];
    if (entry.first("series") ?? entry.first("seriesNumber")) return entry.leave(name, text);
    entry.add("series", title, name);
    return entry.add("seriesNumber", number, name);
  }
  if (field === "funder" && wordCount(text) > LONGEST_FUNDER) return entry.add("note", text, name);
  const isOfCopy = (field === "licence" && ACCESS_TERM.test(text)) || (field === "extent" && text.endsWith(" bytes"));
  if (!field || isOfCopy) entry.leave(name, text);
  else entry.add(field, text, name, { language });
}

/** Of several words for its type, one of COAR's, and of a thesis the one that says its level. */
function typeOf(types: DspaceValue[], degree: string): string | undefined {
  const known = types.flatMap(({ text }) => workTypeOf(text)?.code ?? []).filter((code) => code !== "text");
  const type = known.find((code) => code !== "thesis") ?? known[0] ?? types[0]?.text;
  return type === "thesis" ? thesisTypeOf(degree) : type;
}

/** An item in qualified Dublin Core, from a row of DSpace's CSV or from a folder of its archive. */
export function describeItem(entry: EntryBuilder, { values, handle: stated, id }: DspaceItem): void {
  const termed = values.map((value) => ({ ...value, term: termOf(value.name) }));
  const all = (...terms: string[]): DspaceValue[] =>
    terms.flatMap((term) => termed.filter((value) => value.term === term));
  const entity = all("dspace.entity.type", "relationship.type").find(({ text }) => NO_WORK.test(text));
  if (entity) throw new InputError("BAD_ENTRY", `It describes no work: its entity type is ${entity.text}.`);
  const [date] = all(...DATES);
  const types = all("type");
  const pages = [...all(...FIRST_PAGES).slice(0, 1), ...all(...LAST_PAGES).slice(0, 1)];
  const hasAbstract = all("description.abstract", "abstract").length > 0;
  const abstract = hasAbstract
    ? undefined
    : all("description").find(({ text }) => wordCount(text) >= SHORTEST_ABSTRACT);
  const degree = all("thesis.degree.level", "thesis.degree.name", "description.degree", "degree.name");

  const type = typeOf(types, joinTexts(degree));
  entry.add("type", type, "dc.type");
  entry.add("pages", textsOf(pages).join("-"), pages[0]?.name ?? "");
  for (const value of termed) {
    const isType = types.includes(value) && [value.text, workTypeOf(value.text)?.code].includes(type);
    if (isType || pages.includes(value)) continue;
    addValue(entry, value === date ? "date" : value === abstract ? "abstract" : fieldOf(value.term), value);
  }
  // A remark on access may have any name, but for those of the work's own words and of the item's log.
  const remarks = termed.filter(({ term }) => /description|note/.test(term) && !/abstract|provenance/.test(term));
  entry.access = strictest([accessOf(values), ...remarks.map(({ text }) => closingIn(text))]);

  const handles = [stated ?? [], all("identifier.uri").flatMap(({ text }) => handleIn(text) ?? [])].flat();
  const [handle] = handles;
  if (handle) entry.keys.push(...keysOfHandle(handle, entry, [all("date.accessioned")[0]?.text]));
  if (handle && !isUnregistered(handle) && stated) entry.add("identifier", handle, "handle", { scheme: "handle" });
  entry.addresses.push(...handles.map((one) => `/handle/${one}`));
  if (id && UUID.test(id)) {
    entry.keys.push(`dspace:${id.toLowerCase()}`);
    entry.addresses.push(`/items/${id.toLowerCase()}`);
  } else if (id && id !== "+") {
    entry.localId = `dspace:${id}`;
    entry.leave("id", id);
  }
}
