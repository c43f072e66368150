import type { LinkField } from "../../../extraction/values/fields.ts";
import { agentUrl, rorUrl } from "../../../extraction/values/identifiers/addresses.ts";
import type { Family } from "../../../extraction/values/vocabularies/types.ts";
import type { Name, Work } from "../work.ts";
import { fullTextUrl } from "./meta-tags.ts";
import { authorsOf, bareOf, familyOf, genreOf, languageCodeOf, namesIn, reportNumberOf } from "./reference.ts";

const FAMILIES: Record<Family, string> = {
  report: "Report",
  thesis: "Thesis",
  article: "ScholarlyArticle",
  paper: "ScholarlyArticle",
  preprint: "ScholarlyArticle",
  chapter: "Chapter",
  book: "Book",
  other: "CreativeWork",
};

function organisation(name: string | undefined, ror?: string): object | undefined {
  return name ? { "@type": "Organization", name, sameAs: rorUrl(ror) } : undefined;
}

function agent({ kind, text, family, given, orcid, ror, affiliations }: Name): object | undefined {
  if (kind === "body") return organisation(text, ror);
  return {
    "@type": "Person",
    name: text,
    familyName: given && family,
    givenName: given,
    sameAs: agentUrl({ orcid }),
    affiliation: affiliations?.map((name) => organisation(name)),
  };
}

/** An article is part of an issue, which is part of a volume, which is part of its journal. */
function hostOf(work: Work): object | undefined {
  const { kind, title: name, volume, issue } = work.host ?? {};
  if (!name) return undefined;
  let host: object =
    kind === "journal"
      ? { "@type": "Periodical", name, issn: bareOf(work, "issn") }
      : { "@type": "Book", name, isbn: bareOf(work, "isbn") };
  if (volume) host = { "@type": "PublicationVolume", volumeNumber: volume, isPartOf: host };
  if (issue) host = { "@type": "PublicationIssue", issueNumber: issue, isPartOf: host };
  return host;
}

function described(work: Work): object {
  const family = familyOf(work);
  const authors = authorsOf(work);
  const editors = namesIn(work, "editor");
  const translators = namesIn(work, "translator");
  const cited = new Set([...authors, ...editors, ...translators]);
  const linked = (wanted: LinkField): object[] =>
    work.links.filter(({ relation }) => relation === wanted).map(({ url }) => ({ "@type": "CreativeWork", url }));
  const series = work.series?.title && { "@type": "CreativeWorkSeries", name: work.series.title };
  const pdf = fullTextUrl(work);
  return {
    "@context": "https://schema.org",
    "@type": FAMILIES[family],
    url: work.url,
    name: work.title?.text,
    alternateName: work.otherTitles.map(({ text }) => text),
    author: authors.map(agent),
    editor: editors.map(agent),
    translator: translators.map(agent),
    contributor: [...work.creators, ...work.contributors].filter((name) => !cited.has(name)).map(agent),
    datePublished: work.date,
    publisher: organisation(work.publisher),
    sourceOrganization: organisation(work.degree?.institution, work.degree?.ror),
    genre: genreOf(work),
    ...(family === "thesis" && { inSupportOf: work.degree?.name }),
    ...(family === "report" && { reportNumber: reportNumberOf(work) }),
    ...(family === "book" && { isbn: bareOf(work, "isbn"), bookEdition: work.edition }),
    isPartOf: [hostOf(work), series, ...linked("partOf")].filter(Boolean),
    pagination: work.host?.pages,
    translationOfWork: linked("translationOf"),
    identifier: work.identifiers.map(({ text }) => text),
    funder: work.funding.flatMap(({ funder, ror }) => organisation(funder, ror) ?? []),
    abstract: work.abstracts[0]?.text,
    keywords: work.subjects.map(({ text }) => text),
    inLanguage: languageCodeOf(work),
    license: work.licence?.url,
    encoding: pdf && { "@type": "MediaObject", contentUrl: pdf, encodingFormat: "application/pdf" },
  };
}

/** In the terms of schema.org. Every "<" is escaped, so that no title can end the script that holds it. */
export function jsonLdOf(work: Work): string {
  const unlessEmpty = (_: string, value: unknown): unknown =>
    Array.isArray(value) && value.length === 0 ? undefined : value;
  return JSON.stringify(described(work), unlessEmpty).replaceAll("<", "\\u003c");
}
