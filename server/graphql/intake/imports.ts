import { sum } from "es-toolkit";
import { Outcome } from "../../generated/prisma/enums.ts";
import { countOmissions, declareFiles, findAwaited, listOmissions } from "../../library/intake/imports/declaring.ts";
import {
  countOutcomes,
  countRetryable,
  findImport,
  isRetryable,
  listImportItems,
  listImports,
  type OutcomeCounts,
  recordsOfItems,
  retryImport,
  startImport,
} from "../../library/intake/imports/imports.ts";
import { areInReview, countInReview } from "../../library/intake/imports/in-review.ts";
import { addUrl } from "../../library/intake/imports/uploads.ts";
import { loadSamples } from "../../library/intake/samples.ts";
import { isTeachable, listListingRows } from "../../library/listings/rows.ts";
import { builder, described, maybe, needed, withoutNulls } from "../builder.ts";
import { byKey, connectionOf, pageArguments } from "../connections.ts";
import { collectionLoader, CollectionType } from "../library/collections.ts";

const OutcomeType = builder.enumType(Outcome, {
  name: "Outcome",
  description:
    "What became of a file. An attached one is a saved page that holds more of another page's record, or a portfolio whose files were added.",
});

const CountsType = builder.objectRef<OutcomeCounts>("OutcomeCounts").implement({
  description: "An import's files, and the entries of its catalogues, by outcome. They add up to the total.",
  fields: (t) => ({
    total: t.int({
      description: "All its files.",
      resolve: (counts) => sum(Object.values(counts)),
    }),
    pending: t.int({
      description: "Still being read, or held for a catalogue.",
      resolve: ({ PENDING, HELD }) => PENDING + HELD,
    }),
    catalogued: t.exposeInt("CATALOGUED", described("Accepted without a person.")),
    needsReview: t.exposeInt("NEEDS_REVIEW", described("Sent to review.")),
    duplicate: t.exposeInt("DUPLICATE", described("The collection had been sent the same bytes already.")),
    attached: t.exposeInt(
      "ATTACHED",
      described(
        "Files that joined another's record, pages that a listing's records link to, and portfolios that were opened.",
      ),
    ),
    failed: t.exposeInt("FAILED", described("Could not be read.")),
  }),
});

export const ItemType = builder.prismaObject("ImportItem", {
  description: "One file or URL of an import.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `retryImport`.")),
    path: t.exposeString("path", described("As it was brought: with its folders, or a URL.")),
    outcome: t.expose("outcome", { type: OutcomeType, description: "What became of it." }),
    failure: t.exposeString("failure", maybe("Why it failed, in plain words.")),
    failureCode: t.exposeString("failureCode", maybe("The same for programs, such as PASSWORD_LOCKED.")),
    retryable: t.boolean({ description: "It failed, and was kept, so it can be tried again.", resolve: isRetryable }),
    ontology: t.exposeString("ontology", maybe("Of a listing: the ontology that read it.")),
    recordCount: t.exposeInt("recordCount", maybe("Of a listing: how many records it had.")),
    withdrawnCount: t.exposeInt(
      "withdrawnCount",
      maybe("How many of those stayed withdrawn, as a person had decided."),
    ),
    teachable: t.boolean({
      description: "It is a page that gave no records, and `listingPage` has it under this id.",
      resolve: isTeachable,
    }),
    inReview: t.loadable({
      type: "Boolean",
      description: "It was catalogued or sent to review, and a record of it needs review now.",
      load: (ids: string[], { caller }) => areInReview(caller, ids),
      resolve: ({ id }) => id,
    }),
    recordId: t.loadable({
      type: "ID",
      ...maybe("The record of a PDF or scan, also of a duplicate."),
      load: (ids: string[], { caller }) => recordsOfItems(caller, ids),
      resolve: ({ id }) => id,
    }),
  }),
});

const ItemConnection = connectionOf(ItemType);

const OmissionType = builder.prismaObject("Omission", {
  description: "A file or a linked page that an import has not taken.",
  fields: (t) => ({
    id: t.exposeID("id", described("While it is awaited, upload it with `&declared=ID`.")),
    path: t.exposeString("path", described("With its folders, or a URL.")),
    awaited: t.exposeBoolean(
      "awaited",
      described("It was declared, and has not arrived. Otherwise it was passed over."),
    ),
    reason: t.exposeString("reason", described("Why, in plain words.")),
    code: t.exposeString("code", described("The same for programs, such as SYSTEM_FILE or PAGE_LIMIT.")),
  }),
});

