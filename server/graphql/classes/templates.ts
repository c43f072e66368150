import { VOCABULARY } from "../../../extraction/templates/language/vocabulary.ts";
import type { TraceEntry } from "../../../extraction/templates/running/apply.ts";
import { shippedFiles } from "../../../extraction/templates/shipped.ts";
import { seenTemplates } from "../../library/access/classes.ts";
import { type KeptOut, keptOutOf } from "../../library/classes/learning/lessons.ts";
import {
  type Anatomy,
  anatomyOf,
  listTemplates,
  type PreviewRow,
  previewTemplate,
  saveTemplate,
  switchTemplate,
  type TemplatePreview,
  useTemplate,
} from "../../library/classes/templates/templates.ts";
import { rulesDigestOf, type StoredObjection, visibleObjections } from "../../library/classes/templates/versions.ts";
import { builder, described, maybe, needed } from "../builder.ts";
import { limitOf, pageArguments } from "../connections.ts";
import { DocumentType } from "../documents/documents.ts";
import { FieldChangeType, ProblemType, RegionType } from "../records/values.ts";
import { classLoader, ClassType } from "./classes.ts";

const ObjectionType = builder.objectRef<StoredObjection>("Objection").implement({
  description: "A verified field that kept a learned version from going live.",
  fields: (t) => ({
    misreads: t.boolean({
      description:
        "True if its rule misreads this example. False if the field came out right before, and wrong with it.",
      resolve: ({ code }) => code === "misreads",
    }),
    recordId: t.exposeID("recordId", described("The record.")),
    file: t.exposeString("file", described("The name of its document.")),
    field: t.exposeString("field", described("The field's name.")),
    read: t.exposeStringList("read", described("What the version reads.")),
    verified: t.exposeStringList("verified", described("What a person verified.")),
  }),
});

const TemplateType = builder.prismaObject("Template", {
  description: "One version of a class's template.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `useTemplate`.")),
    version: t.exposeInt("version", described("From 1.")),
    xml: t.exposeString("xml", described("Its text.")),
    live: t.boolean({
      description: "Whether the class is read with it.",
      resolve: async ({ id, classId }, _, context) => (await classLoader(context).load(classId))?.templateId === id,
    }),
    resting: t.boolean({
      description: "Whether it would be live if the class's template were not switched off.",
      resolve: async ({ id, classId }, _, context) =>
        (await classLoader(context).load(classId))?.restingTemplateId === id,
    }),
    rulesDigest: t.string({
      description: "The same for versions that differ only in their name, or in how often they have proved right.",
      resolve: rulesDigestOf,
    }),
    learned: t.exposeBoolean("learned", described("Whether Recto wrote it.")),
    retracted: t.exposeBoolean(
      "retracted",
      described("Whether it was learned since a correction that has been undone."),
    ),
    actor: t.exposeString("actor", described("Who wrote it.")),
    score: t.exposeFloat(
      "score",
      maybe("The share of the class's verified fields that came out right with it, when it was made."),
    ),
    problems: t.exposeStringList("problems", described("What could not be learned, by example and field.")),
    objections: t.field({
      type: [ObjectionType],
      description: "What spoke against it when it was learned.",
      resolve: (template, _, { caller }) => visibleObjections(caller, template),
    }),
    createdAt: t.expose("createdAt", { type: "DateTime", description: "When." }),
  }),
});

builder.prismaObjectField("Class", "templates", (t) =>
  t.field({
    type: [TemplateType],
    description: "The versions of its template, newest first. Empty if it has records that you cannot read.",
    complexity: { field: 500, multiplier: 5 },
    resolve: async (found, _, { caller }) => seenTemplates(caller, found.id, await listTemplates(caller, found)),
  }),
);

const CauseType = builder.enumType("KeptOutCause", {
  description: "Why a learned version is not in use.",
  values: {
    OFF: { value: "off", description: "A person switched the template off." },
    HAND_WRITTEN: { value: "hand-written", description: "A version that a person wrote is live." },
    MISREADS: { value: "misreads", description: "It misreads an example that it was learned from." },
    HARMS: { value: "harms", description: "With it, a verified field that came out right comes out wrong." },
    ANOTHER_CHOSEN: { value: "another-chosen", description: "A person made another version live." },
  } as const,
});

const KeptOutType = builder.objectRef<KeptOut>("KeptOut").implement({
  description: "Why a class is not read with what it last learned.",
  fields: (t) => ({
    cause: t.expose("cause", { type: CauseType, description: "The first that applies." }),
    template: t.expose("version", { type: TemplateType, ...maybe("What it last learned. Null if nothing yet.") }),
  }),
});

