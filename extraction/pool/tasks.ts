import type { Listed, ListRequest } from "../catalogues/list-entries.ts";
import type { CatalogueFormat } from "../catalogues/model.ts";
import type { Signature } from "../classes/signature.ts";
import type { Judged, LineScores } from "../evaluation/lines.ts";
import type { TemplateTrial, TemplateTrialRequest } from "../evaluation/objections.ts";
import type { OaiPage, OaiPageFiles } from "../exchange/oai-page.ts";
import type { Sheet, SheetRequest } from "../exchange/read-sheet.ts";
import type { Layout } from "../layout/model.ts";
import type { PageWords } from "../layout/page-words.ts";
import type { Listing, ListingRequest } from "../listings/model.ts";
import type { SavedPage } from "../listings/page/saved-page.ts";
import type { ExtractRequest, Traced } from "../metadata/extract.ts";
import type { LearnedOntology, OntologyLesson } from "../ontologies/learning/model.ts";
import type { ReadText } from "../reading/full-text.ts";
import type { DrawnLogo } from "../reading/logo.ts";
import type { Rendition } from "../reading/office/model.ts";
import type { LayOutRequest } from "../reading/office/rendition.ts";
import type { Paged } from "../reading/original.ts";
import type { PortfolioFile } from "../reading/pdf/portfolio.ts";
import type { ReadRequest } from "../reading/read.ts";
import type { Problem } from "../syntax/problem.ts";
import type { TemplateCheck } from "../templates/language/parse.ts";
import type { Learned, LearnRequest } from "../templates/learning/learn.ts";
import type { Extraction, Texts } from "../values/model.ts";
import { keptLayout } from "./lesson-layouts.ts";

/** What follows from a layout alone. */
export interface Findings {
  signature: Signature;
  /** Without any template. */
  extraction: Extraction;
}

export type LayoutFacts = Pick<Layout, "mediaType" | "pageCount" | "titlePage" | "laidOut">;

/** What the pool's processes can do. Inputs and results are plain data; files travel as paths. */
export interface Tasks {
  /** Gives pages to an office document, an EPUB or a text. */
  layOut(input: LayOutRequest): Promise<Rendition>;
  /** Reads the pages that carry metadata. Throws an `InputError` for a file that cannot be read. */
  read(input: ReadRequest): Promise<Layout>;
  extract(input: ExtractRequest): Promise<Extraction>;
  /** `read` for an import. The layout comes as it is stored, which spares the server its thousands of objects. */
  readWithFindings(input: ReadRequest): Promise<{ json: string; facts: LayoutFacts; findings: Findings }>;
  learn(input: LearnRequest): Promise<Learned>;
  /** `learn` from the first examples, and `tryTemplate` on all. In one process, each example is read only once. */
  learnAndTry(input: LearnRequest & Omit<TemplateTrialRequest, "template">): Promise<Learned & TemplateTrial>;
  readListing(input: ListingRequest): Promise<Listing>;
  showPage(input: SavedPage): Promise<string>;
  webLinks(input: SavedPage): Promise<Record<string, string>>;
  /** Throws an `InputError` where the examples teach nothing. */
  learnOntology(input: OntologyLesson): Promise<LearnedOntology>;
  /** The mistakes in a template, if any. */
  checkTemplate(input: TemplateCheck): Promise<Problem[]>;
  /** What a document comes to with a template, and the template's trace. */
  previewTemplate(input: { xml: string; json: string }): Promise<Traced>;
  tryTemplate(input: TemplateTrialRequest): Promise<TemplateTrial>;
  scoreLines(input: { documents: Judged[] }): Promise<LineScores>;
  words(input: Paged & { page: number }): Promise<PageWords>;
  blankPdf(input: Paged & { output: string }): Promise<void>;
  /** A page as WebP, turned as its layout says. */
  render(input: Paged & { page: number; width: number; turn: number }): Promise<Uint8Array>;
  /** The text of each page from `first` to `last`, by OCR where need be. */
  text(input: Paged & { first: number; last: number }): Promise<ReadText[]>;
  drawLogo(input: { base64: string }): Promise<DrawnLogo>;
  unpackPortfolio(input: { file: string; folder: string }): Promise<PortfolioFile[]>;
  readOaiFile(input: OaiPageFiles): Promise<Omit<OaiPage, "records">>;
  listEntries(input: ListRequest): Promise<Listed>;
  recogniseWorkbook(input: { file: string; isChosen: boolean }): Promise<CatalogueFormat | undefined>;
  fieldsOnPage(input: { json: string; values: Texts }): Promise<string[]>;
  readSheet(input: SheetRequest): Promise<Sheet>;
  writeWorkbook(input: { rowsFile: string; output: string }): Promise<void>;
}

