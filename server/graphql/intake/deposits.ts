import { type DepositFile, DepositState } from "../../generated/prisma/client.ts";
import { deleteDeposit, saveDeposit, submitDeposit, takeBackDeposit } from "../../library/deposits/change.ts";
import { approveDeposit, returnDeposit } from "../../library/deposits/decide.ts";
import { recordsWithFilesOf } from "../../library/deposits/files.ts";
import {
  asSeenBy,
  countWaitingDeposits,
  findDeposit,
  hasDeposits,
  isOwn,
  listDepositCollections,
  listOwnDeposits,
  listWaitingDeposits,
  reviews,
  seenCollectionOf,
} from "../../library/deposits/find.ts";
import { type Deposit, examinationOf, titleOf, isTyped, valuesIn } from "../../library/deposits/model.ts";
import { removeDepositFile } from "../../library/deposits/uploads.ts";
import { type DamagedDeposit, verifyDeposits } from "../../library/deposits/verify.ts";
import { textsOf } from "../../library/records/model/draft.ts";
import { findRecord } from "../../library/records/read.ts";
import type { CheckedFiles } from "../../storage/originals.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, pageArguments } from "../connections.ts";
import { CollectionType } from "../library/collections.ts";
import { RecordType } from "../records/records.ts";
import { FieldInput } from "../records/values.ts";

const StateType = builder.enumType(DepositState, {
  name: "DepositState",
  description: "Only its depositor sees a DRAFT, or one that a cataloguer has RETURNED. An APPROVED one has a record.",
});

const addressOf = ({ depositId, id }: DepositFile): string => `/deposits/${depositId}/files/${id}`;

const FileType = builder.objectRef<DepositFile>("DepositFile").implement({
  description: "A file of a deposit.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `removeDepositFile`.")),
    name: t.exposeString("name", described("As it was sent.")),
    size: t.float({ description: "In bytes.", resolve: ({ size }) => Number(size) }),
    url: t.string({ description: "Where it can be had.", resolve: (file, _, { origin }) => origin + addressOf(file) }),
    reading: t.boolean({ description: "Whether it has yet to be read.", resolve: (file) => !examinationOf(file) }),
    hasCover: t.boolean({
      description: "Whether its title page can be had, by adding `/cover` to its address.",
      resolve: (file) => examinationOf(file)?.reading !== undefined,
    }),
    restriction: t.string({
      ...maybe("The restriction stamp on it, as printed. Such a file stays closed to visitors."),
      resolve: (file) => examinationOf(file)?.entry.restriction,
    }),
    unread: t.string({
      ...maybe("The code of the failure, if it could not be read. Such a file stays closed to visitors."),
      resolve: (file) => examinationOf(file)?.entry.unread,
    }),
  }),
});

const FieldType = builder.objectRef<{ name: string; values: string[]; typed: boolean }>("DepositField").implement({
  description: "A field of a deposit's form.",
  fields: (t) => ({
    name: t.exposeString("name", described("That of one of the `fieldDefinitions`.")),
    values: t.exposeStringList("values", described("In house form.")),
    typed: t.exposeBoolean("typed", described("Whether a person gave it. Otherwise it was read, or is a default.")),
  }),
});

const DepositType = builder.objectRef<Deposit>("Deposit").implement({
  description: "A work that someone hands in. Begin one with `POST /deposits?collection=SLUG&name=NAME`.",
  fields: (t) => ({
    id: t.exposeID("id", described("Not that of its record.")),
    version: t.exposeInt("version", described("Give it with a change, to be told of a conflict.")),
    state: t.expose("state", { type: StateType, description: "How far it has got." }),
    title: t.string({
      description: "Its title, or else the name of its file.",
      resolve: (one, _, { caller }) => titleOf(asSeenBy(caller, one)),
    }),
    depositor: t.string({ description: "Their name.", resolve: ({ user }) => user.name }),
    own: t.boolean({
      description: "Whether the caller is its depositor.",
      resolve: (one, _, { caller }) => isOwn(caller, one),
    }),
    decidable: t.boolean({
      description: "Whether the caller can approve it or send it back.",
      resolve: (one, _, { caller }) => reviews(caller, one),
    }),
    collection: t.field({
      type: CollectionType,
      ...maybe("Null if the caller can no longer see it."),
      resolve: (one, _, { caller }) => seenCollectionOf(caller, one),
    }),
    fields: t.field({
      type: [FieldType],
      description: "What people gave, and otherwise what was read from its main file.",
      resolve(deposit, _, { caller }) {
        const values = valuesIn(asSeenBy(caller, deposit));
        return Object.keys(values).map((name) => ({
          name,
          values: textsOf(values, name),
          typed: isTyped(deposit, name),
        }));
      },
    }),
    files: t.expose("files", {
      type: [FileType],
      description: "The main one first. Once it is approved, its record has them.",
    }),
    embargoUntil: t.exposeString("embargoUntil", maybe("The first day on which visitors may have its files.")),
    message: t.exposeString("message", described("From the depositor to the cataloguers. May be empty.")),
    note: t.exposeString("note", described("From the cataloguer who last decided on it. May be empty.")),
    decidedBy: t.exposeString("decidedBy", maybe("That cataloguer's name.")),
    submittedAt: t.expose("submittedAt", { type: "DateTime", ...maybe("When it was last submitted.") }),
    updatedAt: t.expose("updatedAt", { type: "DateTime", description: "When a person last changed it." }),
    record: t.field({
      type: RecordType,
      ...maybe("The one that it became."),
      resolve: ({ recordId }, _, { caller }) => (recordId === null ? null : findRecord(caller, recordId)),
    }),
    sameFileIn: t.field({
      type: [RecordType],
      description: "The records that have one of its files already. Empty unless it is `decidable`.",
      resolve: (one, _, { caller }) => recordsWithFilesOf(caller, one),
    }),
  }),
});

