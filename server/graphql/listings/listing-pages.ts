import type { Discarded } from "../../../extraction/listings/model.ts";
import type { MarkupPlace } from "../../../extraction/listings/page/places.ts";
import { VALUE_TYPES } from "../../../extraction/ontologies/model.ts";
import { remembered } from "../../../extraction/remembered.ts";
import type { Caller } from "../../library/core/caller.ts";
import type { PointedExamples, PointedField } from "../../library/listings/workbench/lesson.ts";
import { findListingPage, type ListingPage, readAgain } from "../../library/listings/workbench/pages.ts";
import {
  type PageReading,
  type PlacedRecord,
  type PlacedValue,
  presentReading,
} from "../../library/listings/workbench/reading.ts";
import {
  countCorrected,
  lessonOf,
  previewLesson,
  saveLesson,
  type Taught,
} from "../../library/listings/workbench/teaching.ts";
import type { FieldChange } from "../../library/records/model/field-change.ts";
import { builder, described, maybe, needed, withoutNulls } from "../builder.ts";
import { CollectionType } from "../library/collections.ts";
import { RecordType } from "../records/records.ts";
import { RepairType } from "../records/sources.ts";

const PATH = 'The way down to an element from `<html>`: "1/0" is the first element in the body.';

const ValueKindType = builder.enumType("ValueKind", {
  description: "The type of an ontology's field.",
  values: Object.fromEntries(VALUE_TYPES.map((value) => [value.toUpperCase(), { value }])),
});

const PlaceType = builder.objectRef<MarkupPlace>("Place").implement({
  description: "Where a text stands in a page's markup.",
  fields: (t) => ({
    at: t.exposeString("path", described(PATH)),
    text: t.string({ ...maybe("Its words, if it is only a part of that element."), resolve: ({ part }) => part?.text }),
    before: t.int({ ...maybe("How often those come before it there."), resolve: ({ part }) => part?.before }),
  }),
});

const PlacedValueType = builder.objectRef<PlacedValue>("PlacedValue").implement({
  description: "A value of an ontology's field, with its place.",
  fields: (t) => ({
    field: t.exposeString("field", described("Its field.")),
    text: t.exposeString("text", described("In house form.")),
    place: t.expose("place", { type: PlaceType, ...maybe("Null if it came from another page.") }),
  }),
});

const ReadChangeType = builder.objectRef<FieldChange>("ReadChange").implement({
  description: "A field that would be read otherwise.",
  fields: (t) => ({
    field: t.exposeString("field", described("Its name.")),
    before: t.exposeStringList("before", described("As it was read.")),
    after: t.exposeStringList("after", described("As it would be.")),
  }),
});

const PlacedRecordType = builder.objectRef<PlacedRecord>("PlacedRecord").implement({
  description: "A record on a page.",
  fields: (t) => ({
    title: t.exposeString("title", described("As it is read.")),
    places: t.expose("places", { type: [PlaceType], description: "Its own text." }),
    values: t.expose("values", { type: [PlacedValueType], description: "By field." }),
    repairs: t.expose("repairs", { type: [RepairType], description: "How it was rearranged." }),
    record: t.field({
      type: RecordType,
      ...maybe("The library's, if it has it."),
      resolve: ({ source }) => source?.record,
    }),
    changes: t.expose("changes", {
      type: [ReadChangeType],
      description: "What reading it so would change in that record.",
    }),
  }),
});

const PlacedChunkType = builder.objectRef<Discarded>("PlacedChunk").implement({
  description: "A part of a page that was found to be no record.",
  fields: (t) => ({
    text: t.exposeString("text", described("Its text.")),
    reason: t.exposeString("reason", described("Why.")),
    places: t.field({ type: [PlaceType], description: "Where it stands.", resolve: ({ places = [] }) => places }),
  }),
});

const ReadingType = builder.objectRef<PageReading>("PageReading").implement({
  description: "A stored page as an ontology reads it.",
  fields: (t) => ({
    records: t.expose("records", { type: [PlacedRecordType], description: "In the page's order." }),
    discarded: t.expose("discarded", { type: [PlacedChunkType], description: "What is left out." }),
    missed: t.field({
      type: [RecordType],
      description: "The library's records from this page that this reading lacks.",
      resolve: ({ missed }) => missed.map(({ record }) => record),
    }),
  }),
});

