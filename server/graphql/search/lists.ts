import type { RecordList, SavedSearch } from "../../generated/prisma/client.ts";
import { type Addition, addToList, listedIds, listedRecords, removeFromList } from "../../library/lists/entries.ts";
import { createList, deleteList, findList, myLists, renameList } from "../../library/lists/lists.ts";
import {
  deleteSavedSearch,
  mySavedSearches,
  renameSavedSearch,
  saveSearch,
} from "../../library/lists/saved-searches.ts";
import { builder, described, maybe, needed } from "../builder.ts";
import { byPlace, pageArguments } from "../connections.ts";
import { RecordConnection } from "../records/records.ts";

const ListType = builder.objectRef<RecordList>("RecordList").implement({
  description: "Records that you keep under a name. Nobody else sees it. `/export/FORMAT?list=ID` exports it.",
  fields: (t) => ({
    id: t.exposeID("id", described("Its id.")),
    name: t.exposeString("name", described("Its name.")),
    size: t.int({
      description: "How many of its records you can find now.",
      resolve: async ({ id }, _, { caller }) => (await listedIds(caller, id)).length,
    }),
    holds: t.boolean({
      description: "Whether a record is among those.",
      args: { recordId: t.arg.id(needed("The record's present id.")) },
      resolve: async ({ id }, { recordId }, { caller }) => (await listedIds(caller, id)).includes(recordId),
    }),
    records: t.field({
      type: RecordConnection,
      description:
        "Those that you can find now, the last added first. One that was merged gives way to the one that was kept.",
      args: pageArguments,
      resolve: ({ id }, args, { caller }) => byPlace(args, (stretch) => listedRecords(caller, id, stretch)),
    }),
  }),
});

const AdditionType = builder.objectRef<Addition>("ListAddition").implement({
  description: "What became of the records that were given to `addToList`.",
  fields: (t) => ({
    added: t.exposeInt("added", described("How many are new to the list.")),
    alreadyThere: t.exposeInt("alreadyThere", described("How many it had.")),
    notFound: t.exposeInt("notFound", described("How many were left out, since you cannot find them.")),
  }),
});

const SavedSearchType = builder.objectRef<SavedSearch>("SavedSearch").implement({
  description: "A search that you keep under a name. Nobody else sees it.",
  fields: (t) => ({
    id: t.exposeID("id", described("Its id.")),
    name: t.exposeString("name", described("Its name.")),
    parameters: t.exposeString(
      "parameters",
      described("Put them after `/search?` to run it, or after `/export/FORMAT?` to export what it finds."),
    ),
  }),
});

builder.queryFields((t) => ({
  myLists: t.field({
    type: [ListType],
    description: "Your lists, by name. For whoever is signed in.",
    resolve: (_, _args, { caller }) => myLists(caller),
  }),
  myList: t.field({
    type: ListType,
    ...maybe("One of your lists."),
    args: { id: t.arg.id(needed("Its id.")) },
    resolve: (_, { id }, { caller }) => findList(caller, id),
  }),
  mySavedSearches: t.field({
    type: [SavedSearchType],
    description: "Your saved searches, by name. For whoever is signed in.",
    resolve: (_, _args, { caller }) => mySavedSearches(caller),
  }),
}));

const naming = builder.args((t) => ({ name: t.string(needed("A name that you have not given to another.")) }));
const ofList = builder.args((t) => ({ id: t.id(needed("The list.")) }));
const ofSearch = builder.args((t) => ({ id: t.id(needed("The saved search.")) }));
const entries = builder.args((t) => ({ ...ofList, recordIds: t.idList(needed("The records.")) }));

builder.mutationFields((t) => ({
  createList: t.field({
    type: ListType,
    description: "Makes an empty list. For whoever is signed in.",
    args: naming,
    resolve: (_, { name }, { caller }) => createList(caller, name),
  }),
  renameList: t.field({
    type: ListType,
    description: "Renames one of your lists.",
    args: { ...ofList, ...naming },
    resolve: (_, { id, name }, { caller }) => renameList(caller, id, name),
  }),
  deleteList: t.boolean({
    description: "Deletes one of your lists for good. Its records stay in the library.",
    args: ofList,
    resolve: (_, { id }, { caller }) => deleteList(caller, id).then(() => true),
  }),
  addToList: t.field({
    type: AdditionType,
    description: "Adds records to one of your lists. It fails if you can find none of them, or if they do not all fit.",
    args: entries,
    resolve: (_, { id, recordIds }, { caller }) => addToList(caller, id, recordIds),
  }),
  removeFromList: t.int({
    description: "Takes records off one of your lists, and gives how many of them were on it.",
    args: entries,
    resolve: (_, { id, recordIds }, { caller }) => removeFromList(caller, id, recordIds),
  }),
  saveSearch: t.field({
    type: SavedSearchType,
    description: "Keeps a search. For whoever is signed in.",
    args: {
      ...naming,
      parameters: t.arg.string(needed("As in the address of the search page, such as `q=tides&year=1990..1999`.")),
    },
    resolve: (_, { name, parameters }, { caller }) => saveSearch(caller, name, parameters),
  }),
  renameSavedSearch: t.field({
    type: SavedSearchType,
    description: "Renames one of your saved searches.",
    args: { ...ofSearch, ...naming },
    resolve: (_, { id, name }, { caller }) => renameSavedSearch(caller, id, name),
  }),
  deleteSavedSearch: t.boolean({
    description: "Deletes one of your saved searches for good.",
    args: ofSearch,
    resolve: (_, { id }, { caller }) => deleteSavedSearch(caller, id).then(() => true),
  }),
}));
