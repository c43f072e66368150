import type { Signature } from "../classes/signature.ts";
import type { TemplateTrial, TemplateTrialRequest } from "../evaluation/objections.ts";
import type { Layout } from "../layout/model.ts";
import type { Traced } from "../metadata/extract.ts";
import type { ReadRequest } from "../reading/read.ts";
import type { Learned, LearnRequest } from "../templates/learning/learn.ts";
import type { Extraction } from "../values/model.ts";
import { keptLayout } from "./lesson-layouts.ts";

/** What follows from a layout alone. */
export interface Findings {
  signature: Signature;
  /** Without any template. */
  extraction: Extraction;
}

export type LayoutFacts = Pick<Layout, "mediaType" | "pageCount" | "titlePage" | "laidOut">;

/** A task is imported on first use, so that a process loads only what it is asked for. */
function lazily<Input, Result>(
  load: () => Promise<(input: Input) => Result | Promise<Result>>,
): (input: Input) => Promise<Result> {
  return async (input) => (await load())(input);
}

const read = lazily(async () => (await import("../reading/read.ts")).readLayout);
const extract = lazily(async () => (await import("../metadata/extract.ts")).extract);
const learn = lazily(async () => (await import("../templates/learning/learn.ts")).learn);
const tryTemplate = lazily(async () => (await import("../evaluation/objections.ts")).tryTemplate);

/** `read` for an import. The layout comes as it is stored, which spares the server its thousands of objects. */
async function readWithFindings(input: ReadRequest): Promise<{ json: string; facts: LayoutFacts; findings: Findings }> {
  const layout = await read(input);
  const { mediaType, pageCount, titlePage, laidOut } = layout;
  const signature = (await import("../classes/signature.ts")).signatureOf(layout);
  const findings = { signature, extraction: await extract({ layout }) };
  return { json: JSON.stringify(layout), facts: { mediaType, pageCount, titlePage, laidOut }, findings };
}

/** `learn` from the first examples, and `tryTemplate` on all. In one process, each example is read only once. */
async function learnAndTry(
  input: LearnRequest & Omit<TemplateTrialRequest, "template">,
): Promise<Learned & TemplateTrial> {
  const { learnedFrom, rival, ...request } = input;
  const examples = request.examples.map((example) => ({ ...example, layout: keptLayout(example.layout) }));
  const members = request.members?.map(keptLayout);
  const learned = await learn({ ...request, members, examples: examples.slice(0, learnedFrom) });
  return { ...learned, ...(await tryTemplate({ examples, learnedFrom, template: learned.xml, rival })) };
}

/** What a document comes to with a template, and the template's trace. */
async function previewTemplate({ xml, json }: { xml: string; json: string }): Promise<Traced> {
  const layout: Layout = JSON.parse(json);
  return (await import("../metadata/extract.ts")).extractWithTrace({ layout, template: xml });
}

/** What the pool's processes can do. Inputs and results are plain data; files travel as paths. */
export const tasks = {
  read,
  readWithFindings,
  extract,
  learn,
  tryTemplate,
  learnAndTry,
  previewTemplate,
  checkTemplate: lazily(async () => (await import("../templates/language/parse.ts")).checkTemplate),
  fieldsOnPage: lazily(async () => (await import("../templates/learning/examples/on-page.ts")).fieldsOnPage),
  scoreLines: lazily(async () => (await import("../evaluation/lines.ts")).scoreLines),
  layOut: lazily(async () => (await import("../reading/office/rendition.ts")).layOut),
  words: lazily(async () => (await import("../reading/full-text.ts")).readWords),
  text: lazily(async () => (await import("../reading/full-text.ts")).readText),
  render: lazily(async () => (await import("../reading/render.ts")).renderPage),
  blankPdf: lazily(async () => (await import("../reading/blank-pdf.ts")).writeBlankPdf),
  drawLogo: lazily(async () => (await import("../reading/logo.ts")).drawLogo),
  unpackPortfolio: lazily(async () => (await import("../reading/pdf/portfolio.ts")).unpackPortfolio),
  readListing: lazily(async () => (await import("../listings/read-listing.ts")).readSavedListing),
  learnOntology: lazily(async () => (await import("../ontologies/learning/learn.ts")).learnOntology),
  showPage: lazily(async () => (await import("../listings/view/show-page.ts")).showPage),
  webLinks: lazily(async () => (await import("../listings/view/web-links.ts")).webLinks),
  listEntries: lazily(async () => (await import("../catalogues/list-entries.ts")).listEntries),
  recogniseWorkbook: lazily(async () => (await import("../catalogues/sheets/headings.ts")).recogniseWorkbook),
  readOaiFile: lazily(async () => (await import("../exchange/oai-page.ts")).readOaiFile),
  readSheet: lazily(async () => (await import("../exchange/read-sheet.ts")).readSheet),
  writeWorkbook: lazily(async () => (await import("../exchange/write-workbook.ts")).writeWorkbook),
};

export type Tasks = typeof tasks;