const PointedValueType = builder.objectRef<PointedField["values"][number]>("PointedValue").implement({
  description: "A value that a person pointed at.",
  fields: (t) => ({
    text: t.exposeString("text", described("As printed, or a link's address.")),
    at: t.exposeString("at", described(PATH)),
    before: t.exposeInt("before", maybe("How often the text comes before it in that element.")),
  }),
});

const PointedFieldType = builder.objectRef<PointedField>("PointedField").implement({
  description: "A field that a person named.",
  fields: (t) => ({
    name: t.exposeString("name", described("As they wrote it.")),
    type: t.expose("type", { type: ValueKindType, ...maybe("If they chose one.") }),
    element: t.exposeString("element", maybe("The built-in field that it gives.")),
    values: t.expose("values", { type: [PointedValueType], description: "Its examples." }),
  }),
});

const LessonType = builder.objectRef<PointedExamples>("ListingLesson").implement({
  description: "What a person pointed at on a page.",
  fields: (t) => ({
    fields: t.expose("fields", { type: [PointedFieldType], description: "With their examples." }),
    notRecords: t.exposeStringList("notRecords", described("The paths of elements that are no records.")),
  }),
});

const PointedValueInput = builder.inputType("PointedValueInput", {
  description: "A value on the page.",
  fields: (t) => ({
    text: t.string(needed("As printed, or a link's address.")),
    at: t.string(needed(PATH)),
    before: t.int(described("How often the text comes before it in that element.")),
  }),
});

const PointedFieldInput = builder.inputType("PointedFieldInput", {
  description: "A field, with its value in some records.",
  fields: (t) => ({
    name: t.string(needed("Any words.")),
    type: t.field({ type: ValueKindType, description: "Otherwise it is worked out." }),
    element: t.string(described("The built-in field that it gives, such as `title`. Otherwise that is guessed.")),
    values: t.field({ type: [PointedValueInput], ...needed("Two or three are usually enough.") }),
  }),
});

const LessonInput = builder.inputType("ListingLessonInput", {
  description: "What a person has pointed at on a page.",
  fields: (t) => ({
    fields: t.field({ type: [PointedFieldInput], ...needed("With their examples.") }),
    notRecords: t.stringList(needed("The paths of elements that were taken for records, and are none.")),
    improves: t.boolean(
      needed("Add to the listing's ontology, also from its corrected records, and write no new one."),
    ),
  }),
});

const LearnedFieldType = builder.objectRef<Taught["fields"][number]>("LearnedField").implement({
  description: "A field of a lesson, as the ontology has it.",
  fields: (t) => ({
    given: t.exposeString("given", described("Its name in the lesson.")),
    name: t.exposeString("name", described("Its name in the ontology.")),
    type: t.expose("type", { type: ValueKindType, description: "Its type." }),
  }),
});

const UnplacedType = builder.objectRef<Taught["unplaced"][number]>("UnplacedExample").implement({
  description: "An example that the ontology does not give.",
  fields: (t) => ({
    field: t.exposeString("field", described("Its field.")),
    text: t.exposeString("text", described("Its text.")),
    onPage: t.boolean({
      description: "Whether the page has it at all.",
      resolve: ({ code }) => code !== "not-on-page",
    }),
  }),
});

const TaughtType = builder.objectRef<Taught>("TaughtOntology").implement({
  description: "What a lesson comes to.",
  fields: (t) => ({
    source: t.exposeString("source", described("The ontology's text.")),
    fields: t.expose("fields", { type: [LearnedFieldType], description: "The lesson's fields." }),
    unplaced: t.expose("unplaced", { type: [UnplacedType], description: "What could not be learned." }),
    reading: t.expose("reading", { type: ReadingType, description: "The page as it would be read." }),
  }),
});

/** Two fields of one answer need it. */
const readingFor = remembered((shown: ListingPage) => remembered((caller: Caller) => presentReading(caller, shown)));

