import { type Link, linksOf } from "../../library/records/links.ts";
import { builder, described } from "../builder.ts";
import { byPlace, connectionOf, pageArguments } from "../connections.ts";
import { RecordType } from "./records.ts";

const LinkType = builder.objectRef<Link>("RecordLink").implement({
  description: "A link between two records, seen from one of them.",
  fields: (t) => ({
    field: t.exposeString("field", described("The field that holds it: `replaces`, `partOf` or `translationOf`.")),
    inverse: t.exposeBoolean("inverse", described("Whether it is the other record that holds it.")),
    label: t.exposeString("label", described('What it is called from this end, such as "Replaced by".')),
    record: t.expose("record", { type: RecordType, description: "The other record." }),
  }),
});

builder.prismaObjectField("Record", "links", (t) =>
  t.field({
    type: connectionOf(LinkType),
    description: "Its links to the records that you find, and then theirs to it.",
    args: pageArguments,
    resolve: (record, args, { caller }) => byPlace(args, (stretch) => linksOf(caller, record, stretch)),
  }),
);