const DepositConnection = connectionOf(DepositType);

const DepositInput = builder.inputType("DepositInput", {
  description: "Changes to a deposit. What is left out stays as it is.",
  fields: (t) => ({
    fields: t.field({ type: [FieldInput], description: "They outrank whatever is read, then or later." }),
    collection: t.string(described("The slug of another collection for it.")),
    embargoUntil: t.string(
      described("The first day on which its files are open, as 2031-06-30. Empty for no embargo."),
    ),
    message: t.string(described("From the depositor to the cataloguers.")),
  }),
});

const deposit = builder.args((t) => ({ id: t.id(needed("The deposit.")) }));
const seen = builder.args((t) => ({ ...deposit, version: t.int(described("The version that you saw.")) }));
const change = builder.args((t) => ({
  ...seen,
  input: t.field({ type: DepositInput, description: "What to change first." }),
}));

const DamagedType = builder.objectRef<DamagedDeposit>("DamagedDeposit").implement({
  description: "A file of a deposit that is missing or altered. Adding it to the deposit again mends it.",
  fields: (t) => ({
    id: t.exposeID("id", described("That of the deposit.")),
    depositor: t.exposeString("depositor", described("Their e-mail address.")),
    sha256: t.exposeString("sha256", described("The checksum that the file should have.")),
  }),
});

const CheckedType = builder.objectRef<CheckedFiles<DamagedDeposit>>("DepositsChecked").implement({
  description: "A stretch of deposits' files, checked against their checksums.",
  fields: (t) => ({
    checked: t.exposeInt("checked", described("How many.")),
    damaged: t.expose("damaged", { type: [DamagedType], description: "Those that are not whole." }),
    next: t.exposeString("next", maybe("Give it as `after` to go on.")),
  }),
});

builder.queryFields((t) => ({
  verifyDeposits: t.field({
    type: CheckedType,
    description: "Checks the next hundred files of the deposits that have not been approved, drafts too. For admins.",
    args: { after: t.arg.string(described("Where the last answer ended.")) },
    resolve: (_, { after }, { caller }) => verifyDeposits(caller, after ?? undefined),
  }),
  deposit: t.field({
    type: DepositType,
    ...maybe(
      "One of the caller's own, or a submitted or approved one of a collection that they catalogue. For members.",
    ),
    args: deposit,
    resolve: (_, { id }, { caller }) => findDeposit(caller, id),
  }),
  myDeposits: t.field({
    type: DepositConnection,
    description: "The caller's own, newest first. For members.",
    args: pageArguments,
    resolve: (_, args, { caller }) => byKey(args, (paging) => listOwnDeposits(caller, paging)),
  }),
  depositCollections: t.field({
    type: [CollectionType],
    description: "Those in which the caller may deposit. For members.",
    resolve: (_, __, { caller }) => listDepositCollections(caller),
  }),
  isDepositor: t.boolean({
    description: "Whether the caller may deposit anywhere, or has deposits.",
    resolve: (_, __, { caller }) => hasDeposits(caller),
  }),
  waitingDeposits: t.field({
    type: DepositConnection,
    description: "The submitted ones of the collections that the caller catalogues, oldest first. For cataloguers.",
    args: pageArguments,
    resolve: (_, args, { caller }) => byKey(args, (paging) => listWaitingDeposits(caller, paging)),
  }),
  waitingDepositCount: t.int({
    description: "How many those are. For cataloguers.",
    resolve: (_, __, { caller }) => countWaitingDeposits(caller),
  }),
}));

builder.mutationFields((t) => ({
  saveDeposit: t.field({
    type: DepositType,
    description:
      "Changes a deposit. For its depositor until it is submitted, and then for its collection's cataloguers.",
    args: change,
    resolve: (_, args, { caller }) => saveDeposit(caller, withoutNulls(args)),
  }),
  submitDeposit: t.field({
    type: DepositType,
    description: "Hands it to the cataloguers. It needs a file, a title and a licence. For its depositor.",
    args: change,
    resolve: (_, args, { caller }) => submitDeposit(caller, withoutNulls(args)),
  }),
  takeBackDeposit: t.field({
    type: DepositType,
    description: "Makes a draft of a submitted one again. For its depositor.",
    args: deposit,
    resolve: (_, { id }, { caller }) => takeBackDeposit(caller, id),
  }),
  deleteDeposit: t.boolean({
    description: "Deletes a draft, or one that was sent back, with its files. For its depositor.",
    args: seen,
    resolve: (_, args, { caller }) => deleteDeposit(caller, withoutNulls(args)).then(() => true),
  }),
  removeDepositFile: t.field({
    type: DepositType,
    description:
      "Takes a file out of a draft. If it was the main one, the next is read for the form. For its depositor.",
    args: { ...deposit, file: t.arg.id(needed("The file.")) },
    resolve: (_, { id, file }, { caller }) => removeDepositFile(caller, id, file),
  }),
  approveDeposit: t.field({
    type: DepositType,
    description: "Makes an approved record of it, once its files have been read. For its collection's cataloguers.",
    args: { ...change, note: t.arg.string(described("For the depositor.")) },
    resolve: (_, args, { caller }) => approveDeposit(caller, withoutNulls(args)),
  }),
  returnDeposit: t.boolean({
    description:
      "Sends it back to its depositor, who is then the only one to see it. For its collection's cataloguers.",
    args: { ...change, note: t.arg.string(needed("What to change.")) },
    resolve: (_, args, { caller }) => returnDeposit(caller, withoutNulls(args)).then(() => true),
  }),
}));
