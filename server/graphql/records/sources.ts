import type { Repair } from "../../../extraction/listings/draft.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { SourceKind } from "../../generated/prisma/enums.ts";
import { catalogues } from "../../library/access/rules.ts";
import { findDocument } from "../../library/documents/documents.ts";
import { arrangementOf, givesValues } from "../../library/files/model.ts";
import { twinOf } from "../../library/listings/corrections/shape.ts";
import { shapesNamed } from "../../library/listings/corrections/shapes.ts";
import { detailsOf, type ListingDetails } from "../../library/listings/details.ts";
import { mayQuoteListings } from "../../library/records/quotable.ts";
import { extractionsOf, type SourceWithParts } from "../../library/records/read.ts";
import { builder, type Context, described, maybe } from "../builder.ts";
import { DocumentType } from "../documents/documents.ts";
import { loaderOf } from "../loaders.ts";
import { ownFieldsOf } from "./own-fields.ts";
import { fieldsOf, FieldType } from "./values.ts";

const KindType = builder.enumType(SourceKind, {
  name: "SourceKind",
  description: "A PDF or scan, a span of a listing, a harvested item, or an entry of an imported catalogue.",
});

export const RepairType = builder.objectRef<Repair>("Repair").implement({
  description: "One step of a listing record's rearrangement.",
  fields: (t) => ({
    kind: t.exposeString("kind", described("`distributed`, `divided`, `merged` or `pulled in`.")),
    note: t.exposeString("note", described("What was done.")),
    before: t.exposeFloat("before", described("The measure before.")),
    after: t.exposeFloat("after", described("The measure after.")),
  }),
});

const ListedFieldType = builder.objectRef<{ name: string; twin: string | undefined }>("ListedField").implement({
  description: "A field of an ontology.",
  fields: (t) => ({
    name: t.exposeString("name", described("It begins with a capital.")),
    twin: t.exposeString("twin", maybe("The built-in field that says the same. A correction of either reaches both.")),
  }),
});

const shapeLoader = loaderOf(async (names, context) => {
  const shapes = await shapesNamed(context.caller.library.db, names, await ownFieldsOf(context));
  return names.map((name) => shapes.get(name));
});

export const extractionLoader = loaderOf((ids, { caller }) => extractionsOf(caller, ids));

const listed = (source: SourceWithParts): ListingDetails | undefined =>
  source.kind === "LISTING" ? detailsOf(source) : undefined;

export type SeenSource = SourceWithParts & { record: RecordRow };

async function quoted(source: SeenSource, { caller }: Context): Promise<ListingDetails | undefined> {
  return source.kind === "LISTING" && (await mayQuoteListings(caller, source.record)) ? detailsOf(source) : undefined;
}

export const SourceType = builder.objectRef<SeenSource>("Source").implement({
  description: "Where some of a record's values come from.",
  fields: (t) => ({
    id: t.exposeID("id", described("As its values name it.")),
    kind: t.expose("kind", { type: KindType, description: "What it is." }),
    closed: t.boolean({
      description: "A merge left it closed: it gives the record no values, and visitors are not told of it.",
      resolve: ({ id, record }) => record.closedSources.includes(id),
    }),
    document: t.field({
      type: DocumentType,
      ...maybe("Its file. A listing's page holds other records too, and is for cataloguers."),
      resolve({ kind, document, record }, _, { caller }) {
        if (kind === "FILE" || !document) return document;
        return catalogues(caller, record.collectionId) ? findDocument(caller, document.id) : null;
      },
    }),
    address: t.string({
      ...maybe("The URL of its listing or repository. The path of a saved page is for members."),
      resolve(source, _, { caller }) {
        const address = source.listing?.address ?? (source.details as { url?: string } | null)?.url;
        return caller.role || /^https?:/.test(address ?? "") ? address : null;
      },
    }),
    ontology: t.string({
      ...maybe("The ontology that a listing was read with."),
      resolve: (source) => listed(source)?.ontology,
    }),
    ontologyFields: t.field({
      type: [ListedFieldType],
      description: "All the fields of that ontology, be they found in this record or not.",
      async resolve(source, _, context) {
        const ontology = listed(source)?.ontology;
        const shape = ontology ? await shapeLoader(context).load(ontology) : undefined;
        if (!shape) return [];
        return shape.fields.map((field) => ({
          name: field.name,
          twin: shape.dublinCore.find((mapping) => twinOf(mapping, shape) === field)?.element,
        }));
      },
    }),
    listingId: t.id({
      ...maybe("Its listing, as `listingPage` takes it. The page holds other records too, and is for cataloguers."),
      resolve: ({ listingId, record }, _, { caller }) => (catalogues(caller, record.collectionId) ? listingId : null),
    }),
    text: t.string({
      ...maybe(
        "The text of a listing's record, as rearranged. Null to visitors if the record's files are closed, or a person has cleared or replaced a value of it.",
      ),
      resolve: async (source, _, context) => (await quoted(source, context))?.text,
    }),
    gone: t.boolean({
      description: "Whether its listing no longer has it.",
      resolve: (source) => listed(source)?.gone ?? false,
    }),
    repairs: t.field({
      type: [RepairType],
      description: "How a listing's record was rearranged. Empty where `text` is null.",
      resolve: async (source, _, context) => (await quoted(source, context))?.repairs ?? [],
    }),
    alternatives: t.field({
      type: [FieldType],
      description:
        "All that was read from it, the runners-up too. Empty except to cataloguers, and for a file that is not the main one.",
      async resolve(source, _, context) {
        const { id, record } = source;
        const isOffered = catalogues(context.caller, record.collectionId) && givesValues(arrangementOf(record), source);
        const extraction = isOffered ? await extractionLoader(context).load(id) : undefined;
        const { values = {}, alternatives = {} } = extraction ?? {};
        const names = Object.keys({ ...values, ...alternatives });
        return fieldsOf(
          Object.fromEntries(names.map((name) => [name, [...(values[name] ?? []), ...(alternatives[name] ?? [])]])),
        );
      },
    }),
  }),
});
