import { listVisits } from "../../library/accounts/visits.ts";
import {
  countByFormat,
  listHarvests,
  removeHarvest,
  startHarvest,
} from "../../library/exchange/harvesting/harvests.ts";
import { type FormatCover, listFormats, listUnfit, type UnfitRecord } from "../../library/exchange/unfit.ts";
import { findImport } from "../../library/intake/imports/imports.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, pageArguments } from "../connections.ts";
import { collectionLoader, CollectionType } from "./collections.ts";

const HarvestedCountType = builder.objectRef<{ format: string; count: number }>("HarvestedCount").implement({
  description: "How many of a harvest's items were read in a format.",
  fields: (t) => ({
    format: t.exposeString("format", described("`mods`, `marcxml` or `oai_dc`.")),
    count: t.exposeInt("count", described("Without those that the repository has deleted.")),
  }),
});

const HarvestType = builder.prismaObject("Harvest", {
  description: "Another OAI-PMH repository, whose records come into a collection.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `removeHarvest`.")),
    url: t.exposeString("url", described("Its base URL.")),
    set: t.exposeString("set", described("Empty for the whole repository.")),
    collection: t.field({
      type: CollectionType,
      description: "Where its records go.",
      resolve: ({ collectionId }, _, context) => collectionLoader(context).load(collectionId),
    }),
    everyHours: t.exposeInt("everyHours", maybe("Null when it runs only when asked.")),
    format: t.exposeString(
      "format",
      described("`mods`, `marcxml`, `oai_dc`, or `best` for the richest that is offered."),
    ),
    countsByFormat: t.field({
      type: [HarvestedCountType],
      description: "The formats in which its items came, the commonest first.",
      resolve: (harvest, _, { caller }) => countByFormat(caller, harvest),
    }),
    fetchFiles: t.exposeBoolean("fetchFiles", described("Whether the PDFs of its open items are fetched.")),
    import: t.prismaField({
      type: "Import",
      ...maybe("What has become of those. Null until there is one."),
      resolve: (_query, { importId }, _, { caller }) => (importId ? findImport(caller, importId) : null),
    }),
    running: t.exposeBoolean("running", described("Whether a run is under way.")),
    startedAt: t.expose("startedAt", { type: "DateTime", ...maybe("When the last run began.") }),
    received: t.exposeInt("received", described("How many records that run added, changed or withdrew.")),
    failure: t.exposeString("failure", maybe("Why it stopped. The next run goes on from there.")),
  }),
});

const VisitType = builder.prismaObject("Visit", {
  description: "The last time that a harvester began a list of ours.",
  fields: (t) => ({
    agent: t.exposeString("agent", described("What it calls itself.")),
    query: t.exposeString("query", described("What it asked.")),
    at: t.expose("at", { type: "DateTime", description: "When." }),
  }),
});

const OaiFormatType = builder.objectRef<FormatCover>("OaiFormat").implement({
  description: "A format in which this library can be harvested.",
  fields: (t) => ({
    prefix: t.exposeString("prefix", described("Its `metadataPrefix`.")),
    demands: t.exposeStringList("demands", described("The fields without which it cannot carry a record.")),
    thesesOnly: t.exposeBoolean("thesesOnly", described("Whether it is for theses alone.")),
    unfitCount: t.exposeInt(
      "unfitCount",
      described("How many published records it leaves out for lack of such a field."),
    ),
  }),
});

const UnfitRecordType = builder.objectRef<UnfitRecord>("UnfitRecord").implement({
  description: "A published record that a format cannot carry.",
  fields: (t) => ({
    id: t.exposeID("id", described("The record's.")),
    title: t.exposeString("title", maybe("Null if it has none.")),
    lacks: t.exposeStringList("lacks", described("The fields that the format demands, and that it does not have.")),
  }),
});

builder.queryFields((t) => ({
  oaiFormats: t.field({
    type: [OaiFormatType],
    description: "The formats of this library's OAI-PMH. For admins.",
    resolve: (_, __, { caller }) => listFormats(caller),
  }),
  unfitRecords: t.field({
    type: connectionOf(UnfitRecordType),
    description: "The published records that a format leaves out for lack of a field, oldest first. For admins.",
    args: { ...pageArguments, prefix: t.arg.string(needed("The format's `metadataPrefix`.")) },
    resolve: (_, args, { caller }) => byKey(args, (paging) => listUnfit(caller, args.prefix, paging)),
  }),
  harvests: t.field({
    type: [HarvestType],
    description: "The repositories that this library harvests. For admins.",
    resolve: (_, __, { caller }) => listHarvests(caller),
  }),
  visits: t.field({
    type: [VisitType],
    description: "Recent harvesters of this library, the latest first. For admins.",
    resolve: (_, __, { caller }) => listVisits(caller),
  }),
}));

builder.mutationFields((t) => ({
  startHarvest: t.field({
    type: HarvestType,
    description:
      "Harvests a repository in the background: all of it the first time, and then what has changed. For admins.",
    args: {
      url: t.arg.string(needed("Its base URL.")),
      collection: t.arg.string(needed("A slug.")),
      set: t.arg.string(described("Only this set.")),
      everyHours: t.arg.int(described("Harvest it again this often. 0 takes it off the schedule.")),
      format: t.arg.string(described("`mods`, `marcxml`, `oai_dc`, or `best`, which a new harvest takes unless told.")),
      fetchFiles: t.arg.boolean(described("Whether to fetch the PDFs of open items, and join them to their records.")),
    },
    resolve: (_, args, { caller }) => startHarvest(caller, withoutNulls(args)),
  }),
  removeHarvest: t.boolean({
    description: "Stops harvesting a repository. Its records stay. For admins.",
    args: { id: t.arg.id(needed("The harvest.")) },
    resolve: (_, { id }, { caller }) => removeHarvest(caller, id).then(() => true),
  }),
}));
