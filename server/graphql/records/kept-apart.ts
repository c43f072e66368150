import { listKeptApart, undoKeepApart } from "../../library/records/merging/kept-apart.ts";
import { builder, needed } from "../builder.ts";
import { limitOf, pageArguments } from "../connections.ts";
import { PairType } from "./changes.ts";

builder.queryField("keptApart", (t) =>
  t.field({
    type: [PairType],
    description: "The pairs that were given to `keepApart`, the newest records first. For cataloguers.",
    args: { first: pageArguments.first },
    resolve: (_, { first }, { caller }) => listKeptApart(caller, limitOf(first)),
  }),
);

builder.mutationField("undoKeepApart", (t) =>
  t.boolean({
    description: "Lets two records be offered as duplicates again. For cataloguers.",
    args: { one: t.arg.id(needed("A record.")), other: t.arg.id(needed("Another.")) },
    resolve: (_, { one, other }, { caller }) => undoKeepApart(caller, [one, other]).then(() => true),
  }),
);
