import { changesIn, fieldChangesOf } from "../../library/records/history/history.ts";
import { builder, described } from "../builder.ts";
import { byPlace, connectionOf, pageArguments } from "../connections.ts";
import { RecordType } from "./records.ts";
import { FieldChangeType } from "./values.ts";

const ChangedType = builder.objectRef<Awaited<ReturnType<typeof changesIn>>[number]>("ChangedRecord").implement({
  description: "A record, and what a change set did to it.",
  fields: (t) => ({
    record: t.expose("record", { type: RecordType, description: "As it is now." }),
    version: t.exposeInt("version", described("The version that the change set made.")),
    changes: t.field({ type: [FieldChangeType], description: "What differs.", resolve: fieldChangesOf }),
  }),
});

builder.prismaObjectField("ChangeSet", "records", (t) =>
  t.field({
    type: connectionOf(ChangedType),
    description: "Those of the records that it changed which you may see.",
    args: pageArguments,
    resolve: ({ id }, args, { caller }) => byPlace(args, (stretch) => changesIn(caller, id, stretch)),
  }),
);
