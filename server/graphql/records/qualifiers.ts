import type { Agent } from "../../../extraction/values/qualifiers.ts";
import { builder, described, maybe, needed } from "../builder.ts";

export const AgentKindType = builder.enumType("AgentKind", {
  description: "Whether a name is a person's, or that of a body such as a company or an office.",
  values: { PERSON: { value: "person" }, BODY: { value: "body" } } as const,
});

export const AgentType = builder.objectRef<Agent>("Agent").implement({
  description: "Who bears a name.",
  fields: (t) => ({
    kind: t.expose("kind", { type: AgentKindType, description: "A person or a body." }),
    orcid: t.exposeString("orcid", maybe("A person's ORCID iD, as 0000-0002-1825-0097.")),
    ror: t.exposeString("ror", maybe("A body's ROR id, as 05dxps055.")),
    affiliations: t.stringList({
      description: "As they were for this work.",
      resolve: ({ affiliations = [] }) => affiliations,
    }),
  }),
});

export const AgentInput = builder.inputType("AgentInput", {
  description: "Who bears a name.",
  fields: (t) => ({
    kind: t.field({
      type: AgentKindType,
      ...needed("A body's name is kept as it is typed, and a person's is inverted."),
    }),
    orcid: t.string(described("A person's ORCID iD, or its address. Its check digit must be right.")),
    ror: t.string(described("A body's ROR id, or its address. Its check digits must be right.")),
    affiliations: t.stringList(described("As they were for this work.")),
  }),
});
