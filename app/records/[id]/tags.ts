import type { Metadata } from "next";
import { textsOf } from "@/_lib/fields";
import type { FullRecord } from "./load";

const isDoi = (text: string): boolean => /^10\.\d{4,9}\//.test(text);

function pdfUrl({ filesPublic, sources, url }: FullRecord): string | undefined {
  const pdf = sources.find(
    ({ kind, document }) => kind === "FILE" && document?.mediaType === "application/pdf",
  )?.document;
  return filesPublic && pdf ? new URL(pdf.url, url).href : undefined;
}

/** Google Scholar's tags and Dublin Core. A record that visitors cannot see has none, whoever is looking. */
export function tagsOf(record: FullRecord): Metadata {
  const title = record.title ?? "Untitled";
  if (!record.public) return { title, robots: { index: false } };
  const all = (name: string): string[] => textsOf(record, name);
  const standard = (label: string): string[] =>
    record.identifiers.filter((text) => text.startsWith(`${label} `)).map((text) => text.slice(label.length + 1));
  const [type = "report"] = all("type");
  const publisherTag =
    type === "thesis"
      ? "dissertation_institution"
      : /article|conference/.test(type)
        ? "publisher"
        : "technical_report_institution";
  const tags = {
    citation_title: title,
    citation_author: record.creators,
    citation_publication_date: record.date?.replaceAll("-", "/"),
    [`citation_${publisherTag}`]: record.publisher,
    citation_technical_report_number: record.identifiers.find((text) => !isDoi(text) && !/^IS[BS]N /.test(text)),
    [type === "conference paper" ? "citation_conference_title" : "citation_journal_title"]: all("source"),
    citation_doi: record.identifiers.find(isDoi),
    citation_isbn: standard("ISBN"),
    citation_issn: standard("ISSN"),
    citation_language: all("language"),
    citation_abstract_html_url: record.url,
    citation_pdf_url: pdfUrl(record),
    ...Object.fromEntries(
      [
        "title",
        "creator",
        "contributor",
        "date",
        "publisher",
        "identifier",
        "subject",
        "type",
        "language",
        "rights",
      ].map((name) => [`DC.${name}`, all(name)]),
    ),
    "DC.description": record.abstract,
  };
  const other = Object.fromEntries(
    Object.entries(tags).flatMap(([name, value]) => (value?.length ? [[name, value]] : [])),
  );
  return { title, description: record.abstract?.slice(0, 300), alternates: { canonical: record.url }, other };
}

/** With every "<" escaped, so that no title can end the script that holds it. */
export function jsonLdOf(record: FullRecord): string {
  const [type = ""] = textsOf(record, "type");
  const pdf = pdfUrl(record);
  const work = {
    "@context": "https://schema.org",
    "@type":
      {
        thesis: "Thesis",
        report: "Report",
        article: "ScholarlyArticle",
        preprint: "ScholarlyArticle",
        "journal article": "ScholarlyArticle",
        "conference paper": "ScholarlyArticle",
      }[type] ?? "CreativeWork",
    url: record.url,
    name: record.title ?? undefined,
    author: record.creators.map((name) => ({ "@type": name.includes(",") ? "Person" : "Organization", name })),
    datePublished: record.date ?? undefined,
    publisher: record.publisher ? { "@type": "Organization", name: record.publisher } : undefined,
    identifier: record.identifiers,
    abstract: record.abstract ?? undefined,
    keywords: textsOf(record, "subject"),
    inLanguage: textsOf(record, "language")[0],
    encoding: pdf && { "@type": "MediaObject", contentUrl: pdf, encodingFormat: "application/pdf" },
  };
  return JSON.stringify(work).replaceAll("<", "\\u003c");
}
