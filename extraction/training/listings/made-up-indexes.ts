import { groupBy } from "../../lists.ts";
import { inTurn } from "../turns.ts";
import type { LabelledPage } from "./labelled-page.ts";
import { type TITLES, type IndexedWork, worksIn } from "./made-up-works.ts";

/** A work's values as one index prints them. Those that its markup does not use are not in its truth. */
interface PrintedWork extends IndexedWork {
  names: string[];
  /** The names, with commas and "and". */
  authors: string;
  number: string;
  date: string;
  link: string;
}

interface IndexStyle {
  heading: string;
  language?: keyof typeof TITLES;
  mostPeople?: number;
  name?: (given: string, family: string) => string;
  number?: (work: IndexedWork) => string;
  /** As printed, and as ISO 8601. */
  date?: (work: IndexedWork) => [string, string];
  link?: (work: IndexedWork) => string;
  /** What stands before and after the entries, or each year's. */
  around?: [string, string];
  byYear?: boolean;
  entry: (work: PrintedWork, at: number) => string;
}

const two = (number: number): string => String(number).padStart(2, "0");
const monthIn = (locale: string, { month }: IndexedWork): string =>
  new Date(2000, month - 1).toLocaleString(locale, { month: "long" });
const iso = ({ year, month, day }: IndexedWork): string => `${year}-${two(month)}-${two(day)}`;
const year = (work: IndexedWork): [string, string] => [`${work.year}`, `${work.year}`];
const month = (work: IndexedWork): [string, string] => [`${monthIn("en", work)} ${work.year}`, iso(work).slice(0, 7)];
const day = (work: IndexedWork): [string, string] => [`${monthIn("en", work)} ${work.day}, ${work.year}`, iso(work)];
const code = ({ year: full, serial }: IndexedWork): string => `HL-TR-${two(full % 100)}-${serial}`;
const serial = (work: IndexedWork): string => `${work.serial}`;
const yearly = (work: IndexedWork): string => `${work.year}-${two(work.month)}`;
const pdf = (work: IndexedWork): string => `files/${work.serial}.pdf`;
const landing = (work: IndexedWork): string => `item/${7000 + 13 * work.serial}/`;
const initials = (given: string): string => given.replace(/(\p{Lu})[\p{Ll}.]*/gu, "$1.");
const short = (given: string, family: string): string => `${initials(given)} ${family}`;
const inverted = (given: string, family: string): string => `${family}, ${given}`;
const table = (tag: string, ...headings: string[]): [string, string] => [
  `<table><tr>${headings.map((heading) => `<${tag}><b>${heading}</b></${tag}>`).join("")}</tr>`,
  "</table>",
];
const row = (...cells: string[]): string => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
const a = (href: string, text: string): string => `<a href="${href}">${text}</a>`;
const UL: [string, string] = ["<ul>", "</ul>"];
const wrapped = (text: string): string => text.replace(/(.{1,66})(?: |$)/g, "$1\n     ").trimEnd();

