import { wordDoubt } from "../../../extraction/values/doubts/doubts.ts";
import { recordUrl } from "../../formats/item.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { RecordState } from "../../generated/prisma/enums.ts";
import { catalogues } from "../../library/access/rules.ts";
import { isPublic, seesSource } from "../../library/access/visibility.ts";
import { requiredAmong } from "../../library/fields/own-fields.ts";
import { arrangementOf, givesValues, mainSourceOf, withOwnName } from "../../library/files/model.ts";
import { createRecord } from "../../library/records/create.ts";
import { editRecord, valuesPrintedAs, valuesTypedAs } from "../../library/records/edit.ts";
import { seenValuesOf } from "../../library/records/links.ts";
import {
  doubtsOf,
  draftOf,
  extractionOf,
  textsOf,
  touchedFields,
  valuesOf,
} from "../../library/records/model/draft.ts";
import { emptyFieldsOf } from "../../library/records/model/empty-fields.ts";
import type { Ranked } from "../../library/records/model/resolve.ts";
import { findRecord, listRecords, sourcesOf, type SourceWithParts } from "../../library/records/read.ts";
import { countWaiting, generalDoubts, reviewQueue } from "../../library/records/review.ts";
import { relatedRecords } from "../../library/search/related.ts";
import { builder, type Context, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, limitOf, pageArguments } from "../connections.ts";
import { DocumentType } from "../documents/documents.ts";
import { collectionLoader, CollectionType } from "../library/collections.ts";
import { loaderOf } from "../loaders.ts";
import { hiddenFields, ownFieldsOf } from "./own-fields.ts";
import { extractionLoader, type SeenSource, SourceType } from "./sources.ts";
import { EmptyFieldType, FieldInput, fieldsOf, FieldType, withoutQuotes } from "./values.ts";

export const StateType = builder.enumType(RecordState, {
  name: "RecordState",
  description: "Accepted is by confidence, and approved by a person. Visitors see only those two.",
});
export const DecisionType = builder.enumType("Decision", {
  description: "The states that a person can give.",
  values: ["APPROVED", "NEEDS_REVIEW", "WITHDRAWN"] as const,
});

export const sourcesLoader = loaderOf((ids, { caller }) => sourcesOf(caller, ids));

async function namedSourcesOf(record: RecordRow, context: Context): Promise<SourceWithParts[]> {
  const sources = await sourcesLoader(context).load(record.id);
  return sources.map((source) => withOwnName(arrangementOf(record), source));
}

/** A record's sources with all that was read from them, and of its files only the main one. For cataloguers. */
async function readSourcesOf(record: RecordRow, context: Context): Promise<Ranked[]> {
  const held = await sourcesLoader(context).load(record.id);
  const sources = held.filter((source) => givesValues(arrangementOf(record), source));
  const extractions = await Promise.all(sources.map(({ id }) => extractionLoader(context).load(id)));
  return sources.flatMap((source, at) => (extractions[at] ? { ...source, extraction: extractions[at] } : []));
}

/** Whether visitors may have every file that the record's values may have been read from. */
async function hasOpenOrigins(record: RecordRow, context: Context): Promise<boolean> {
  if (!record.filesPublic) return false;
  if (!arrangementOf(record).entries) return true;
  const origins = Object.values(valuesOf(record)).flatMap((values = []) => values.map(({ origin }) => origin.sourceId));
  const sources = await sourcesLoader(context).load(record.id);
  return sources.every((source) => !origins.includes(source.id) || seesSource(context.caller, record, source));
}

async function seenSourcesOf(record: RecordRow, context: Context): Promise<SeenSource[]> {
  const sources = await namedSourcesOf(record, context);
  return sources
    .filter((source) => seesSource(context.caller, record, source))
    .map((source) => ({ ...source, record }));
}

const all =
  (field: string) =>
  (record: RecordRow): string[] =>
    textsOf(valuesOf(record), field);
const first =
  (field: string) =>
  (record: RecordRow): string | undefined =>
    all(field)(record)[0];