// Each task is imported on first use, so that a process loads only what it is asked for.
export const tasks: Tasks = {
  extract: async (input) => (await import("../metadata/extract.ts")).extract(input),
  layOut: async (input) => (await import("../reading/office/rendition.ts")).layOut(input),
  read: async (input) => (await import("../reading/read.ts")).readLayout(input),
  async readWithFindings(input) {
    const layout = await tasks.read(input);
    const { mediaType, pageCount, titlePage, laidOut } = layout;
    const signature = (await import("../classes/signature.ts")).signatureOf(layout);
    const findings = { signature, extraction: await tasks.extract({ layout }) };
    return { json: JSON.stringify(layout), facts: { mediaType, pageCount, titlePage, laidOut }, findings };
  },
  learn: async (input) => (await import("../templates/learning/learn.ts")).learn(input),
  async learnAndTry({ learnedFrom, rival, ...request }) {
    const examples = request.examples.map((example) => ({ ...example, layout: keptLayout(example.layout) }));
    const members = request.members?.map(keptLayout);
    const learned = await tasks.learn({ ...request, members, examples: examples.slice(0, learnedFrom) });
    return { ...learned, ...(await tasks.tryTemplate({ examples, learnedFrom, template: learned.xml, rival })) };
  },
  readListing: async (input) => (await import("../listings/read-listing.ts")).readSavedListing(input),
  learnOntology: async (input) => (await import("../ontologies/learning/learn.ts")).learnOntology(input),
  showPage: async (input) => (await import("../listings/view/show-page.ts")).showPage(input),
  webLinks: async (input) => (await import("../listings/view/web-links.ts")).webLinks(input),
  tryTemplate: async (input) => (await import("../evaluation/objections.ts")).tryTemplate(input),
  scoreLines: async (input) => (await import("../evaluation/lines.ts")).scoreLines(input),
  words: async (input) => (await import("../reading/full-text.ts")).readWords(input),
  blankPdf: async (input) => (await import("../reading/blank-pdf.ts")).writeBlankPdf(input),
  checkTemplate: async (input) => (await import("../templates/language/parse.ts")).checkTemplate(input),
  async previewTemplate({ xml, json }) {
    const layout: Layout = JSON.parse(json);
    return (await import("../metadata/extract.ts")).extractWithTrace({ layout, template: xml });
  },
  text: async (input) => (await import("../reading/full-text.ts")).readText(input),
  render: async (input) => (await import("../reading/render.ts")).renderPage(input),
  drawLogo: async (input) => (await import("../reading/logo.ts")).drawLogo(input),
  unpackPortfolio: async (input) => (await import("../reading/pdf/portfolio.ts")).unpackPortfolio(input),
  readOaiFile: async (input) => (await import("../exchange/oai-page.ts")).readOaiFile(input),
  listEntries: async (input) => (await import("../catalogues/list-entries.ts")).listEntries(input),
  recogniseWorkbook: async ({ file, isChosen }) =>
    (await import("../catalogues/sheets/headings.ts")).recogniseWorkbook(file, isChosen),
  fieldsOnPage: async (input) => (await import("../templates/learning/examples/on-page.ts")).fieldsOnPage(input),
  readSheet: async (input) => (await import("../exchange/read-sheet.ts")).readSheet(input),
  writeWorkbook: async (input) => (await import("../exchange/write-workbook.ts")).writeWorkbook(input),
};