// prettier-ignore
const STYLES: Record<string, IndexStyle> = {
  "table": { heading: "Technical Reports", number: code, date: month, link: pdf, around: table("th", "Number", "Title", "Author(s)", "Date", "Download"),
    entry: (w) => row(w.number, w.title, w.authors, w.date, a(w.link, "PDF")) },
  "table without headings": { heading: "Research Memoranda", number: serial, date: year, link: pdf, name: short, around: ["<table>", "</table>"],
    entry: (w) => row(a(w.link, w.number), w.authors, w.title, w.date) },
  "table with title and authors in one cell": { heading: "Working Paper Series", number: yearly, link: pdf, around: table("th", "No.", "Title / Authors"),
    entry: (w) => row(w.number, `${a(w.link, w.title)}<br>${w.authors}`) },
  "table with two rows for each": { heading: "Laboratory Reports", number: code, date: month, link: pdf, around: ["<table>", "</table>"],
    entry: (w) => row(`<b>${w.number}</b>`, a(w.link, w.title)) + row("", `<i>${w.authors}</i>, ${w.date}`) },
  "table of theses": { heading: "Past Theses", mostPeople: 1, date: year, link: pdf, around: table("td", "Year", "Name", "Thesis", "Advisor", "Degree"),
    entry: (w, at) => row(w.date, w.authors, a(w.link, w.title), w.advisor, at % 3 ? "M.Sc." : "Ph.D.") },
  "table of standards": { heading: "Published Standards", mostPeople: 0, number: (w) => `HS ${w.serial}-${w.month}`, link: landing,
    date: (w) => [`${w.month}/${w.day}/${w.year}`, iso(w)], around: table("th", "Standard", "Title", "Status", "Release Date"),
    entry: (w, at) => row(w.number, a(w.link, w.title), at % 4 ? "Final" : "Withdrawn", w.date) },
  "German table": { heading: "Arbeitspapiere", language: "de", number: serial, link: pdf, name: inverted,
    date: (w) => [`${two(w.day)}.${two(w.month)}.${w.year}`, iso(w)], around: table("th", "Nr.", "Verfasser", "Titel", "Datum"),
    entry: (w) => row(w.number, w.names.join("; "), `${w.title} (${a(w.link, "PDF, 420 KB")})`, w.date) },
  "terms that are numbers": { heading: "Tech Reports", number: code, date: month, link: pdf, around: ["<dl>", "</dl>"],
    entry: (w) => `<dt>${w.number}<dd>${w.authors}. <i>${w.title}</i>. ${w.date}. [${a(`ps/${w.serial}.ps.gz`, "ps")}] [${a(w.link, "pdf")}]` },
  "terms that are titles": { heading: "Discussion Papers", date: day, link: pdf, around: ["<dl>", "</dl>"],
    entry: (w) => `<dt>${a(w.link, w.title)}</dt><dd>by ${w.authors}</dd><dd>${w.date}</dd><dd>${w.abstract}</dd>` },
  "preformatted columns": { heading: "Index of Memos", number: (w) => `M-${w.serial}`, date: year, link: pdf, mostPeople: 1, name: short, around: ["<pre>", "</pre>"],
    entry: (w) => `${a(w.link, w.number)}   ${w.date}   ${w.authors.padEnd(24)}  ${w.title}` },
  "preformatted paragraphs": { heading: "Index of Specifications", number: (w) => `0${w.serial}`, date: month, name: short, around: ["<pre>", "</pre>"],
    entry: (w) => `${wrapped(`${w.number} ${w.title}. ${w.names.join(", ")}. ${w.date}. (Format: TXT) (Status: INFORMATIONAL)`)}\n` },
  "preformatted labels": { heading: "Technical Report Abstracts", number: code, date: month, around: ["<pre>", "</pre>"],
    entry: (w) => `Number:  ${w.number}\nTitle:   ${w.title}\nAuthors: ${w.authors}\nDate:    ${w.date}\nPages:   ${w.day}\n` },
  "citations": { heading: "Technical Reports", number: code, date: month, link: pdf, name: short, around: ["<ol>", "</ol>"],
    entry: (w) => `<li>${w.authors}. ${w.title}${w.title.endsWith("?") ? "" : "."} Technical Report ${w.number}, Harbour Laboratory, ${w.date}. ${a(w.link, "PDF")}` },
  "series under years": { heading: "Working Papers", number: yearly, date: year, link: landing, byYear: true, around: UL,
    entry: (w) => `<li><b>${w.number} ${a(w.link, w.title)}</b><br><i>by</i> ${w.names.join(" &amp; ")}` },
  "repository citations": { heading: "Browse by Type: Thesis", mostPeople: 1, date: year, link: landing, name: inverted,
    entry: (w) => `<p><span class="person_name">${w.authors}</span> (${w.date}) ${a(w.link, `<em>${w.title}.</em>`)} PhD thesis, University of Eastmere.</p>` },
  "repository cards": { heading: "Research Reports: Recent Submissions", date: (w) => [iso(w), iso(w)], link: (w) => `handle/1234/${w.serial}`, name: inverted, around: UL,
    entry: (w) => `<li class="item"><h4 class="artifact-title">${a(w.link, w.title)}</h4><div><span class="author">${w.names.map((name) => `<span>${name}</span>`).join("; ")}</span>
      <span>(<span class="publisher">Harbour Laboratory</span>, <span class="date">${w.date}</span>)</span></div><div class="abstract">${w.abstract}</div></li>` },
  "labels": { heading: "Project Deliverables", number: (w) => `D${w.month}.${w.serial}`, date: day, link: pdf,
    entry: (w) => `<b>Report No:</b> ${w.number}<br><b>Title:</b> ${w.title}<br><b>Authors:</b> ${w.authors}<br><b>Date:</b> ${w.date}<br><b>Abstract:</b> ${w.abstract}<br>${a(w.link, "Download")}<hr>` },
  "cards": { heading: "Working Papers", number: serial, date: month, link: landing,
    entry: (w) => `<div class="card"><div class="meta"><span>${w.date}</span> - <span>Working Paper ${w.number}</span></div><h3>${a(w.link, w.title)}</h3>
      <div>${w.names.map((name, at) => a(`people/${at}`, name)).join(", ")}</div><p>${w.abstract}</p>${a("topics/1", "Public Economics")}</div>` },
  "lines": { heading: "Departmental Reports", number: code, date: month, link: pdf,
    entry: (w) => `<p>${w.number}<br>${w.title}<br>${w.authors}<br>${w.date}<br>${a(`abs/${w.serial}.html`, "Abstract")} | ${a(w.link, "Full text")}</p>` },
  "numbers in the links": { heading: "Occasional Papers", number: serial, date: month, link: pdf, around: UL,
    entry: (w) => `<li>${a(w.link, `No. ${w.number}: ${w.title}`)}, by ${w.authors} (${w.date})</li>` },
  "theses under years": { heading: "PhD Dissertations", mostPeople: 1, date: year, link: pdf, byYear: true, around: UL,
    entry: (w) => `<li>${w.authors}, ${a(w.link, w.title)} (Advisor: ${w.advisor})</li>` },
  "theses in plain text": { heading: "Master's Theses", mostPeople: 1, date: year, around: UL,
    entry: (w) => `<li><b>${w.authors}</b>: “${w.title}”, ${w.date}, supervised by ${w.advisor}</li>` },
  "titles and files alone": { heading: "Reports", mostPeople: 0, date: month, link: pdf, around: UL,
    entry: (w) => `<li>${a(w.link, w.title)} (PDF, 1.2 MB) – ${w.date}</li>` },
  "French theses": { heading: "Thèses soutenues", language: "fr", mostPeople: 1, link: pdf, name: (given, family) => `${given} ${family.toUpperCase()}`,
    date: (w) => [`${w.day} ${monthIn("fr", w)} ${w.year}`, iso(w)], around: UL,
    entry: (w) => `<li>${w.authors}, <em>${w.title}</em>, soutenue le ${w.date}, sous la direction de ${w.advisor}. ${a(w.link, "Télécharger")}</li>` },
  "Spanish cards": { heading: "Documentos de Trabajo", language: "es", number: serial, link: pdf,
    date: (w) => [`${monthIn("es", w)} de ${w.year}`, iso(w).slice(0, 7)],
    entry: (w) => `<article><span>N° ${w.number}</span><h2>${w.title}</h2><p>${w.authors.replace(" and ", " y ")}</p><p>${w.date}</p>${a(w.link, "Descargar")}</article>` },
};

