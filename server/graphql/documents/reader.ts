import { findInDocument, type Finding, getMarks, type PageMatches } from "../../library/documents/finding.ts";
import type { Mark } from "../../library/documents/marks.ts";
import { getTurnedPages, type TurnedPage } from "../../library/documents/pages-as-pdf.ts";
import { getTextLayer, type TextLayer } from "../../library/documents/text-layer.ts";
import { builder, described, maybe, needed } from "../builder.ts";
import { RegionType } from "../records/values.ts";
import { WordType } from "./documents.ts";

const MarkType = builder.objectRef<Mark>("Mark").implement({
  description: "One place where a word or a phrase stands on a page.",
  fields: (t) => ({
    boxes: t.expose("boxes", { type: [RegionType], description: "One for each line that it runs over." }),
  }),
});

const PageMatchesType = builder.objectRef<PageMatches>("PageMatches").implement({
  description: "A page that has some terms.",
  fields: (t) => ({
    page: t.exposeInt("page", described("From 1.")),
    count: t.exposeInt("count", described("How often they stand on it.")),
  }),
});

const FindingType = builder.objectRef<Finding>("Finding").implement({
  description: "Where some terms stand in a document.",
  fields: (t) => ({
    pages: t.expose("pages", { type: [PageMatchesType], description: "The pages that have any, in order." }),
    pagesRead: t.exposeInt(
      "pagesRead",
      described("The text of later pages has not been read yet, and was not searched."),
    ),
  }),
});

const TextLayerType = builder.objectRef<TextLayer>("TextLayer").implement({
  description: "The words of a page, to lay over its picture.",
  fields: (t) => ({
    words: t.expose("words", { type: [WordType], description: "In reading order, with stamps last." }),
    turn: t.exposeInt(
      "turn",
      described("Degrees clockwise by which the picture must be turned for them to stand upright."),
    ),
  }),
});

const TurnedPageType = builder.objectRef<TurnedPage>("TurnedPage").implement({
  description: "A page whose picture is turned to stand upright.",
  fields: (t) => ({
    page: t.exposeInt("page", described("From 1.")),
    turn: t.exposeInt("turn", described("Degrees clockwise from how the file shows it.")),
  }),
});

/** Each of these may open a file. */
const complexity = { field: 10_000, multiplier: 1 };
const TERMS =
  "Words, and phrases whole. Case, accents and punctuation do not count. A word of four letters or more, and a term that ends in `*`, may go on in the text.";

builder.queryFields((t) => ({
  findInDocument: t.field({
    type: FindingType,
    description: "The pages of one document that have any of some terms.",
    complexity,
    args: { documentId: t.arg.id(needed("The document.")), terms: t.arg.stringList(needed(TERMS)) },
    resolve: (_, { documentId, terms }, { caller }) => findInDocument(caller, documentId, terms),
  }),
  marks: t.field({
    type: [MarkType],
    description: "Where some terms stand on the picture of one page, in reading order.",
    complexity,
    args: {
      documentId: t.arg.id(needed("The document.")),
      page: t.arg.int(needed("From 1.")),
      terms: t.arg.stringList(needed(TERMS)),
    },
    resolve: (_, { documentId, page, terms }, { caller }) => getMarks(caller, documentId, page, terms),
  }),
  textLayer: t.field({
    type: TextLayerType,
    ...maybe("The text of one page, for selecting. A scanned page may take a few seconds the first time."),
    complexity,
    args: {
      documentId: t.arg.id(needed("The document.")),
      page: t.arg.int(needed("From 1.")),
      onlyRecognised: t.arg.boolean(described("Answer at once, and with null unless OCR has read the page already.")),
    },
    resolve: (_, { documentId, page, onlyRecognised }, { caller }) =>
      getTextLayer(caller, documentId, page, onlyRecognised ?? false),
  }),
  turnedPages: t.field({
    type: [TurnedPageType],
    description: "The pages of a document whose pictures and boxes are turned.",
    complexity,
    args: { documentId: t.arg.id(needed("The document.")) },
    resolve: (_, { documentId }, { caller }) => getTurnedPages(caller, documentId),
  }),
}));
