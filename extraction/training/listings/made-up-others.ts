import type { OntologySource } from "../../ontologies/model.ts";
import { inTurn } from "../turns.ts";
import type { LabelledPage } from "./labelled-page.ts";
import { pageAround } from "./made-up-indexes.ts";
import { type IndexedWork, worksIn } from "./made-up-works.ts";

const name = ({ people }: IndexedWork): string => people[0].join(" ");
const names = ({ people }: IndexedWork): string => people.map((person) => person.join(" ")).join(", ");
const cited = ({ people }: IndexedWork): string => people.map(([given, family]) => `${given[0]}. ${family}`).join(", ");
const date = ({ year, month, day }: IndexedWork): string =>
  new Date(year, month - 1, day).toLocaleDateString("en", { dateStyle: "long" });
const link = (work: IndexedWork, text = work.title): string => `<a href="/read/${work.serial}">${text}</a>`;
const oneOf = ({ serial }: IndexedWork, ...choices: string[]): string => inTurn(choices, serial);
const venue = (work: IndexedWork): string =>
  oneOf(work, "Journal of Coasts", "Proceedings of the Conference on Looms", "Annals of Soil", "Harbour Letters");
const car = (work: IndexedWork): string =>
  oneOf(work, "Ford Escort", "Honda Civic", "Toyota Corolla", "Volvo 240", "Saab 900");
const job = (work: IndexedWork): string =>
  oneOf(work, "Software Engineer", "Staff Nurse", "Accountant", "Sales Manager", "Welder");
const town = (work: IndexedWork): string => oneOf(work, "Austin, TX", "Boston, MA", "Denver, CO");

type ListingKind = [heading: string, ontology: string | undefined, count: number, entry: (work: IndexedWork) => string];

// prettier-ignore
const KINDS: ListingKind[] = [
  // Lists with titles, people, dates and prices that are of no shipped ontology.
  ["Lunchtime Talks", undefined, 8, (w) => `<h3>${w.title}</h3><p>Speaker: ${name(w)}</p><p>${date(w)}, 13:00. Room ${w.day}</p>`],
  ["Colloquium", undefined, 14, (w) => `${date(w)}<br><b>${name(w)}</b> (University of Eastmere)<br>${link(w)}`],
  ["Blog", undefined, 10, (w) => `<h2>${link(w)}</h2><p>By ${name(w)}, ${date(w)}</p><p>${w.abstract}</p>`],
  ["Latest News", undefined, 14, (w) => `${date(w)} ${link(w)}`],
  ["Press Releases", undefined, 12, (w) => `<a href="/press/${w.serial}.pdf">${w.title}</a> (${date(w)})`],
  ["Bookshop", undefined, 14, (w) => `<b>${link(w)}</b><br>by ${names(w)}<br>Paperback, ${w.year}<br>Our Price: $${w.day}.95`],
  ["Staff", undefined, 14, (w) => `<h4>${name(w)}</h4>Room ${w.serial}<br>Phone: 555-01${10 + w.day}<br>Joined ${date(w)}`],
  ["Race Results", undefined, 14, (w) => `${name(w)}, ${20 + w.day}, of Eastmere: ${w.month}:${30 + w.day}`],
  ["Films on Loan", undefined, 14, (w) => `${link(w)} (${w.year}). Directed by ${name(w)}. ${w.serial} minutes.`],
  ["Evening Courses", undefined, 9, (w) => `HL ${w.serial}: ${link(w)}<br>${name(w)}<br>Starts ${date(w)}. $${w.serial}`],
  ["Forum", undefined, 14, (w) => `${link(w)}<br>Started by ${name(w)} on ${date(w)}<br>${w.day} replies`],
  ["Podcast", undefined, 6, (w) => `<h3>#${w.serial}: ${link(w)}</h3>${date(w)}, with ${names(w)}`],
  // Short lists, which real pages seldom are.
  ["Publications", "publications", 3, (w) => `${cited(w)}. ${w.title}. <i>${venue(w)}</i>, ${w.year}.`],
  ["Ada Quill", "publications", 5, (w) => `${cited(w)} (${w.year}). ${w.title}. ${venue(w)}, ${w.month}(2), pp. 1-${w.day}.`],
  ["Selected Papers", "publications", 12, (w) => `<a href="/${w.serial}.pdf">${w.title}</a><br>${names(w)}<br>${venue(w)}, ${w.year}`],
  ["Classifieds", "car-ads", 3, (w) => `${w.year - 20} ${car(w)}, ${w.serial},000 miles, $${w.day},500. Call 555-01${10 + w.day}.`],
  ["Used Cars", "car-ads", 2, (w) => `${w.year - 20} ${car(w)}, $${w.day},500`],
  ["Jobs", "job-ads", 3, (w) => `<h3>${link(w, job(w))}</h3>${w.people[0][1]} Inc.<br>${town(w)}<br>$${40 + w.day},000 a year`],
  ["Homes for Sale", "real-estate", 3, (w) => `${w.serial} Quay Street, ${town(w)}. ${1 + (w.day % 4)} bedrooms, 2 baths. $${w.serial},000`],
  ["Obituaries", "obituaries", 3, (w) => `<b>${name(w)}</b>, ${70 + w.day}, of Eastmere, died on ${date(w)}. The funeral is at Grace Chapel.`],
  ["Remembered", "obituaries", 8, (w) => `${name(w)}, age ${70 + w.day}, passed away ${date(w)}.`],
  ["Technical Reports", "reports", 3, (w) => `TR-${w.serial}: <a href="/${w.serial}.pdf">${w.title}</a>, ${names(w)}, ${w.year}`],
  // Lists that were saved with nothing around them.
  ["", "car-ads", 4, (w) => `${w.year - 20} ${car(w)}, ${w.serial},000 miles, $${w.day},500. 555-01${10 + w.day}`],
  ["", "car-ads", 2, (w) => `${w.year - 20} ${car(w)}, $${w.day},500. 555-01${10 + w.day}`],
  ["", "car-ads", 9, (w) => `${w.year - 20} ${car(w)}, $${w.day},500`],
  ["", "publications", 4, (w) => `${cited(w)}. ${w.title}. ${venue(w)}, ${w.year}.`],
  ["", "job-ads", 5, (w) => `<b>${job(w)}</b><br>${w.people[0][1]} Ltd.<br>${town(w)}<br>$${40 + w.day},000`],
  ["", "real-estate", 4, (w) => `${w.serial} Quay Street, ${1 + (w.day % 4)} br, 2 ba, $${w.serial},000`],
  ["", undefined, 4, (w) => `${link(w)}, ${name(w)}, ${date(w)}`],
  ["", undefined, 5, (w) => `${name(w)}, ${date(w)}`],
  ["", undefined, 3, (w) => `${w.title}, $${w.day}.50. 555-01${10 + w.day}`],
  // Domains of a library's own.
  ["Bicycles", "bicycles", 5, (w) => `${oneOf(w, "Tandem", "Roadster", "Folding")}, ${50 + w.month} cm, little used, $${w.serial}`],
  ["", "bicycles", 3, (w) => `${oneOf(w, "Tandem", "Roadster", "Folding")} bike, $${w.serial}`],
  ["Our Cellar", "wines", 6, (w) => `Grower: ${w.people[0][1]}<br>Grape: ${oneOf(w, "Syrah", "Gamay")}<br>Vintage: ${w.year}<br>${w.abstract}`],
  ["", "wines", 3, (w) => `Grower: ${w.people[0][1]}<br>Grape: ${oneOf(w, "Syrah", "Gamay")}<br>Vintage: ${w.year}`],
];

