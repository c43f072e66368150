import { uniq } from "es-toolkit";
import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import { ACCESS_RIGHTS, EMBARGO_END } from "../access-rights.ts";
import { filesOfWhole, hostStatement, mediaTypesOf, present, resolvable, seriesStatement } from "../phrases.ts";
import type { Work } from "../work.ts";
import { inLanguages, type XmlFormat } from "./xml-format.ts";
import { each, element, schemaOf } from "./xml.ts";

const namespace = "http://www.openarchives.org/OAI/2.0/oai_dc/";
const schema = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd";

const ROOT = { ...schemaOf(namespace, schema, "oai_dc"), "xmlns:dc": "http://purl.org/dc/elements/1.1/" };

/** The `info:eu-repo` term for a type, or else for its family. A thesis of no stated level has none. */
const EU_REPO_TYPES: Partial<Record<string, string>> = {
  "doctoral thesis": "doctoralThesis",
  "master thesis": "masterThesis",
  "bachelor thesis": "bachelorThesis",
  "working paper": "workingPaper",
  "book review": "review",
  "contribution to journal": "contributionToPeriodical",
  review: "review",
  lecture: "lecture",
  patent: "patent",
  annotation: "annotation",
};
const EU_REPO_FAMILIES: Partial<Record<Family, string>> = {
  report: "report",
  article: "article",
  paper: "conferenceObject",
  preprint: "preprint",
  book: "book",
  chapter: "bookPart",
  other: "other",
};

function typesOf({ type, genre, hasType }: Work): string[] {
  if (genre || !hasType) return present(genre);
  const term = EU_REPO_TYPES[type.code] ?? EU_REPO_FAMILIES[type.family];
  return present(type.code, type.uri, term && `info:eu-repo/semantics/${term}`);
}

/** The people and bodies behind a work, other than its creators and its publisher. */
function contributorsOf({ creators, contributors, affiliations, degree, funding, publisher }: Work): string[] {
  const names = present(
    ...contributors.map(({ text }) => text),
    ...affiliations,
    ...[...creators, ...contributors].flatMap((name) => name.affiliations ?? []),
    degree?.department,
    degree?.institution === publisher ? undefined : degree?.institution,
    ...funding.map(({ funder }) => funder),
  );
  return uniq(names);
}

/** What shares an element with other things says what it is, for people and for `readDublinCore`. */
function remarksOf({ degree, edition, notes }: Work): string[] {
  return present(
    degree?.name && `Degree: ${degree.name}`,
    edition && `Edition: ${edition}`,
    ...notes.map((note) => `Note: ${note}`),
  );
}

function relationsOf({ relations, links, series, funding }: Work): string[] {
  return present(
    ...relations,
    ...links.map(({ url }) => url),
    series && seriesStatement(series),
    ...funding.flatMap(({ funder, grants }) => grants.map((grant) => `Grant: ${present(grant, funder).join(" ; ")}`)),
  );
}

export const dublinCore: XmlFormat = {
  namespace,
  schema,
  write(work) {
    const { access, host } = work;
    const { euRepo, uri } = ACCESS_RIGHTS[access.right];
    const embargoEnd = access.right === "embargoed" ? EMBARGO_END + access.until : undefined;
    return element(
      "oai_dc:dc",
      ROOT,
      inLanguages("dc:title", [work.title, ...work.otherTitles]),
      work.creators.map(({ text }) => element("dc:creator", {}, text)),
      inLanguages("dc:subject", work.subjects),
      inLanguages("dc:description", work.abstracts),
      each("dc:description", remarksOf(work)),
      each("dc:publisher", present(work.publisher)),
      each("dc:contributor", contributorsOf(work)),
      each("dc:date", present(work.date, work.dateInWords, embargoEnd)),
      each("dc:type", typesOf(work)),
      each("dc:source", present(host && hostStatement(host), ...work.otherHosts)),
      each("dc:language", [...work.languageTags, ...work.otherLanguages]),
      each("dc:relation", relationsOf(work)),
      each("dc:coverage", work.coverage),
      each("dc:rights", present(...work.rights, work.licence?.url, euRepo, uri)),
      each("dc:identifier", [
        work.url,
        ...work.identifiers.map(resolvable),
        ...filesOfWhole(work).map(({ url }) => url),
      ]),
      each("dc:format", present(...mediaTypesOf(work), work.extent)),
      work.mapped.map((value) => element(`dc:${value.element}`, {}, value.text)),
    );
  },
};
