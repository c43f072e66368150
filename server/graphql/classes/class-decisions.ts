import { type ClassDecision, decisionOf, documentsIn, lastDecisionOn } from "../../library/classes/decisions/decide.ts";
import { builder, maybe } from "../builder.ts";
import { ChangeSetType } from "../records/changes.ts";

const DecisionType = builder.objectRef<ClassDecision>("ClassDecision").implement({
  description: "A renaming, split, move, merge, title page or choice of template, or the undoing of one.",
  fields: (t) => ({
    documents: t.int({ description: "How many documents got another class or title page.", resolve: documentsIn }),
    skippedParts: t.stringList({
      description:
        "What an undo left alone in a class, such as `name`. The change set's `skipped` counts the documents.",
      resolve: ({ skipped = [] }) => skipped,
    }),
  }),
});

builder.prismaObjectField("ChangeSet", "classDecision", (t) =>
  t.field({ type: DecisionType, ...maybe("Null unless it is one. Only an admin can undo it."), resolve: decisionOf }),
);

builder.prismaObjectField("Class", "lastDecision", (t) =>
  t.field({
    type: ChangeSetType,
    ...maybe("The latest decision on it, for `undo`."),
    resolve: ({ id }, _, { caller }) => lastDecisionOn(caller, id),
  }),
);