const PageType = builder.objectRef<ListingPage>("ListingPage").implement({
  description: "One page of an imported listing, or a page that fitted no ontology.",
  fields: (t) => ({
    id: t.exposeID("id", described("That of its listing, or else of its import's row.")),
    address: t.exposeString("address", described("Its listing's URL or path.")),
    collection: t.expose("collection", { type: CollectionType, description: "Where its new records go." }),
    ontology: t.string({ ...maybe("The one that last read it."), resolve: ({ listing }) => listing?.ontology }),
    documentId: t.id({
      description: "`/files/ID/shown` has the page with no scripts, and each element's path in `data-at`.",
      resolve: ({ document }) => document.id,
    }),
    documentIds: t.exposeIDList("documentIds", described("Those of all the listing's pages.")),
    importId: t.id({ ...maybe("Its latest import."), resolve: ({ item }) => item?.importId }),
    pending: t.boolean({
      description: "Whether it is being read.",
      resolve: ({ item }) => item?.outcome === "PENDING",
    }),
    failure: t.string({ ...maybe("Why that import failed."), resolve: ({ item }) => item?.failure }),
    readAt: t.field({
      type: "DateTime",
      ...maybe("When it was last read."),
      resolve: ({ listing }) => listing?.readAt,
    }),
    reading: t.field({
      type: ReadingType,
      ...maybe("The page as its ontology reads it now."),
      complexity: { field: 20_000, multiplier: 1 },
      resolve: (shown, _, { caller }) => readingFor(shown)(caller),
    }),
    corrected: t.int({
      description: "How many of its records have corrections that the ontology has not learned.",
      complexity: 20_000,
      async resolve(shown, _, { caller }) {
        const reading = await readingFor(shown)(caller);
        return reading ? countCorrected(caller, shown, reading) : 0;
      },
    }),
    lesson: t.field({
      type: LessonType,
      ...maybe("What its ontology was written from, if that was this page."),
      resolve: (shown, _, { caller }) => lessonOf(caller, shown),
    }),
  }),
});

const choice = builder.args((t) => ({
  id: t.id(needed("That of a listing, or of its row in an import.")),
  showing: t.id(described("The page that has this record, or that is this document. Otherwise the first.")),
}));
const taught = builder.args((t) => ({ lesson: t.field({ type: LessonInput, ...needed("The examples.") }) }));

builder.queryFields((t) => ({
  listingPage: t.field({
    type: PageType,
    ...maybe("A page of a listing. For cataloguers."),
    args: choice,
    resolve: (_, args, { caller }) => findListingPage(caller, withoutNulls(args)),
  }),
  previewListingLesson: t.field({
    type: TaughtType,
    description: "Learns an ontology from what was pointed at, and stores nothing. For admins.",
    complexity: { field: 20_000, multiplier: 1 },
    args: { ...choice, ...taught },
    resolve: (_, { lesson, ...page }, { caller }) => previewLesson(caller, withoutNulls(page), withoutNulls(lesson)),
  }),
}));

builder.mutationFields((t) => ({
  saveListingLesson: t.field({
    type: PageType,
    description: "Saves that ontology, and has this listing read with it. For admins.",
    args: {
      ...choice,
      ...taught,
      name: t.arg.string(needed("The ontology's name.")),
      version: t.arg.int(described("That of the ontology which it replaces. Without it, the name must be free.")),
      automatic: t.arg.boolean(described("Whether it is also tried on pages for which no ontology is named.")),
    },
    resolve: (_, { id, showing, lesson, ...saving }, { caller }) =>
      saveLesson(caller, withoutNulls({ id, showing }), withoutNulls(lesson), withoutNulls(saving)),
  }),
  readListingAgain: t.field({
    type: PageType,
    description: "Has a listing, or a page that fitted none, read with an ontology. For cataloguers.",
    args: { id: choice.id, ontology: t.arg.string(needed("Its name.")) },
    resolve: (_, { id, ontology }, { caller }) => readAgain(caller, { id }, ontology),
  }),
}));