export const ImportType = builder.prismaObject("Import", {
  description: "Files and URLs that were brought together.",
  fields: (t) => ({
    id: t.exposeID("id", described("Upload to it with POST /files?import=ID&name=NAME.")),
    actor: t.exposeString("actor", described("Who started it.")),
    createdAt: t.expose("createdAt", { type: "DateTime", description: "When." }),
    collection: t.field({
      type: CollectionType,
      description: "Where its records go.",
      resolve: ({ collectionId }, _, context) => collectionLoader(context).load(collectionId),
    }),
    counts: t.loadable({
      type: CountsType,
      description: "Its files by outcome.",
      load: (ids: string[], { caller }) => countOutcomes(caller, ids),
      resolve: ({ id }) => id,
    }),
    inReview: t.int({
      description: "How many of its files have a record that needs review now. `counts` says how they arrived.",
      complexity: 10,
      resolve: (batch, _, { caller }) => countInReview(caller, batch),
    }),
    retryable: t.int({
      description: "How many of its failed files can be tried again.",
      complexity: 10,
      resolve: ({ id }, _, { caller }) => countRetryable(caller, id),
    }),
    awaited: t.loadable({
      type: "Int",
      description: "How many declared files have not arrived. They are not in `counts`.",
      load: (ids: string[], { caller }) => countOmissions(caller, ids, true),
      resolve: ({ id }) => id,
    }),
    passedOver: t.loadable({
      type: "Int",
      description: "How many files and linked pages were passed over. They are not in `counts`.",
      load: (ids: string[], { caller }) => countOmissions(caller, ids, false),
      resolve: ({ id }) => id,
    }),
    omissions: t.field({
      type: connectionOf(OmissionType),
      description: "What is awaited or was passed over, each with its reason.",
      args: { ...pageArguments, awaited: t.arg.boolean(described("Only the awaited, or only the others.")) },
      resolve: ({ id }, args, { caller }) =>
        byKey(args, (paging) => listOmissions(caller, { importId: id, awaited: args.awaited ?? undefined }, paging)),
    }),
    listings: t.field({
      type: ItemConnection,
      description: "Of its files, the listings that were read and the pages that can be taught.",
      args: pageArguments,
      resolve: ({ id }, args, { caller }) => byKey(args, (paging) => listListingRows(caller, id, paging)),
    }),
    items: t.field({
      type: ItemConnection,
      description: "Its files, in the order of their arrival.",
      args: {
        ...pageArguments,
        outcome: t.arg({ type: OutcomeType, description: "Only those with this outcome." }),
        inReview: t.arg.boolean(
          described(
            "Of those that were catalogued or sent to review: only those that need review now, or only the others.",
          ),
        ),
      },
      resolve: (batch, args, { caller }) =>
        byKey(args, (paging) =>
          listImportItems(caller, batch, withoutNulls({ outcome: args.outcome, inReview: args.inReview }), paging),
        ),
    }),
  }),
});

builder.queryFields((t) => ({
  imports: t.field({
    type: connectionOf(ImportType),
    description: "Newest first. For cataloguers.",
    args: {
      ...pageArguments,
      watchId: t.arg.id(described("Those of this watched folder, which are otherwise left out.")),
    },
    resolve: (_, args, { caller }) => byKey(args, (paging) => listImports(caller, paging, args.watchId)),
  }),
  awaitedFiles: t.idList({
    description: "For resuming: the id under which each file is still awaited, or null. For cataloguers.",
    nullable: { list: false, items: true },
    args: { importId: t.arg.id(needed("The import.")), paths: t.arg.stringList(needed("As they were declared.")) },
    resolve: (_, { importId, paths }, { caller }) => findAwaited(caller, importId, paths),
  }),
  import: t.field({
    type: ImportType,
    ...maybe("One import. For cataloguers."),
    args: { id: t.arg.id(needed("Its id.")) },
    resolve: (_, { id }, { caller }) => findImport(caller, id),
  }),
}));

builder.mutationFields((t) => ({
  startImport: t.field({
    type: ImportType,
    description: "Opens an import, to which files and URLs can then be added. For cataloguers.",
    args: {
      collection: t.arg.string(needed("A slug.")),
      ontology: t.arg.string(described("For its listings. Otherwise the best that fits.")),
      fetchFiles: t.arg.boolean(described("Also fetch the PDFs that its listings' records link to.")),
    },
    resolve: (_, { collection, ...options }, { caller }) => startImport(caller, collection, withoutNulls(options)),
  }),
  declareFiles: t.idList({
    description:
      "Lists files before they are sent. Each gets an id for `&declared=ID`, or null if it is passed over. For cataloguers.",
    nullable: { list: false, items: true },
    args: { importId: t.arg.id(needed("The import.")), paths: t.arg.stringList(needed("With their folders.")) },
    resolve: (_, { importId, paths }, { caller }) => declareFiles(caller, importId, paths),
  }),
  addUrl: t.field({
    type: ItemType,
    description: "Has a listing or a PDF fetched. For cataloguers.",
    args: { importId: t.arg.id(needed("The import.")), url: t.arg.string(needed("An http or https address.")) },
    resolve: (_, { importId, url }, { caller }) => addUrl(caller, importId, url),
  }),
  retryImport: t.field({
    type: ImportType,
    description: "Tries failed files again. For cataloguers.",
    args: { id: t.arg.id(needed("The import.")), itemId: t.arg.id(described("Only this file.")) },
    resolve: (_, { id, itemId }, { caller }) => retryImport(caller, id, itemId ?? undefined),
  }),
  loadSamples: t.field({
    type: ImportType,
    description: "Imports made-up reports and listings into the collection `samples`. For admins.",
    resolve: (_, __, { caller }) => loadSamples(caller),
  }),
}));