/** Ontologies as an admin writes them: one with a word list, and one with nothing but labels. */
export const MADE_UP_ONTOLOGIES: OntologySource[] = [
  {
    name: "bicycles",
    source: String.raw`Bicycle [-> object];
      Bicycle [0:0.9:1] has Kind [1:*]; Bicycle [0:0.9:1] has Price [1:*]; Bicycle [0:0.6:1] has Frame [1:*];
      Bicycle matches keyword "\bbi(?:cycle|ke)s?\b"; require Kind; end;
      Kind matches constant { lexicon "kinds"; }; end;
      Price matches type money; constant { recogniser money; }; end;
      Frame matches type number; constant { extract "\d\d"; context "\b\d\d ?cm\b"; }; end;
      lexicon "kinds" has "tandem", "roadster", "folding";`,
  },
  {
    name: "wines",
    source: `Wine [-> object];
      Wine [0:1:1] has Grower [1:*]; Wine [0:0.9:1] has Grape [1:*]; Wine [0:0.9:1] has Vintage [1:*];
      Vintage matches type number; end;`,
  },
];

/** Pages that teach what fits and what does not. Their records are not labelled. */
export function madeUpOthers(): LabelledPage[] {
  return KINDS.map(([heading, ontology, count, entry], at) => {
    const entries = worksIn("en", at)
      .slice(0, count)
      .map((work) => `<div>${entry(work)}</div>`);
    const page = {
      url: "https://lab.example/",
      bytes: Buffer.from(heading ? pageAround(heading, entries.join("\n")) : entries.join("\n")),
    };
    return {
      name: heading || `bare ${ontology ?? "list"}`,
      site: `made up: ${heading} ${at}`,
      page,
      ontology,
      records: [],
    };
  });
}
