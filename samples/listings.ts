import { madeUpCreators } from "./names.ts";
import { seededRandom } from "./random.ts";

const page = (title: string, body: string): string =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><h1>${title}</h1><div>${body}</div><p>© 2024. Everything on this page is made up.</p>`;

const PAPERS = {
  2023: [
    "Salt marsh recovery after the breaching of a sea wall",
    "Counting seals from kites and small drones",
    "A tide gauge for under ten pounds",
  ],
  2021: ["Eelgrass as a record of harbour dredging", "Why the northern oyster beds did not return"],
  2019: ["Fog signals and the memory of coastal towns", "Sediment budgets of three small estuaries"],
};
const VENUES = [
  "Journal of Made-Up Coasts",
  "Proceedings of the Imaginary Estuary Conference",
  "Invented Marine Letters",
];

const ADS = [
  "<b>2016</b>",
  "Honda Civic, 61,000 miles, automatic, sunroof, $11,400. Call 555-0101",
  "Subaru Forester, all-wheel drive, one owner, $13,900. 555-0102",
  "Piano, upright, free to a good home. 555-0103",
  "<b>2012</b>",
  "Toyota Prius, 118,000 miles, $7,800 obo. 555-0104",
  "2009 Ford Ranger, $5,200; 2011 Mazda Miata, leather, $9,100; 2014 Kia Soul, $6,700. Quay Motors, 555-0105",
  "2018 Volvo XC60, heated seats,",
  "44,000 miles, $24,500. Call 555-0106",
  "2015 Polaris snowmobile, 2,100 miles, $4,300. 555-0107",
];

/** Two made-up web pages: a publication list under year headings, and classifieds with every kind of irregularity. */
export function sampleListings(): { name: string; html: string }[] {
  const random = seededRandom(7);
  const authors = (): string =>
    madeUpCreators(random.whole(2, 3), random)
      .map((name) => name.replace(/^(.*), (.).*/, "$2. $1"))
      .join(", ");
  const years = Object.entries(PAPERS)
    .toReversed()
    .map(([year, titles]) => {
      const entries = titles.map((title) => `<li>${authors()}. “${title}.” <i>${random.pick(VENUES)}</i>.</li>`);
      return `<h2>${year}</h2><ul>${entries.join("")}</ul>`;
    });
  return [
    { name: "publications.html", html: page("Publications of the Harbour Ecology Group", years.join("")) },
    { name: "classifieds.html", html: page("Cars for sale", ADS.join("<hr>")) },
  ];
}