builder.prismaObjectField("Class", "keptOut", (t) =>
  t.field({
    type: KeptOutType,
    ...maybe("Null while it is read with what it last learned."),
    resolve: (found, _, { caller }) => keptOutOf(caller, found),
  }),
);

const TraceType = builder.objectRef<TraceEntry>("Trace").implement({
  description: "What one rule of a template did.",
  fields: (t) => ({
    rule: t.exposeString("rule", described("Its field or anchor.")),
    line: t.exposeInt("line", maybe("Its line in the XML.")),
    page: t.exposeInt("page", maybe("The page on which it looked.")),
    reason: t.exposeString("reason", described("Why these lines, or why none.")),
    boxes: t.field({
      type: [RegionType],
      description: "The lines that it chose.",
      resolve: ({ chosen }) => chosen.map(({ box }) => box),
    }),
  }),
});

const RowType = builder.objectRef<PreviewRow>("TemplatePreviewRow").implement({
  description: "What one document would come to.",
  fields: (t) => ({
    document: t.expose("document", { type: DocumentType, description: "The document." }),
    confidence: t.exposeFloat("confidence", described("With the template.")),
    fields: t.expose("changes", {
      type: [FieldChangeType],
      description: "Each field as it was last read, and as it would be.",
    }),
    trace: t.expose("trace", { type: [TraceType], description: "What each rule did." }),
  }),
});

const PreviewType = builder.objectRef<TemplatePreview>("TemplatePreview").implement({
  description: "A template tried on a class.",
  fields: (t) => ({
    problems: t.expose("problems", { type: [ProblemType], description: "Its mistakes." }),
    rows: t.expose("rows", { type: [RowType], description: "Empty while it has mistakes." }),
  }),
});

const AnatomyType = builder.objectRef<Anatomy>("Anatomy").implement({
  description: "A title page as classification sees it.",
  fields: (t) => ({
    blocks: t.expose("blocks", { type: [RegionType], description: "Its blocks, in reading order." }),
    cells: t.expose("cells", { type: [RegionType], description: "The cells of its grid that are not blank." }),
  }),
});

const ShippedType = builder.objectRef<{ file: string; xml: string }>("ShippedTemplate").implement({
  description: "A template that comes with Recto.",
  fields: (t) => ({
    file: t.exposeString("file", described("Its file's name.")),
    xml: t.exposeString("xml", described("Its text.")),
  }),
});

const text = builder.args((t) => ({ classId: t.id(needed("The class.")), xml: t.string(needed("The template.")) }));

builder.queryFields((t) => ({
  previewTemplate: t.field({
    type: PreviewType,
    description: "Tries a template on a class's first documents, and stores nothing. For admins.",
    args: { ...text, first: pageArguments.first },
    resolve: (_, { classId, xml, first }, { caller }) => previewTemplate(caller, classId, xml, limitOf(first)),
  }),
  anatomy: t.field({
    type: AnatomyType,
    description: "The blocks and grid of a title page. For members.",
    args: { documentId: t.arg.id(needed("The document.")) },
    resolve: (_, { documentId }, { caller }) => anatomyOf(caller, documentId),
  }),
  shippedTemplates: t.field({
    type: [ShippedType],
    description: "The standard forms and general kinds.",
    resolve: () => [...shippedFiles("kinds"), ...shippedFiles("forms"), ...shippedFiles("headers")],
  }),
  templateTests: t.stringList({
    description: "The names of the template language's tests.",
    resolve: () => [...VOCABULARY.keys()],
  }),
}));

builder.mutationFields((t) => ({
  saveTemplate: t.field({
    type: TemplateType,
    description:
      "Makes a template the class's live one, which no learned version replaces. The class is read again. For admins.",
    args: {
      ...text,
      version: t.arg.int(
        described("The live version that you saw, or 0. If a person's other one is live, the error is CONFLICT."),
      ),
    },
    resolve: (_, { classId, xml, version }, { caller }) => saveTemplate(caller, classId, xml, version ?? undefined),
  }),
  switchTemplate: t.field({
    type: ClassType,
    description: "Switches a class's template off or on. Corrections do not switch it on. For admins.",
    args: { classId: text.classId, on: t.arg.boolean(needed("False to read the class without a template.")) },
    resolve: (_, { classId, on }, { caller }) => switchTemplate(caller, classId, on),
  }),
  useTemplate: t.field({
    type: TemplateType,
    description: "Makes any version the live one, and switches the template on. For admins.",
    args: { id: t.arg.id(needed("The version's id.")) },
    resolve: (_, { id }, { caller }) => useTemplate(caller, id),
  }),
}));
