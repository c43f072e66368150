import type { PlacedWord } from "../../../extraction/layout/placed-words.ts";
import { isOfficeType } from "../../../extraction/reading/office/kinds.ts";
import { DocumentState } from "../../generated/prisma/enums.ts";
import { findDocument, listDocuments } from "../../library/documents/documents.ts";
import { hasPdf } from "../../library/documents/pages-as-pdf.ts";
import { getPageWords } from "../../library/documents/text-layer.ts";
import { builder, described, maybe, needed, withoutNulls } from "../builder.ts";
import { byKey, connectionOf, pageArguments } from "../connections.ts";
import { RegionType } from "../records/values.ts";

const StateType = builder.enumType(DocumentState, {
  name: "DocumentState",
  description: "How far a document has got.",
});

export const WordType = builder.objectRef<PlacedWord>("Word").implement({
  description: "A word on a page.",
  fields: (t) => ({
    text: t.exposeString("text", described("As printed, or as OCR read it.")),
    line: t.exposeInt("line", described("The place of its line in reading order.")),
    apart: t.exposeBoolean(
      "apart",
      described("A wide gap or a raised mark stands before it. In a byline, that begins another name."),
    ),
    box: t.expose("box", { type: RegionType, description: "Where it stands." }),
  }),
});

export const DocumentType = builder.prismaObject("Document", {
  description: "A stored original: a PDF, a scan, an office document, a text or a web page.",
  fields: (t) => ({
    id: t.exposeID("id", described("Permanent.")),
    name: t.exposeString("name", described("The file name under which it first arrived.")),
    size: t.float({ description: "In bytes.", resolve: ({ size }) => Number(size) }),
    sha256: t.exposeString("sha256", described("Its checksum.")),
    state: t.expose("state", { type: StateType, description: "How far it has got." }),
    mediaType: t.exposeString("mediaType", maybe("Known once it has been read.")),
    pageCount: t.exposeInt("pageCount", maybe("Null for a web page.")),
    plainPages: t.boolean({
      description: "Its pages were set by Recto and show only its text, as those of an EPUB do.",
      resolve: ({ mediaType, laidOut }) => isOfficeType(mediaType) && !laidOut,
    }),
    hasPdf: t.boolean({
      description: "It is a PDF, or LibreOffice made one of it. Otherwise its pages are only shown as pictures.",
      resolve: hasPdf,
    }),
    titlePage: t.exposeInt("titlePage", maybe("The page that is classified and shown as its cover.")),
    url: t.string({
      description: "The path of the original. Add `/pages/N` for a picture of a page, and `?size=large`.",
      resolve: ({ id }) => `/files/${id}`,
    }),
  }),
});

builder.queryFields((t) => ({
  documents: t.field({
    type: connectionOf(DocumentType),
    description: "Newest first. For members.",
    args: {
      ...pageArguments,
      state: t.arg({ type: StateType, description: "Only those in this state." }),
      classId: t.arg.id(described("Only those of this class.")),
    },
    resolve: (_, args, { caller }) =>
      byKey(args, (paging) =>
        listDocuments(caller, withoutNulls({ state: args.state, classId: args.classId }), paging),
      ),
  }),
  document: t.field({
    type: DocumentType,
    ...maybe("One document."),
    args: { id: t.arg.id(needed("Its id.")) },
    resolve: (_, { id }, { caller }) => findDocument(caller, id),
  }),
  words: t.field({
    type: [WordType],
    description: "The words of one page, in reading order. A scanned page may take a few seconds the first time.",
    complexity: { field: 10_000, multiplier: 1 },
    args: { documentId: t.arg.id(needed("The document.")), page: t.arg.int(needed("From 1.")) },
    resolve: (_, { documentId, page }, { caller }) => getPageWords(caller, documentId, page),
  }),
}));
