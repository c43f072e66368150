import { finishSending, setDriveOptions } from "../../library/intake/drive/sending.ts";
import { collectionsOfFolders, type TopFolder } from "../../library/intake/drive/top-folders.ts";
import { builder, described, needed, withoutNulls } from "../builder.ts";
import { CollectionType } from "../library/collections.ts";
import { ImportType } from "./imports.ts";

const TopFolderType = builder.objectRef<TopFolder>("TopFolder").implement({
  description: "A folder whose files go into a collection of its own.",
  fields: (t) => ({
    path: t.exposeString("path", described("As the paths of its files begin.")),
    collection: t.expose("collection", { type: CollectionType, description: "It has the folder's name, or had it." }),
  }),
});

const ORIGIN = described(
  "The folder on your machine in which the paths begin. It tells two folders of one name apart.",
);

builder.mutationFields((t) => ({
  setDriveOptions: t.field({
    type: ImportType,
    description:
      "Before an import has files: says how it treats folders. A changed file then becomes a new version in its record. For cataloguers.",
    args: {
      importId: t.arg.id(needed("The import.")),
      attachments: t.arg.boolean(described("Keep files of other kinds, with their documents.")),
      folderRecords: t.arg.boolean(described("Make one record of each folder. It implies `attachments`.")),
      origin: t.arg.string(ORIGIN),
      top: t.arg.string(described("The folder that is no record. Otherwise that is worked out from the paths.")),
      approve: t.arg.boolean(described("Approve the records in bulk once they are all read.")),
      watchId: t.arg.id(
        described("The watched folder that the files come from. The import is then listed under that."),
      ),
    },
    resolve: (_, { importId, ...options }, { caller }) => setDriveOptions(caller, importId, withoutNulls(options)),
  }),
  finishSending: t.field({
    type: ImportType,
    description: "Says that no more files will come, so that folders need not wait for them. For cataloguers.",
    args: { importId: t.arg.id(needed("The import.")) },
    resolve: (_, { importId }, { caller }) => finishSending(caller, importId),
  }),
  collectionsOfFolders: t.field({
    type: [TopFolderType],
    description:
      "Finds a collection for each top folder that holds something to import. For cataloguers; only admins make new ones.",
    args: {
      paths: t.arg.stringList(needed("Of the files, as they will be declared.")),
      within: t.arg.string(needed("The folder that holds the top folders. Empty if the paths begin with those.")),
      origin: t.arg.string(ORIGIN),
      attachments: t.arg.boolean(described("Files of other kinds will be kept.")),
      public: t.arg.boolean(described("Make new collections public, and allow public ones that have a folder's name.")),
    },
    resolve: (_, sorting, { caller }) => collectionsOfFolders(caller, withoutNulls(sorting)),
  }),
}));