export function pageAround(heading: string, body: string): string {
  const menu = ["Home", "About the Laboratory", "People and Groups", "News and Events", "How to Find Us"];
  return `<!doctype html><meta charset="utf-8"><title>${heading} | Harbour Laboratory</title>
    <div id="menu"><ul>${menu.map((item, at) => `<li>${a(`/page/${at}`, item)}</li>`).join("")}</ul></div>
    <div id="main"><h1>${heading}</h1><p>Write to the office if you cannot find what you are looking for.</p>\n${body}</div>
    <div id="foot"><p>Harbour Laboratory, Quay Street, Eastmere</p><p>Last updated 3 May 2022</p></div>`;
}

function indexIn(name: string, style: IndexStyle, variant: number): LabelledPage {
  const { language = "en", mostPeople = 3, around: [before, after] = ["", ""] } = style;
  const works = worksIn(language, variant, mostPeople || 1).map((work) => {
    const names = work.people
      .slice(0, mostPeople)
      .map(([given, family]) => style.name?.(given, family) ?? `${given} ${family}`);
    const [date = "", plain = ""] = style.date?.(work) ?? [];
    const authors = names.join(", ").replace(/, (?=[^,]*$)/, names.length > 1 ? " and " : ", ");
    return { ...work, names, authors, date, plain, number: style.number?.(work) ?? "", link: style.link?.(work) ?? "" };
  });
  const body = [...groupBy(works, (work) => (style.byYear ? `<h3>${work.year}</h3>` : ""))]
    .map(([heading, some]) => `${heading}${before}\n${some.map(style.entry).join("\n")}\n${after}`)
    .join("\n");
  const records = works.map(({ title, names, plain, number, link }) => {
    const fields = { Title: [title], Author: names, Date: [plain], Number: [number], Link: [link] };
    return Object.fromEntries(Object.entries(fields).filter(([, [first]]) => first));
  });
  const page = { url: "https://lab.example/", bytes: Buffer.from(pageAround(style.heading, body)) };
  return { name, site: `made up: ${name}`, page, ontology: "reports", records };
}

/** Headings that do not say what is listed. */
const PLAIN_HEADINGS = ["Publications", "Library", "Documents", "Archive"];

/** Indexes of documents in the forms that repositories and series pages have. */
export function madeUpIndexes(): LabelledPage[] {
  return Object.entries(STYLES).flatMap(([name, style], at) => {
    // Entries with report numbers speak for themselves.
    const heading = inTurn(PLAIN_HEADINGS, at);
    return [
      indexIn(name, style, at),
      ...(style.number === code
        ? [{ ...indexIn(name, { ...style, heading }, at + 1), name: `${name}, headed ${heading}` }]
        : []),
    ];
  });
}
