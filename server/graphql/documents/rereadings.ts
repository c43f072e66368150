import { countOutdated } from "../../library/rereading/outdated.ts";
import {
  LARGEST_SAMPLE,
  previewRereading,
  type RereadingPreview,
  type UnreadDocument,
} from "../../library/rereading/preview.ts";
import {
  failuresOf,
  findRereading,
  listRereadings,
  type RereadingWithParts,
  startRereading,
  stopRereading,
} from "../../library/rereading/rereadings.ts";
import { builder, described, maybe, needed } from "../builder.ts";
import { limitOf, pageArguments } from "../connections.ts";
import { ChangeSetType, PlannedType } from "../records/changes.ts";
import { DocumentType } from "./documents.ts";

const UnreadType = builder.objectRef<UnreadDocument>("UnreadDocument").implement({
  description: "A document that could not be read again. Its record stays as it was.",
  fields: (t) => ({
    document: t.expose("document", { type: DocumentType, description: "Which." }),
    failure: t.exposeString("failure", described("The cause, for people.")),
    failureCode: t.exposeString("failureCode", described("The cause, for programs.")),
  }),
});

const PreviewType = builder.objectRef<RereadingPreview>("RereadingPreview").implement({
  description: "What a re-reading would do to a sample of its documents.",
  fields: (t) => ({
    sampled: t.exposeInt("sampled", described("How many documents were tried.")),
    examples: t.expose("examples", {
      type: [PlannedType],
      description: "The records among them whose values or state would change.",
    }),
    failures: t.expose("failures", { type: [UnreadType], description: "Those that could not be read." }),
  }),
});

const RereadingType = builder.objectRef<RereadingWithParts>("Rereading").implement({
  description: "One run of the present reader over the documents that an older one read.",
  fields: (t) => ({
    id: t.exposeID("id", described("That of its change set, and so for `undo` too.")),
    changeSet: t.expose("changeSet", { type: ChangeSetType, description: "All that it has changed." }),
    total: t.exposeInt("total", described("How many documents there were to read when it began.")),
    read: t.exposeInt("read", described("How many it has read.")),
    failed: t.int({ description: "How many it could not read.", resolve: ({ _count }) => _count.failures }),
    done: t.boolean({ description: "Whether it has ended.", resolve: ({ endedAt }) => endedAt !== null }),
    stopped: t.exposeBoolean("stopped", described("Whether an admin ended it early.")),
    failures: t.field({
      type: [UnreadType],
      description: "The documents that it could not read.",
      args: { first: pageArguments.first, after: t.arg.id(described("The id of the last document that you have.")) },
      resolve: ({ id }, { first, after }, { caller }) =>
        failuresOf(caller, id, { after: after ?? undefined, limit: limitOf(first) }),
    }),
  }),
});

const scope = builder.args((t) => ({
  collection: t.string(described("Only the collection with this slug. Otherwise, the whole library.")),
}));

builder.queryFields((t) => ({
  outdatedCount: t.int({
    description: "How many documents an older reader read. For admins.",
    args: scope,
    resolve: (_, { collection }, { caller }) => countOutdated(caller, collection ?? undefined),
  }),
  previewRereading: t.field({
    type: PreviewType,
    description: "What `startRereading` would do to a sample. It stores nothing, and a scan takes seconds. For admins.",
    complexity: { field: 10_000, multiplier: 1 },
    args: {
      ...scope,
      sample: t.arg.int({ ...needed(`How many documents to try: at most ${LARGEST_SAMPLE}.`), defaultValue: 10 }),
    },
    resolve: (_, { collection, sample }, { caller }) => previewRereading(caller, collection ?? undefined, sample),
  }),
  rereadings: t.field({
    type: [RereadingType],
    description: "The latest re-readings, newest first. For admins.",
    args: { first: pageArguments.first },
    resolve: (_, { first }, { caller }) => listRereadings(caller, limitOf(first)),
  }),
  rereading: t.field({
    type: RereadingType,
    ...maybe("One re-reading. For admins."),
    args: { id: t.arg.id(needed("Its id.")) },
    resolve: (_, { id }, { caller }) => findRereading(caller, id),
  }),
}));

builder.mutationFields((t) => ({
  startRereading: t.field({
    type: RereadingType,
    ...maybe(
      "Has the present reader read, in the background, the documents that an older one read. If that is already under way, it gives that run. Null if there are none. For admins.",
    ),
    args: scope,
    resolve: (_, { collection }, { caller }) => startRereading(caller, collection ?? undefined),
  }),
  stopRereading: t.field({
    type: RereadingType,
    description: "Ends a re-reading early. What it has changed stays, and can be undone. For admins.",
    args: { id: t.arg.id(needed("Which.")) },
    resolve: (_, { id }, { caller }) => stopRereading(caller, id),
  }),
}));
