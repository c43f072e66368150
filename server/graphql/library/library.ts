import type { Document } from "../../generated/prisma/client.ts";
import { needsSetup } from "../../library/accounts/invitations.ts";
import { identityOf, updateIdentity } from "../../library/exchange/identity.ts";
import { getStatus, type Status } from "../../library/health/status.ts";
import { verifyIndex, verifyOriginals } from "../../library/health/verify.ts";
import { sendsMail } from "../../library/mail/outbox.ts";
import { registryWarnings } from "../../oai/advice.ts";
import type { CheckedFiles } from "../../storage/originals.ts";
import { builder, withoutNulls, described, maybe } from "../builder.ts";
import { DocumentType } from "../documents/documents.ts";

const LibraryType = builder.prismaObject("Identity", {
  name: "Library",
  description: "This library.",
  fields: (t) => ({
    name: t.exposeString("name", described("As pages and OAI give it.")),
    adminEmail: t.exposeString("adminEmail", maybe("The contact address that OAI gives.")),
    oaiName: t.exposeString("oaiName", maybe("The middle of every OAI identifier. It never changes.")),
    oaiUrl: t.string({ description: "The base URL for harvesters.", resolve: (_, __, { origin }) => `${origin}/oai` }),
    oaiWarnings: t.stringList({
      description: "What a registry of repositories would refuse.",
      resolve: (identity, _, { origin }) => registryWarnings(identity, origin),
    }),
    needsSetup: t.boolean({
      description: "Whether it has no people yet.",
      resolve: (_, __, { caller }) => needsSetup(caller.library),
    }),
    sendsMail: t.boolean({
      description: "Whether it mails invitations, links for forgotten passwords and the outcomes of deposits.",
      resolve: (_, __, { caller }) => sendsMail(caller.library),
    }),
    openId: t.boolean({
      description: "Whether people can sign in through OpenID Connect.",
      resolve: (_, __, { caller }) => caller.library.settings.openId !== undefined,
    }),
  }),
});

const StatusType = builder.objectRef<Status>("Status").implement({
  description: "What the library holds, and what it is doing.",
  fields: (t) => ({
    documents: t.int({
      description: "Stored originals, without those that failed.",
      resolve: (status) => status.documents(),
    }),
    records: t.int({ description: "Without the withdrawn and the merged.", resolve: (status) => status.records() }),
    needsReview: t.int({ description: "Records that wait for a person.", resolve: (status) => status.needsReview() }),
    failed: t.int({ description: "Documents that could not be read.", resolve: (status) => status.failed() }),
    pending: t.int({ description: "Jobs that someone may be waiting for.", resolve: (status) => status.pending() }),
    background: t.int({ description: "Jobs for covers and full text.", resolve: (status) => status.background() }),
    unindexed: t.int({
      description: "Changes that the search index has yet to follow.",
      resolve: (status) => status.unindexed(),
    }),
    database: t.exposeString("database", described("`pglite` or `postgresql`.")),
    search: t.string({
      description: "`meilisearch`, or `postgresql` while search is limited.",
      resolve: ({ search }) => search.engine,
    }),
    searchStarting: t.boolean({
      description: "Whether Meilisearch is expected to take over shortly.",
      resolve: ({ search }) => search.starting,
    }),
    searchAdvice: t.string({
      ...maybe("Why search is limited or its index is held up, and what to do about it."),
      resolve: ({ search }) => search.advice,
    }),
  }),
});

const CheckedType = builder.objectRef<CheckedFiles<Document>>("OriginalsChecked").implement({
  description: "A stretch of originals, checked against their checksums.",
  fields: (t) => ({
    checked: t.exposeInt("checked", described("How many.")),
    damaged: t.expose("damaged", {
      type: [DocumentType],
      description: "Missing or altered. Importing the same file again mends one.",
    }),
    next: t.exposeString("next", maybe("Give it as `after` to go on.")),
  }),
});

builder.queryFields((t) => ({
  library: t.field({
    type: LibraryType,
    description: "This library.",
    resolve: (_, __, { caller }) => identityOf(caller.library),
  }),
  status: t.field({
    type: StatusType,
    description: "What it holds and is doing. For members.",
    resolve: (_, __, { caller }) => getStatus(caller),
  }),
  verifyOriginals: t.field({
    type: CheckedType,
    description: "Checks the next hundred originals. For admins.",
    args: { after: t.arg.string(described("Where the last answer ended.")) },
    resolve: (_, { after }, { caller }) => verifyOriginals(caller, after ?? undefined),
  }),
}));

builder.mutationFields((t) => ({
  updateLibrary: t.field({
    type: LibraryType,
    description: "Changes the library's name or contact address. For admins.",
    args: { name: t.arg.string(described("Its name.")), adminEmail: t.arg.string(described("Its contact address.")) },
    resolve: (_, args, { caller }) => updateIdentity(caller, withoutNulls(args)),
  }),
  repairIndex: t.int({
    ...maybe(
      "Compares the search index with the database, and gives how many entries are written again. Null without Meilisearch. For admins.",
    ),
    resolve: (_, __, { caller }) => verifyIndex(caller),
  }),
}));
