import { completeName, type KnownName } from "../../library/agents/name-completion.ts";
import { type PreviewedValue, previewTyped } from "../../library/records/typing-preview.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { limitOf, pageArguments } from "../connections.ts";
import { AgentKindType, AgentType } from "./qualifiers.ts";
import { FieldInput } from "./values.ts";

const KnownNameType = builder.objectRef<KnownName>("KnownName").implement({
  description: "A name that the library has.",
  fields: (t) => ({
    text: t.exposeString("text", described("In house form.")),
    count: t.exposeInt("count", described("How often it is a creator or a contributor.")),
    agent: t.expose("agent", {
      type: AgentType,
      ...maybe("Its kind and its id, as far as its records agree on them. It has no affiliations."),
    }),
  }),
});

const PreviewedValueType = builder.objectRef<PreviewedValue>("PreviewedValue").implement({
  description: "A value as it would be stored.",
  fields: (t) => ({
    text: t.exposeString("text", described("In house form.")),
    kind: t.expose("kind", { type: AgentKindType, ...maybe("Of a name: as it was said, or else by its shape.") }),
    scheme: t.exposeString("scheme", maybe("As it was said, or else by an identifier's shape.")),
  }),
});

builder.queryFields((t) => ({
  completeName: t.field({
    type: [KnownNameType],
    description: "The creators and contributors that fit what was typed, the commonest first. For cataloguers.",
    args: {
      typed: t.arg.string(needed("At least the beginning of the family name: `Qui`, `Quill, A` or `Ada Qu`.")),
      first: pageArguments.first,
    },
    resolve: (_, { typed, first }, { caller }) => completeName(caller, typed, limitOf(first)),
  }),
  previewField: t.field({
    type: [PreviewedValueType],
    description: "What a field would hold if it were saved. The error, if any, is that of saving it. For cataloguers.",
    args: {
      field: t.arg({ type: FieldInput, ...needed("As `editRecord` takes it.") }),
      recordId: t.arg.id(described("The record. Without it, a new one.")),
    },
    resolve: (_, { field, recordId }, { caller }) => previewTyped(caller, withoutNulls(field), recordId ?? undefined),
  }),
}));