export const RecordType = builder.prismaObject("Record", {
  description: "One catalogue entry.",
  fields: (t) => ({
    id: t.exposeID("id", described("Permanent. That of a merged record leads to the one that took its place.")),
    url: t.string({ description: "Its page.", resolve: ({ id }, _, { origin }) => recordUrl(origin, id) }),
    version: t.exposeInt("version", described("Counts its changes. Give it with an edit, to be told of a conflict.")),
    state: t.expose("state", { type: StateType, description: "Whether it is published." }),
    held: t.boolean({
      ...maybe("A person sent it to review, so confidence alone does not accept it. Null to visitors."),
      resolve: ({ held }, _, { caller }) => (caller.role ? held : null),
    }),
    public: t.boolean({
      description: "Whether visitors see it.",
      resolve: async (record, _, context) =>
        isPublic(record, await collectionLoader(context).load(record.collectionId)),
    }),
    collection: t.field({
      type: CollectionType,
      description: "Its collection.",
      resolve: ({ collectionId }, _, context) => collectionLoader(context).load(collectionId),
    }),
    title: t.string({ ...maybe("With any subtitle."), resolve: first("title") }),
    creators: t.stringList({ description: 'As "Family, Given", in printed order.', resolve: all("creator") }),
    date: t.string({ ...maybe("ISO 8601, as exact as printed."), resolve: first("date") }),
    identifiers: t.stringList({ description: "The main one first.", resolve: all("identifier") }),
    publisher: t.string({ ...maybe("Who issued it."), resolve: first("publisher") }),
    abstract: t.string({ ...maybe("As printed."), resolve: first("abstract") }),
    fields: t.field({
      type: [FieldType],
      description: "Every field that has values or is verified, with their origins.",
      async resolve(record, _, context) {
        const { caller } = context;
        const touched = touchedFields(record);
        const hidden = await hiddenFields(context);
        const fields = fieldsOf(await seenValuesOf(caller, record), record.verified, touched);
        const shown = fields.filter(({ name }) => !hidden.includes(name));
        // What is internal, or what a person has cleared or replaced, may still stand in the words around another value.
        const isQuotable =
          caller.role ||
          (touched.length === 0 && shown.length === fields.length && (await hasOpenOrigins(record, context)));
        return isQuotable ? shown : shown.map(withoutQuotes);
      },
    }),
    emptyFields: t.field({
      type: [EmptyFieldType],
      description: "The other fields, with any values that are offered for them. Empty except to cataloguers.",
      async resolve(record, _, context) {
        if (!catalogues(context.caller, record.collectionId)) return [];
        const { requiredFields } = await collectionLoader(context).load(record.collectionId);
        const ofLibrary = requiredAmong(await ownFieldsOf(context)).map(({ name }) => name);
        return emptyFieldsOf(draftOf(record), await readSourcesOf(record, context), [...requiredFields, ...ofLibrary]);
      },
    }),
    confidence: t.exposeFloat(
      "confidence",
      described("The chance that title, creators, date and main identifier were all read right."),
    ),
    doubts: t.stringList({
      description: "Why it may be wrong, as sentences. Empty to visitors.",
      resolve: (record, _, { caller }) => (caller.role ? doubtsOf(record).map(wordDoubt) : []),
    }),
    generalDoubts: t.stringList({
      description:
        "The same, without those that its title, creators, date or identifier carry themselves. Empty except to cataloguers.",
      async resolve(record, _, context) {
        if (!catalogues(context.caller, record.collectionId)) return [];
        return generalDoubts(doubtsOf(record), (await readSourcesOf(record, context)).map(extractionOf));
      },
    }),
    restriction: t.string({
      ...maybe("The restriction stamp that was found on it. Null to visitors."),
      resolve: ({ restriction }, _, { caller }) => (caller.role ? restriction : null),
    }),
    filesPublic: t.exposeBoolean(
      "filesPublic",
      described(
        "Whether visitors who see it may also have its files, page images and full text, as far as each file's own access allows.",
      ),
    ),
    updatedAt: t.expose("updatedAt", { type: "DateTime", description: "When it was last written." }),
    document: t.field({
      type: DocumentType,
      ...maybe("Its main file, if that is a PDF or a scan and the caller may have it."),
      async resolve(record, _, context) {
        const main = mainSourceOf(record, await namedSourcesOf(record, context));
        return main && seesSource(context.caller, record, main) ? main.document : null;
      },
    }),
    sources: t.field({
      type: [SourceType],
      description: "Where its values come from, without those that the caller may not have.",
      resolve: (record, _, context) => seenSourcesOf(record, context),
    }),
  }),
});

