import { splitAt } from "../../../common/non-empty.ts";
import type { HostScheme } from "../../../extraction/values/qualifiers.ts";
import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import { pageRange } from "../phrases.ts";
import type { Work } from "../work.ts";
import {
  authorsOf,
  bareOf,
  familyOf,
  issuerOf,
  languageCodeOf,
  namesIn,
  oneLine,
  pairsOf,
  reportNumberOf,
} from "./reference.ts";

export interface MetaTag {
  name: string;
  content: string;
}

/** Google Scholar follows a link to a PDF only within the folder of the page that has it. */
export function fullTextUrl({ access, files, url }: Work): string | undefined {
  return access.right === "open" && files[0]?.mediaType === "application/pdf" ? `${url}/fulltext.pdf` : undefined;
}

const ISSUER_TAGS: Partial<Record<Family, string>> = {
  thesis: "citation_dissertation_institution",
  report: "citation_technical_report_institution",
};

const HOST_TAGS: Record<HostScheme, string> = {
  journal: "citation_journal_title",
  meeting: "citation_conference_title",
  book: "citation_inbook_title",
};

/** Scholar reads a full date or a year alone. */
function scholarDate(date: string): string {
  const parts = splitAt(date, "-");
  return parts.length === 3 ? parts.join("/") : parts[0];
}

function scholarTags(work: Work): [string, string][] {
  const family = familyOf(work);
  const { first, last } = pageRange(work.host?.pages);
  return pairsOf({
    citation_title: work.title?.text,
    citation_author: authorsOf(work).map(({ text }) => text),
    citation_editor: namesIn(work, "editor").map(({ text }) => text),
    citation_publication_date: work.date && scholarDate(work.date),
    [ISSUER_TAGS[family] ?? "citation_publisher"]: issuerOf(work),
    citation_dissertation_name: family === "thesis" && work.degree?.name,
    citation_technical_report_number: family === "report" && reportNumberOf(work),
    [HOST_TAGS[work.host?.kind ?? "journal"]]: work.host?.title,
    citation_volume: work.host?.volume,
    citation_issue: work.host?.issue,
    citation_firstpage: first,
    citation_lastpage: last,
    citation_doi: bareOf(work, "doi")[0],
    citation_isbn: bareOf(work, "isbn"),
    citation_issn: bareOf(work, "issn"),
    citation_arxiv_id: bareOf(work, "arxiv")[0],
    citation_keywords: work.subjects.map(({ text }) => text).join("; "),
    citation_language: languageCodeOf(work),
    citation_abstract_html_url: work.url,
    citation_pdf_url: fullTextUrl(work),
  });
}

function dublinCoreTags(work: Work): [string, string][] {
  const texts = (values: { text: string }[]): string[] => values.map(({ text }) => text);
  return pairsOf({
    "DC.title": work.title?.text,
    "DC.creator": texts(work.creators),
    "DC.contributor": texts(work.contributors),
    "DC.date": work.date ?? work.dateInWords,
    "DC.publisher": work.publisher,
    "DC.identifier": texts(work.identifiers),
    "DC.subject": texts(work.subjects),
    "DC.type": work.hasType && (work.genre ?? work.type.code),
    "DC.language": [...work.languageTags, ...work.otherLanguages],
    "DC.rights": [...work.rights, work.licence?.url],
    "DC.description": work.abstracts[0]?.text,
  });
}

/** The `meta` elements of a record's page. */
export const metaTagsOf = (work: Work): MetaTag[] =>
  [...scholarTags(work), ...dublinCoreTags(work)].map(([name, text]) => ({ name, content: oneLine(text) }));
