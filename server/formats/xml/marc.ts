import { uniq } from "es-toolkit";
import type { LinkField } from "../../../extraction/values/fields.ts";
import { agentUrl, rorUrl } from "../../../extraction/values/identifiers/addresses.ts";
import { languageOf } from "../../../extraction/values/vocabularies/languages.ts";
import { ROLES } from "../../../extraction/values/vocabularies/roles.ts";
import { ACCESS_RIGHTS } from "../access-rights.ts";
import { mediumOf } from "../media.ts";
import { identifiersByBearer, placeInHost, present, seriesStatement } from "../phrases.ts";
import type { Name, Work } from "../work.ts";
import { fixedDataOf, isOnline, leaderOf } from "./marc-fixed.ts";
import { nonFilingLength } from "./non-filing.ts";
import type { XmlFormat } from "./xml-format.ts";
import { type Element, element, schemaOf } from "./xml.ts";

const namespace = "http://www.loc.gov/MARC21/slim";
const schema = "http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd";

type Field = Element & { tag: string };
type Identifiers = Work["identifiers"];
/** By code, in order. A "$" stands before each, since an object would put the digits first. */
type Subfields = Record<`$${string}`, string | string[] | undefined>;

/** Nothing, if no subfield has text. */
function field(tag: string, indicators: string, subfields: Subfields): Field[] {
  const content: Element[] = [];
  for (const [key, texts] of Object.entries(subfields)) {
    for (const text of Array.isArray(texts) ? texts : [texts])
      if (text) content.push(element("subfield", { code: key[1] }, text));
  }
  if (content.length === 0) return [];
  return [{ tag, xml: element("datafield", { tag, ind1: indicators[0], ind2: indicators[1] }, content).xml }];
}

const all = (tag: string, indicators: string, texts: string[]): Field[] =>
  texts.flatMap((text) => field(tag, indicators, { $a: text }));

/** Binary MARC holds 9,999 bytes in a field. */
const MOST_NOTE_BYTES = 9900;
/** As many characters as always fit, up to a space where there is one. */
const STRETCH = /.{1,2400}(?: |$)|.{1,2400}/gu;

/** A note on one line. One that is too long for a field goes on in the next. */
function notes(tag: string, indicators: string, texts: string[]): Field[] {
  const pieces = texts
    .map((text) => text.replace(/[\t\n\r]+/g, " "))
    .flatMap((text) =>
      Buffer.byteLength(text) > MOST_NOTE_BYTES ? Array.from(text.matchAll(STRETCH), ([piece]) => piece) : text,
    )
    .map((piece) => piece.trim());
  return all(tag, indicators, pieces);
}

/** `series` is 1 for the main entry, and 7 for an added one. */
function nameField(series: 1 | 7, name: Name): Field[] {
  const [code, term] = ROLES[name.role].relator;
  const rest = { $e: term, $u: name.affiliations?.join("; "), $4: code, $1: agentUrl(name) };
  if (name.kind === "body") return field(`${series}10`, "2 ", { $a: name.text, ...rest });
  const heading = present(name.family, name.given).join(", ");
  return field(`${series}00`, name.given ? "1 " : "0 ", { $a: heading, $c: name.suffix, ...rest });
}

const bareIsbn = (isbn: string): string => isbn.replace(/[ -]/g, "").toUpperCase();

const SOURCE_CODES = { doi: "doi", handle: "hdl", urn: "urn", url: "uri", arxiv: "arxiv" };

function identifierField({ scheme, bare }: Identifiers[number]): Field[] {
  switch (scheme) {
    case "isbn":
      return field("020", "  ", { $a: bareIsbn(bare) });
    case "issn":
      return field("022", "  ", { $a: bare });
    case "report":
      return field("088", "  ", { $a: bare });
    case "other":
      return field("024", "8 ", { $a: bare });
    default:
      return field("024", "7 ", { $a: bare, $2: SOURCE_CODES[scheme] });
  }
}

function languageFields({ languages, abstracts, links }: Work): Field[] {
  const ofAbstracts = abstracts.flatMap(({ language }) => (language && languageOf(language)) || []);
  const isTranslation = links.some(({ relation }) => relation === "translationOf");
  return field("041", isTranslation ? "1 " : "  ", {
    $a: languages.map(({ bibliographic }) => bibliographic),
    $b: uniq(ofAbstracts.map(({ bibliographic }) => bibliographic)),
  });
}

function titleFields({ title, otherTitles, languages }: Work, hasMainEntry: boolean): Field[] {
  const parted = (text: string): Subfields => {
    const [, main, rest] = /^(.+?) ?: (.+)$/s.exec(text) ?? [];
    return { $a: main ?? text, $b: rest };
  };
  // Every record must have a 245.
  const text = title?.text ?? "[Untitled]";
  const language = title?.language ? languageOf(title.language) : languages[0];
  return [
    ...field("245", `${hasMainEntry ? 1 : 0}${nonFilingLength(text, language?.code)}`, parted(text)),
    ...otherTitles.flatMap((other) => field("246", other.isTranslation ? "31" : "33", parted(other.text))),
  ];
}

/** Of a work without a file, the record does not say whether it is on paper or online. */
function physicalFields(work: Work): Field[] {
  const online = isOnline(work);
  const [term, code] = mediumOf(work.type).content;
  const [media, carrier] = online
    ? [
        { $a: "computer", $b: "c" },
        { $a: "online resource", $b: "cr" },
      ]
    : [
        { $a: "unspecified", $b: "z" },
        { $a: "unspecified", $b: "zu" },
      ];
  const extent = online ? present("1 online resource", work.extent && `(${work.extent})`).join(" ") : work.extent;
  return [
    ...field("300", "  ", { $a: extent }),
    ...field("336", "  ", { $a: term, $b: code, $2: "rdacontent" }),
    ...field("337", "  ", { ...media, $2: "rdamedia" }),
    ...field("338", "  ", { ...carrier, $2: "rdacarrier" }),
  ];
}

