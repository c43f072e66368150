import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "cheerio";
import { reports } from "../../e2e/testing/made-up/reports.ts";
import { classify } from "../../extraction/classes/classify.ts";
import { MemoryIndex } from "../../extraction/classes/memory-index.ts";
import { signatureOf } from "../../extraction/classes/signature.ts";
import { readListing } from "../../extraction/listings/read-listing.ts";
import { shippedOntologies } from "../../extraction/ontologies/shipped.ts";
import { readLayout } from "../../extraction/reading/read.ts";
import { parseTemplate } from "../../extraction/templates/language/parse.ts";
import type { Example } from "../../extraction/templates/learning/examples/example.ts";
import { learn } from "../../extraction/templates/learning/learn.ts";
import { applyTemplate } from "../../extraction/templates/running/apply.ts";
import { seededRandom } from "../../samples/random.ts";
import { medianTime, quantile, show, timed, timesOver } from "../support/figures.ts";
import { savedReport } from "../support/files.ts";
import { madeUpCover } from "../support/made-up-covers.ts";

const CLASSES = 1000;
const ONE_OFFS = 30_000;
const CARS = ["Honda Accord", "Ford Taurus", "Toyota Camry", "Jeep Cherokee", "Subaru Outback", "Nissan Altima"];

export async function benchExtraction(pages: string | undefined): Promise<void> {
  await templates();
  await listings();
  if (pages) await realListings(pages);
  await classes();
}

async function templates(): Promise<void> {
  const examples: Example[] = [];
  for (const report of reports(5, { style: "bulletin" })) {
    const { title, creators, date, identifiers, publisher } = report.truth;
    const layout = await readLayout({ file: await savedReport(report), cache: false });
    examples.push({
      name: report.name,
      layout,
      values: { title: [title], creator: creators, date: [date], identifier: identifiers, publisher: [publisher] },
    });
  }
  // Copies, so that nothing is remembered of a layout from one run to the next.
  const copies = (count: number): Example[][] => Array.from({ length: count }, () => structuredClone(examples));
  const learning = await timesOver(copies(6), (copy) => learn({ examples: copy }));
  show("learning from five examples", quantile(learning, 0.5), "ms");
  const template = parseTemplate(learn({ examples }).xml);
  const applying = await timesOver(copies(18).flat(), ({ layout }) => applyTemplate(template, layout));
  show("applying a template", quantile(applying, 0.5), "ms");
}

async function listings(): Promise<void> {
  const ontologies = shippedOntologies().filter(({ name }) => name === "car-ads");
  const { whole, pick } = seededRandom(1);
  for (const count of [1000, 10_000]) {
    const ad = (): string =>
      `<li><h3><a href="#">${whole(1990, 2020)} ${pick(CARS)}</a></h3><p>${whole(10, 190)},000 miles, air, cruise. <b>$${whole(900, 19_000)}</b> Call 555-0${whole(100, 199)}</p></li>`;
    const html = `<title>Cars</title><ul>${Array.from({ length: count }, ad).join("\n")}</ul>`;
    const request = { page: { url: "https://example.org/", bytes: Buffer.from(html) }, ontologies, chosen: true };
    const ours = await medianTime(5, () => readListing(request));
    const parse = await medianTime(5, () => load(html));
    show(`a listing of ${count} records (${readListing(request).records.length} found)`, ours, "ms");
    show("  ratio to cheerio's parse", ours / parse);
  }
}

async function realListings(folder: string): Promise<void> {
  const times: [ours: number, parse: number][] = [];
  for (const ontology of shippedOntologies().filter(({ name }) => existsSync(join(folder, name)))) {
    for (const name of readdirSync(join(folder, ontology.name)).filter((one) => one.endsWith(".html"))) {
      const bytes = readFileSync(join(folder, ontology.name, name));
      const request = { page: { url: "https://example.org/", bytes }, ontologies: [ontology], chosen: true };
      times.push([await medianTime(5, () => readListing(request)), await medianTime(5, () => load(bytes.toString()))]);
    }
  }
  const sum = (side: 0 | 1): number => times.reduce((all, pair) => all + pair[side], 0);
  const ratios = times.map(([ours, parse]) => ours / parse);
  show(`${times.length} real listings, ratio to cheerio's parse`, sum(0) / sum(1));
  show("  the median page's", quantile(ratios, 0.5));
  show("  the highest", quantile(ratios, 1));
}

async function classes(): Promise<void> {
  const index = new MemoryIndex();
  const place = (house: number, issue: number): Promise<unknown> =>
    classify(index, `${house}-${issue}`, signatureOf(madeUpCover(house, issue)));
  for (let house = 0; house < CLASSES + ONE_OFFS; house++) {
    for (let issue = 0; issue < (house < CLASSES ? 2 : 1); issue++) await place(house, issue);
  }
  const time = await timed(async () => {
    for (let house = CLASSES / 2; house < CLASSES * 1.5; house++) await place(house, 2);
  });
  show(`classifying among ${CLASSES} pairs and ${ONE_OFFS} one-offs`, time / CLASSES, "ms");
}
