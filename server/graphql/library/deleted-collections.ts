import {
  DAYS_KEPT,
  deleteCollection,
  type DeletedCollection,
  type Holdings,
  holdingsOf,
  listDeletedCollections,
  purgeCollection,
  restoreCollection,
} from "../../library/collections/deletion.ts";
import { builder, described, needed } from "../builder.ts";
import { CollectionType } from "./collections.ts";

const HoldingsType = builder.objectRef<Holdings>("Holdings").implement({
  description: "What goes with a collection.",
  fields: (t) => ({
    records: t.exposeInt("records", described("The records that go, in any state.")),
    withdrawn: t.exposeInt("withdrawn", described("How many of them are withdrawn.")),
    movedIn: t.exposeInt("movedIn", described("How many of them were moved in from another collection.")),
    shared: t.exposeInt(
      "shared",
      described("How many more stay, and move to another collection that depends on them."),
    ),
    deposits: t.exposeInt(
      "deposits",
      described("The deposits that go: drafts, and those that wait or were sent back."),
    ),
  }),
});

builder.prismaObjectField("Collection", "holdings", (t) =>
  t.field({
    type: HoldingsType,
    description: "What a deletion would take. For admins.",
    complexity: 200,
    resolve: ({ id }, _, { caller }) => holdingsOf(caller, id),
  }),
);

const DeletedType = builder.objectRef<DeletedCollection>("DeletedCollection").implement({
  description: "A collection that can still be restored.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `restoreCollection` and `purgeCollection`.")),
    slug: t.exposeString("slug", described("The one that it had. A new collection may have taken it.")),
    name: t.exposeString("name", described("As people read it.")),
    public: t.exposeBoolean("public", described("Whether it was public, and will be again if it is restored.")),
    keptUntil: t.expose("keptUntil", { type: "DateTime", description: "When it goes for good." }),
    holdings: t.field({
      type: HoldingsType,
      description: "What it holds.",
      resolve: ({ id }, _, { caller }) => holdingsOf(caller, id),
    }),
  }),
});

builder.queryFields((t) => ({
  deletedCollections: t.field({
    type: [DeletedType],
    description: "The latest first. For admins.",
    resolve: (_, _args, { caller }) => listDeletedCollections(caller),
  }),
}));

const deleted = builder.args((t) => ({ id: t.id(needed("That of a `DeletedCollection`.")) }));

builder.mutationFields((t) => ({
  deleteCollection: t.boolean({
    description: `Hides a collection with its records and their files, and removes them after ${DAYS_KEPT} days. Harvesters get tombstones. For admins.`,
    args: { slug: t.arg.string(needed("Which.")) },
    resolve: (_, { slug }, { caller }) => deleteCollection(caller, slug).then(() => true),
  }),
  restoreCollection: t.field({
    type: CollectionType,
    description:
      "Brings a deleted collection back as it was. Search and harvesters follow in the background. For admins.",
    args: { ...deleted, slug: t.arg.string(described("Another slug, if a new collection has taken its own.")) },
    async resolve(_, { id, slug }, { caller }) {
      await restoreCollection(caller, id, slug ?? undefined);
      return caller.library.db.collection.findUniqueOrThrow({ where: { id } });
    },
  }),
  purgeCollection: t.boolean({
    description: "Removes a deleted collection now, for good. For admins.",
    args: deleted,
    resolve: (_, { id }, { caller }) => purgeCollection(caller, id).then(() => true),
  }),
}));