function seriesFields({ series }: Work, issns: Identifiers): Field[] {
  if (!series) return [];
  if (!series.title) return all("500", "  ", [seriesStatement(series)]);
  return field("490", "0 ", { $a: series.title, $x: issns.map(({ bare }) => bare), $v: series.number });
}

function degreeFields({ type, degree, date }: Work): Field[] {
  const { name, institution, department, ror } = degree ?? {};
  const isThesis = type.family === "thesis" || name !== undefined;
  const [code, term] = isThesis ? ["dgg", "degree granting institution"] : ROLES.contributor.relator;
  const kind = name ? undefined : type.code;
  const body = { $a: institution ?? department, $b: institution && department, $e: term, $4: code };
  return [
    ...(isThesis ? field("502", "  ", { $g: kind, $b: name, $c: institution, $d: date?.slice(0, 4) }) : []),
    // A ROR id names the whole institution, and so not a heading that goes down to a department.
    ...(body.$a ? field("710", "2 ", { ...body, $1: department ? undefined : rorUrl(ror) }) : []),
  ];
}

function hostFields({ host, otherHosts }: Work, identifiers: Identifiers): Field[] {
  if (!host) return [];
  const of = (wanted: string): string[] =>
    identifiers.filter(({ scheme }) => scheme === wanted).map(({ bare }) => bare);
  const [issn, ...otherIssns] = of("issn");
  return [
    ...field("773", "0 ", {
      $7: host.kind === "journal" ? "nnas" : "nnam",
      $t: host.title,
      $g: placeInHost(host),
      // This subfield does not repeat.
      $x: issn,
      $z: of("isbn").map(bareIsbn),
      $o: otherIssns.map((other) => `ISSN ${other}`),
    }),
    ...otherHosts.flatMap((title) => field("773", "0 ", { $t: title })),
  ];
}

function rightsFields({ access, rights, licence }: Work): Field[] {
  const { label, uri } = ACCESS_RIGHTS[access.right];
  const opens = access.right === "embargoed" ? access.until.replaceAll("-", "") : undefined;
  const restriction = { open: "0 ", embargoed: "1 ", restricted: "1 ", "metadata only": "  " }[access.right];
  return [
    ...field("506", restriction, { $a: label, $g: opens, $u: uri }),
    ...notes("540", "  ", rights),
    ...field("540", "  ", { $a: licence?.label, $u: licence?.url }),
  ];
}

const LINK_TAGS: Record<LinkField, [tag: string, indicators: string]> = {
  replaces: ["780", "02"],
  partOf: ["773", "0 "],
  translationOf: ["765", "0 "],
};

/** Fields stand in the order of their tags, but people and bodies keep the order of the byline. */
const rankOf = ({ tag }: Field): number => (tag === "710" ? 700 : Number(tag));

export const marc: XmlFormat = {
  namespace,
  schema,
  write(work, repository) {
    // A work that has only editors is entered under its title.
    const main = work.creators.find(({ role }) => role === "author");
    const added = [...work.creators.filter((name) => name !== main), ...work.contributors];
    const identifiers = identifiersByBearer(work);
    const abstracts = work.abstracts.map(({ text }) => text);
    const fields = [
      identifiers.own.flatMap(identifierField),
      field("040", "  ", { $a: repository.name, $b: "eng", $c: repository.name }),
      languageFields(work),
      main ? nameField(1, main) : [],
      titleFields(work, main !== undefined),
      field("250", "  ", { $a: work.edition }),
      field("264", " 1", { $b: work.publisher, $c: work.date ?? work.dateInWords }),
      physicalFields(work),
      seriesFields(work, identifiers.series),
      notes("500", "  ", [...work.notes, ...work.affiliations]),
      rightsFields(work),
      notes("520", "3 ", abstracts),
      all("522", "  ", work.coverage),
      work.funding.flatMap(({ funder, grants }) => field("536", "  ", { $a: funder, $c: grants })),
      all("546", "  ", work.otherLanguages),
      work.subjects.flatMap(({ text }) => field("653", "  ", { $a: text })),
      work.hasType ? field("655", " 4", { $a: work.genre ?? work.type.code }) : [],
      added.flatMap((name) => nameField(7, name)),
      degreeFields(work),
      hostFields(work, identifiers.host),
      work.links.flatMap(({ relation, id, url, title }) =>
        field(...LINK_TAGS[relation], { $t: title, $o: url, $w: id }),
      ),
      work.relations.flatMap((text) => field("787", "0 ", { $n: text })),
      field("856", "42", { $u: work.url }),
      // Only the main file is the resource itself. The others are related to it.
      work.files.flatMap(({ url, mediaType, label }, at) =>
        field("856", at === 0 && work.access.right === "open" ? "40" : "42", {
          $3: label,
          $q: mediaType ?? undefined,
          $u: url,
        }),
      ),
    ].flat();
    return element(
      "record",
      schemaOf(namespace, schema),
      element("leader", {}, leaderOf(work)),
      element("controlfield", { tag: "001" }, work.id),
      element("controlfield", { tag: "008" }, fixedDataOf(work)),
      fields.sort((a, b) => rankOf(a) - rankOf(b)),
    );
  },
};
