import type { Document, Record as RecordRow } from "../../generated/prisma/client.ts";
import { catalogues } from "../../library/access/rules.ts";
import { seenDocuments } from "../../library/access/twins.ts";
import { seesFile } from "../../library/access/visibility.ts";
import { visitor } from "../../library/core/caller.ts";
import { findDocument } from "../../library/documents/documents.ts";
import { closureOf, ownClosureOf } from "../../library/files/closure.ts";
import { editFile, orderFiles, removeFile } from "../../library/files/edit.ts";
import { accessOf } from "../../library/files/given.ts";
import { type Closure, filesOf, type ListedFile } from "../../library/files/model.ts";
import { mainClosureOf } from "../../library/files/published.ts";
import { builder, type Context, withoutNulls, described, maybe, needed } from "../builder.ts";
import { loaderOf } from "../loaders.ts";
import { RecordType, sourcesLoader } from "../records/records.ts";
import { DocumentType } from "./documents.ts";

const AccessType = builder.enumType("FileAccess", {
  description: "Who may have a file, with its pages and its text, of those who see its record.",
  values: {
    OPEN: described("Anyone."),
    MEMBERS: described("Only those who are signed in."),
    EMBARGOED: described("Those who are signed in, and from a certain day anyone."),
  },
});

const documentLoader = loaderOf<Document>(async (ids, { caller }) => {
  const stored = await caller.library.db.document.findMany({ where: { id: { in: ids } } });
  const documents = await seenDocuments(caller, stored);
  const byId = new Map(documents.map((document) => [document.id, document]));
  return ids.map((id) => byId.get(id) ?? new Error(`A record lists the document ${id}, which is not there.`));
});

type SeenFile = ListedFile & { record: RecordRow };

const documentOf = async ({ id, entry }: ListedFile, context: Context): Promise<Document> => ({
  ...(await documentLoader(context).load(id)),
  name: entry.name,
});

const endOf = (closed: Closure | undefined): string | null => (closed?.access === "embargoed" ? closed.until : null);

const FileType = builder.objectRef<SeenFile>("File").implement({
  description: "One of a record's files, of any type.",
  fields: (t) => ({
    id: t.exposeID("id", described("That of its document.")),
    name: t.string({ description: "As it came to this record.", resolve: ({ entry }) => entry.name }),
    label: t.string({ ...maybe("What it is, such as “Appendix B”."), resolve: ({ entry }) => entry.label }),
    main: t.exposeBoolean(
      "main",
      described("It is the work itself, and the one that is read for the record's values."),
    ),
    mediaType: t.string({
      ...maybe("By its bytes for a PDF or a scan, and otherwise by its name."),
      resolve: ({ entry }) => entry.mediaType,
    }),
    url: t.string({ description: "The path of its bytes.", resolve: ({ id }) => `/files/${id}` }),
    document: t.field({
      type: DocumentType,
      description: "Its size, checksum and pages.",
      resolve: (file, _, context) => documentOf(file, context),
    }),
    access: t.field({
      type: AccessType,
      description: "Its own, today. Unless its record has `filesPublic`, it is for members whatever this says.",
      resolve: (file) => accessOf(ownClosureOf(file)),
    }),
    embargoedUntil: t.string({
      ...maybe("The first day, in UTC, on which it is open. Null once that has come."),
      resolve: (file) => endOf(ownClosureOf(file)),
    }),
    open: t.boolean({
      description: "Whether visitors who see its record may have it today.",
      resolve: (file) => closureOf(file.record, file) === undefined,
    }),
    restriction: t.string({
      ...maybe("The restriction stamp that was found on it when it was added. Null to visitors."),
      resolve: ({ entry }, _, { caller }) => (caller.role ? entry.restriction : null),
    }),
    unread: t.string({
      ...maybe("The code of the failure, if it is a PDF or a scan that could not be read. Null to visitors."),
      resolve: ({ entry }, _, { caller }) => (caller.role ? entry.unread : null),
    }),
    openElsewhere: t.boolean({
      ...maybe(
        "It is closed here, but visitors can have the same bytes through another record. Null except to cataloguers.",
      ),
      complexity: 100,
      async resolve(file, _, { caller }) {
        if (!catalogues(caller, file.record.collectionId)) return null;
        return (
          closureOf(file.record, file) !== undefined && (await findDocument(visitor(caller.library), file.id)) !== null
        );
      },
    }),
  }),
});

const listedIn = async (record: RecordRow, context: Context): Promise<ListedFile[]> =>
  filesOf(record, await sourcesLoader(context).load(record.id));

builder.prismaObjectFields("Record", (t) => ({
  files: t.field({
    type: [FileType],
    description: "In order, without those that the caller may not have.",
    async resolve(record, _, context) {
      const files = await listedIn(record, context);
      return files.filter((file) => seesFile(context.caller, record, file)).map((file) => ({ ...file, record }));
    },
  }),
  access: t.field({
    type: AccessType,
    ...maybe("Who may have its main file today. Null if it has none."),
    async resolve(record, _, context) {
      const files = await listedIn(record, context);
      const isTold = files.some(({ main, closedByMerge }) => main && !closedByMerge);
      return isTold ? accessOf(mainClosureOf(record, files)) : null;
    },
  }),
  embargoedUntil: t.string({
    ...maybe("The day on which the embargo of its main file ends."),
    resolve: async (record, _, context) => endOf(mainClosureOf(record, await listedIn(record, context))),
  }),
}));

const target = builder.args((t) => ({
  recordId: t.id(needed("The record.")),
  version: t.int(described("The version of it that you saw. If it has moved on, the error is CONFLICT.")),
}));

builder.mutationFields((t) => ({
  editFile: t.field({
    type: RecordType,
    description: "Changes one of a record's files. `POST /records/ID/files` adds or replaces one. For cataloguers.",
    args: {
      ...target,
      id: t.arg.id(needed("The file.")),
      label: t.arg.string(described("Empty for none.")),
      access: t.arg({ type: AccessType, description: "Closing it also closes it in any other record that has it." }),
      until: t.arg.string(described("The day on which its embargo is to end, as 2031-06-30.")),
      main: t.arg.boolean(
        described("True to make it the main file. The values that nobody verified are then read from it."),
      ),
    },
    resolve: (_, args, { caller }) => editFile(caller, withoutNulls(args)),
  }),
  orderFiles: t.field({
    type: RecordType,
    description: "Puts a record's files in another order. For cataloguers.",
    args: { ...target, ids: t.arg.idList(needed("All of its files.")) },
    resolve: (_, args, { caller }) => orderFiles(caller, withoutNulls(args)),
  }),
  removeFile: t.field({
    type: RecordType,
    description: "Takes a file out of a record. An undo brings it back. For cataloguers.",
    args: { ...target, id: t.arg.id(needed("The file. The main one only if it is the last.")) },
    resolve: (_, args, { caller }) => removeFile(caller, withoutNulls(args)),
  }),
}));
