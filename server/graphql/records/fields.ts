import { FIELD_TYPES, type FieldDefinition } from "../../../extraction/values/fields.ts";
import { HOST_SCHEMES, IDENTIFIER_SCHEMES } from "../../../extraction/values/qualifiers.ts";
import { ROLE_NAMES } from "../../../extraction/values/vocabularies/roles.ts";
import { type Choice, choicesOf, fieldDefinitions } from "../../library/fields/definitions.ts";
import { builder, described, maybe } from "../builder.ts";

export const FieldKindType = builder.enumType("FieldKind", {
  description:
    "What a field holds. PROSE keeps its paragraphs, a LINK is a web address, and a RECORD is a record's id.",
  values: Object.fromEntries(FIELD_TYPES.map((value) => [value.toUpperCase(), { value }])),
});

const OriginType = builder.enumType("FieldOrigin", {
  description: "Who defined a field. One that is UNDEFINED is only held by records.",
  values: {
    BUILT_IN: { value: "built in" },
    ONTOLOGY: { value: "ontology" },
    ADMIN: { value: "admin" },
    UNDEFINED: { value: "undefined" },
  } as const,
});

const ChoiceType = builder.objectRef<Choice>("Choice").implement({
  description: "One entry of a list of choices.",
  fields: (t) => ({
    value: t.exposeString("value", described("What a record stores.")),
    label: t.exposeString("label", described("What people read.")),
    group: t.exposeString("group", maybe("Of a type: the family of works that are described alike, such as `thesis`.")),
    superseded: t.boolean({
      description: "It is understood and not suggested, as an older version of a licence is.",
      resolve: ({ isSuperseded }) => isSuperseded ?? false,
    }),
  }),
});

export const FieldDefinitionType = builder.objectRef<FieldDefinition>("FieldDefinition").implement({
  description: "What a field is.",
  fields: (t) => ({
    name: t.exposeString("name", described("Permanent. Unless the field is built in, it begins with a capital.")),
    label: t.exposeString("label", described("What people call it.")),
    type: t.expose("type", { type: FieldKindType, description: "What it holds." }),
    repeatable: t.exposeBoolean("repeatable", described("Whether it takes more than one value.")),
    required: t.exposeBoolean("required", described("Whether every record needs it.")),
    public: t.exposeBoolean("public", described("Whether visitors see it.")),
    facet: t.exposeBoolean("facet", described("Whether a search can be narrowed by it.")),
    dublinCore: t.exposeString("dublinCore", maybe("The element of Dublin Core that carries it.")),
    qualifiers: t.exposeStringList(
      "qualifiers",
      described("What its values may have beside their text, such as `role`."),
    ),
    choices: t.field({ type: [ChoiceType], description: "Its list, if it is a CHOICE.", resolve: choicesOf }),
    origin: t.expose("origin", { type: OriginType, description: "Who defined it." }),
    retired: t.boolean({ description: "Whether it takes no new values.", resolve: ({ retired }) => retired ?? false }),
  }),
});

const VocabularyType = builder.objectRef<object>("Vocabulary").implement({
  description: "The lists from which a value's qualifiers come. Its language is one of the language field's choices.",
  fields: (t) => ({
    roles: t.stringList({ description: "Those of a name.", resolve: () => ROLE_NAMES }),
    identifierSchemes: t.stringList({ description: "The kinds of identifier.", resolve: () => IDENTIFIER_SCHEMES }),
    hostSchemes: t.stringList({
      description: "The kinds of host, in the field `source`.",
      resolve: () => HOST_SCHEMES,
    }),
  }),
});

builder.queryFields((t) => ({
  fieldDefinitions: t.field({
    type: [FieldDefinitionType],
    description: "Every field of the library, the built-in ones first. Visitors get only the public ones.",
    args: { withRetired: t.arg.boolean(described("Also those that take no new values.")) },
    resolve: async (_, { withRetired }, { caller }) =>
      (await fieldDefinitions(caller)).filter(({ retired }) => withRetired || !retired),
  }),
  vocabulary: t.field({ type: VocabularyType, description: "The roles and schemes of values.", resolve: () => ({}) }),
}));