builder.prismaObjectField("Record", "related", (t) =>
  t.field({
    type: [RecordType],
    description: "A few records that are like it in their words, creators or subjects.",
    complexity: { field: 500, multiplier: 6 },
    resolve: ({ id }, _, { caller }) => relatedRecords(caller, id),
  }),
);

export const RecordConnection = connectionOf(RecordType);

const within = builder.args((t) => ({
  collection: t.string(described("Only in the collection with this slug.")),
  classId: t.id(described("Only of this class.")),
}));

builder.queryFields((t) => ({
  record: t.field({
    type: RecordType,
    ...maybe("One record."),
    args: { id: t.arg.id(needed("Its id.")) },
    resolve: (_, { id }, { caller }) => findRecord(caller, id),
  }),
  records: t.field({
    type: RecordConnection,
    description: "Newest first.",
    args: {
      ...pageArguments,
      ...within,
      state: t.arg({
        type: StateType,
        description: "Only in this state. The withdrawn are listed only when asked for, and to cataloguers.",
      }),
    },
    resolve: (_, args, { caller }) => byKey(args, (paging) => listRecords(caller, withoutNulls(args), paging)),
  }),
  reviewQueue: t.field({
    type: [RecordType],
    description:
      "The records to check next, with those first that teach most. For five minutes, others are given other records. For cataloguers.",
    args: { first: pageArguments.first, ...within, skip: t.arg.idList(described("Records to leave out.")) },
    resolve: (_, args, { caller }) => reviewQueue(caller, withoutNulls(args), limitOf(args.first)),
  }),
  houseForm: t.stringList({
    description:
      "The values in some printed text, in house form: three creators from a byline, a date from an imprint. For cataloguers.",
    args: {
      field: t.arg.string(needed("The field.")),
      printed: t.arg.string(needed("With a line break between its lines.")),
      typed: t.arg.boolean(
        described("It is one value that a person typed. The answer, or the error, is that of saving it."),
      ),
    },
    resolve: (_, { field, printed, typed }, { caller }) =>
      (typed ? valuesTypedAs : valuesPrintedAs)(caller, field, printed),
  }),
  reviewCount: t.int({
    description: "How many records need review. For cataloguers.",
    args: within,
    resolve: (_, args, { caller }) => countWaiting(caller, withoutNulls(args)),
  }),
}));

builder.mutationFields((t) => ({
  editRecord: t.field({
    type: RecordType,
    description: "Changes one record. The fields given become verified. For cataloguers.",
    args: {
      id: t.arg.id(needed("Which.")),
      version: t.arg.int(described("The version that you saw. If the record has moved on, the error is CONFLICT.")),
      fields: t.arg({ type: [FieldInput], description: "The fields to set." }),
      confirm: t.arg.boolean(described("You have checked all of it: every value is verified, and it is approved.")),
      state: t.arg({ type: DecisionType, description: "Approve it, send it to review, or withdraw it." }),
      filesPublic: t.arg.boolean(
        described("Open or close its files. Closing also closes them in any other collection of yours that has them."),
      ),
      openSources: t.arg.idList(
        described("Sources that a merge left closed, and that are to be as open as the record."),
      ),
    },
    resolve: (_, args, { caller }) => editRecord(caller, withoutNulls(args)),
  }),
  createRecord: t.field({
    type: RecordType,
    description: "Makes an approved record by hand. For cataloguers.",
    args: {
      collection: t.arg.string(needed("Its collection's slug.")),
      fields: t.arg({ type: [FieldInput], ...needed("At least a title.") }),
    },
    resolve: (_, { collection, fields }, { caller }) => createRecord(caller, collection, withoutNulls(fields)),
  }),
}));
