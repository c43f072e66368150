import type { Discarded, Listing, ListingRecord } from "../../../extraction/listings/model.ts";
import { seesOntologyText } from "../../library/access/ontologies.ts";
import { tryOntology } from "../../library/listings/bench.ts";
import {
  checkOntology,
  decideChunk,
  deleteOntology,
  listOntologies,
  type LiveOntology,
  saveOntology,
  setAutomatic,
  versionsOf,
  withMeasuredAverages,
} from "../../library/listings/ontologies.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { RepairType } from "../records/sources.ts";
import { fieldsOf, FieldType, ProblemType } from "../records/values.ts";

const VersionType = builder.objectRef<Awaited<ReturnType<typeof versionsOf>>[number]>("OntologyVersion").implement({
  description: "One version of an ontology. Save its text again to roll back.",
  fields: (t) => ({
    version: t.exposeInt("version", described("0 for the one that was shipped.")),
    source: t.exposeString("source", described("Its text.")),
    actor: t.exposeString("actor", described("Who saved it.")),
    createdAt: t.expose("createdAt", { type: "DateTime", ...maybe("When.") }),
  }),
});

const OntologyType = builder.objectRef<LiveOntology>("Ontology").implement({
  description: "What the records of one domain contain, and how their values look.",
  fields: (t) => ({
    name: t.exposeString("name", described("Permanent.")),
    version: t.exposeInt("version", described("The live one. 0 while it is as it was shipped.")),
    source: t.string({
      description: "Its text. Empty if it has been changed here, and reads pages of a collection that you cannot read.",
      resolve: async (ontology, _, { caller }) => ((await seesOntologyText(caller, ontology)) ? ontology.source : ""),
    }),
    shipped: t.exposeBoolean("isShipped", described("Whether one of this name comes with Recto.")),
    automatic: t.exposeBoolean("automatic", described("Whether it is tried on pages for which no ontology is named.")),
    decisions: t.int({
      description: "How many chunks admins have kept or discarded.",
      resolve: ({ decisions }) => decisions.length,
    }),
    versions: t.field({
      type: [VersionType],
      description: "Newest first. Empty where `source` is.",
      resolve: async (ontology, _, { caller }) =>
        (await seesOntologyText(caller, ontology)) ? versionsOf(caller, ontology.name) : [],
    }),
  }),
});

const FoundType = builder.objectRef<ListingRecord>("ListingRecord").implement({
  description: "A record that was found on a page.",
  fields: (t) => ({
    text: t.exposeString("text", described("As rearranged.")),
    ownText: t.exposeString("ownText", described("Without what repairs added, as `decideChunk` takes it.")),
    measure: t.exposeFloat("measure", described("How like a record of the ontology it is, from 0 to 1.")),
    fields: t.field({
      type: [FieldType],
      description: "The ontology's fields and their Dublin Core.",
      resolve: ({ extraction }) => fieldsOf(extraction.values),
    }),
    repairs: t.expose("repairs", { type: [RepairType], description: "How it was rearranged." }),
  }),
});

const DiscardedType = builder.objectRef<Discarded>("DiscardedChunk").implement({
  description: "A chunk that was found to be no record.",
  fields: (t) => ({
    text: t.exposeString("text", described("Its text.")),
    measure: t.exposeFloat("measure", described("From 0 to 1.")),
    reason: t.exposeString("reason", described("Why.")),
  }),
});

const TrialType = builder.objectRef<Listing>("OntologyTrial").implement({
  description: "A page as an ontology reads it.",
  fields: (t) => ({
    notice: t.exposeString("notice", maybe("Why there are no records, if there are none.")),
    measure: t.exposeFloat("measure", described("The cosine between the ontology and the whole page.")),
    estimate: t.exposeFloat("estimate", described("How many records the page's values suggest.")),
    cut: t.exposeString("cut", maybe("How the page was cut into chunks.")),
    threshold: t.exposeFloat("threshold", maybe("The measure below which a chunk is discarded.")),
    records: t.expose("records", { type: [FoundType], description: "In the page's order." }),
    discarded: t.expose("discarded", { type: [DiscardedType], description: "What was left out." }),
  }),
});

const named = builder.args((t) => ({ name: t.string(needed("The ontology's name.")) }));
const text = builder.args((t) => ({ source: t.string(needed("The ontology's text.")) }));

builder.queryFields((t) => ({
  ontologies: t.field({
    type: [OntologyType],
    description: "By name. For members.",
    resolve: (_, __, { caller }) => listOntologies(caller),
  }),
  ontology: t.field({
    type: OntologyType,
    ...maybe("One ontology. For members."),
    args: named,
    resolve: async (_, { name }, { caller }) => (await listOntologies(caller)).find((one) => one.name === name),
  }),
  checkOntology: t.field({
    type: [ProblemType],
    description: "An ontology's mistakes. For admins.",
    args: text,
    resolve: (_, { source }, { caller }) => checkOntology(caller, source),
  }),
  measuredOntology: t.string({
    description:
      "The ontology's text with its averages as the verified records have them. Nothing is saved. For admins.",
    args: named,
    resolve: (_, { name }, { caller }) => withMeasuredAverages(caller, name),
  }),
}));

builder.mutationFields((t) => ({
  saveOntology: t.field({
    type: OntologyType,
    description: "Adds a version, or a new ontology. It is live at once. For admins.",
    args: {
      ...named,
      ...text,
      version: t.arg.int(
        described("The version that you edited, or 0. If there is a newer one, the error is CONFLICT."),
      ),
      automatic: t.arg.boolean(
        described("Otherwise as it was. A new ontology is, unless it is a mere copy of another."),
      ),
    },
    resolve: (_, { name, source, version, automatic }, { caller }) =>
      saveOntology(caller, name, source, withoutNulls({ seenVersion: version, automatic })),
  }),
  setOntologyAutomatic: t.field({
    type: OntologyType,
    description: "Says whether it is tried on pages for which no ontology is named. For admins.",
    args: {
      ...named,
      automatic: t.arg.boolean(needed("Otherwise it reads only its own listings, and when it is named.")),
    },
    resolve: (_, { name, automatic }, { caller }) => setAutomatic(caller, name, automatic),
  }),
  deleteOntology: t.boolean({
    description: "Deletes one that was not shipped. The records that it has read stay. For admins.",
    args: named,
    resolve: (_, { name }, { caller }) => deleteOntology(caller, name).then(() => true),
  }),
  tryOntology: t.field({
    type: TrialType,
    description:
      "Reads a page with an ontology's text, and stores nothing. It is a mutation since it may fetch. For admins.",
    args: {
      ...named,
      ...text,
      html: t.arg.string(described("The page, or plain text.")),
      url: t.arg.string(described("Or its address.")),
    },
    resolve: (_, args, { caller }) => tryOntology(caller, withoutNulls(args)),
  }),
  decideChunk: t.field({
    type: OntologyType,
    description: "Says that a text is or is not a record. That also refines the discard threshold. For admins.",
    args: {
      ...named,
      text: t.arg.string(needed("The chunk.")),
      keep: t.arg.boolean(needed("Whether it is a record.")),
    },
    resolve: (_, { name, text: chunk, keep }, { caller }) => decideChunk(caller, name, chunk, keep),
  }),
}));
