import {
  type CollectionDetails,
  createCollection,
  findCollection,
  listCollections,
} from "../../library/collections/collections.ts";
import { updateCollection } from "../../library/collections/settings.ts";
import { inOrderOf } from "../../library/core/paging.ts";
import { withoutFields } from "../../library/fields/own-fields.ts";
import { countRecordsIn } from "../../library/records/counts.ts";
import { defaultsOf } from "../../library/records/model/resolve.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, pageArguments } from "../connections.ts";
import { loaderOf } from "../loaders.ts";
import { hiddenFields } from "../records/own-fields.ts";

const DefaultType = builder.objectRef<[string, string[]]>("Default").implement({
  description: "What a collection's records have in a field where nothing else gives a value.",
  fields: (t) => ({
    name: t.string({ description: "The field.", resolve: ([name]) => name }),
    values: t.stringList({ description: "Its values.", resolve: ([, values]) => values }),
  }),
});

export const CollectionType = builder.prismaObject("Collection", {
  description: "A named group of records.",
  fields: (t) => ({
    slug: t.exposeString("slug", described("Its permanent name in addresses, and its OAI set.")),
    name: t.exposeString("name", described("As people read it.")),
    description: t.exposeString("description", described("May be empty.")),
    version: t.exposeInt(
      "version",
      described("Counts the changes of its settings. Give it with a change, to be told of a conflict."),
    ),
    public: t.exposeBoolean("public", described("Whether anyone sees its accepted and approved records.")),
    threshold: t.exposeFloat(
      "threshold",
      described("The confidence from which a record is accepted without a person."),
    ),
    requiredFields: t.stringList({
      description: "A record that lacks one of these is not accepted without a person.",
      async resolve({ requiredFields }, _, context) {
        const hidden = await hiddenFields(context);
        return requiredFields.filter((name) => !hidden.includes(name));
      },
    }),
    sharesHarvested: t.exposeBoolean(
      "sharesHarvested",
      described("Whether its harvested records are offered on /oai in turn."),
    ),
    defaults: t.field({
      type: [DefaultType],
      description: "Its default values.",
      resolve: async (collection, _, context) =>
        Object.entries(withoutFields(defaultsOf(collection), await hiddenFields(context))),
    }),
    recordCount: t.loadable({
      type: "Int",
      description: "How many records the caller finds in it.",
      load: (ids: string[], { caller }) => countRecordsIn(caller, ids),
      resolve: ({ id }) => id,
    }),
  }),
});

/** For things that the caller has already been let see, and that name their collection. */
export const collectionLoader = loaderOf(async (ids, { caller }) =>
  inOrderOf(ids, await caller.library.db.collection.findMany({ where: { id: { in: ids } } })),
);

const DefaultInput = builder.inputType("DefaultInput", {
  description: "A default value.",
  fields: (t) => ({ name: t.string(needed("The field.")), values: t.stringList(needed("Its values.")) }),
});

const CollectionInput = builder.inputType("CollectionInput", {
  description: "A collection's settings. What is left out stays as it is.",
  fields: (t) => ({
    name: t.string(described("Needed for a new collection.")),
    description: t.string(described("A few sentences.")),
    public: t.boolean(described("False unless told.")),
    threshold: t.float(described("From 0 to 1.")),
    requiredFields: t.stringList(
      described("All the fields that it requires, such as `date` or an ontology's `Price`."),
    ),
    sharesHarvested: t.boolean(described("False unless told.")),
    defaults: t.field({ type: [DefaultInput], description: "All of its default values." }),
  }),
});

function detailsOf(input: typeof CollectionInput.$inferInput): Partial<CollectionDetails> {
  const { defaults, ...rest } = withoutNulls(input);
  return {
    ...rest,
    ...(defaults && { defaults: Object.fromEntries(defaults.map(({ name, values }) => [name, values])) }),
  };
}

builder.queryFields((t) => ({
  collections: t.field({
    type: connectionOf(CollectionType),
    description: "Oldest first.",
    args: { ...pageArguments, catalogued: t.arg.boolean(described("True for only those that you catalogue.")) },
    resolve: (_, args, { caller }) => byKey(args, (paging) => listCollections(caller, paging, withoutNulls(args))),
  }),
  collection: t.field({
    type: CollectionType,
    ...maybe("One collection."),
    args: { slug: t.arg.string(needed("Its slug.")) },
    resolve: (_, { slug }, { caller }) => findCollection(caller, slug),
  }),
}));

builder.mutationFields((t) => ({
  createCollection: t.field({
    type: CollectionType,
    description: "Makes an empty collection. For admins.",
    args: {
      slug: t.arg.string(described("Made from its name unless told.")),
      input: t.arg({ type: CollectionInput, ...needed("Its settings.") }),
    },
    resolve: (_, { slug, input }, { caller }) =>
      createCollection(caller, { name: "", ...detailsOf(input), slug: slug ?? undefined }),
  }),
  updateCollection: t.field({
    type: CollectionType,
    description: "Changes a collection. Its records follow in the background. For admins.",
    args: {
      slug: t.arg.string(needed("Which.")),
      input: t.arg({ type: CollectionInput, ...needed("What changes.") }),
      version: t.arg.int(described("The version that you saw. If the collection has moved on, the error is CONFLICT.")),
    },
    resolve: (_, { slug, input, version }, { caller }) =>
      updateCollection(caller, slug, detailsOf(input), version ?? undefined),
  }),
}));
