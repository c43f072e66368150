import { createField, listOwnFields, updateField } from "../../library/fields/define.ts";
import { fieldsInUse } from "../../library/fields/in-use.ts";
import { internalAmong, type OwnField, ownFields } from "../../library/fields/own-fields.ts";
import { builder, type Context, withoutNulls, described, needed } from "../builder.ts";
import { loaderOf } from "../loaders.ts";
import { FieldDefinitionType, FieldKindType } from "./fields.ts";

const ownLoader = loaderOf(async (keys, { caller }) => {
  const fields = await ownFields(caller.library.db);
  return keys.map(() => fields);
});

/** All the rows of an answer ask together. */
export const ownFieldsOf = (context: Context): Promise<OwnField[]> => ownLoader(context).load("");

/** The fields of which the caller must learn nothing. */
export async function hiddenFields(context: Context): Promise<string[]> {
  return context.caller.role ? [] : internalAmong(await ownFieldsOf(context));
}

const countLoader = loaderOf(async (names, { caller }) => {
  const counts = await fieldsInUse(caller);
  return names.map((name) => counts.get(name) ?? 0);
});

const OwnFieldType = builder.objectRef<OwnField>("OwnField").implement({
  description: "A field that an admin defined.",
  fields: (t) => ({
    definition: t.field({ type: FieldDefinitionType, description: "What it is.", resolve: (field) => field }),
    version: t.exposeInt("version", described("Counts its changes. Give it with a change, to be told of a conflict.")),
    following: t.exposeBoolean(
      "isBeingApplied",
      described("Whether search and OAI-PMH are still following its last change."),
    ),
    recordCount: t.int({
      description: "How many records have it, without the withdrawn.",
      resolve: ({ name }, _, context) => countLoader(context).load(name),
    }),
  }),
});

const DefinitionInput = builder.inputType("FieldDefinitionInput", {
  description: "The definition of a field of your own. What is left out stays as it is.",
  fields: (t) => ({
    label: t.string(described("What people call it. Its name unless told.")),
    type: t.field({ type: FieldKindType, description: "TEXT unless told, or NUMBER, DATE, LINK or CHOICE." }),
    choices: t.stringList(described("The whole list, of a CHOICE. Records keep a value that is taken off it.")),
    repeatable: t.boolean(described("False unless told.")),
    required: t.boolean(described("Without it, no further record is accepted on confidence. False unless told.")),
    public: t.boolean(described("True unless told. Otherwise visitors learn nothing of it.")),
    facet: t.boolean(described("False unless told.")),
    dublinCore: t.string(described("The element that carries it in `oai_dc`, such as `relation`. Empty for none.")),
    retired: t.boolean(described("It takes no new values, and keeps those that it has.")),
  }),
});

builder.queryField("ownFields", (t) =>
  t.field({
    type: [OwnFieldType],
    description: "The fields that admins defined, oldest first, with the retired ones. For admins.",
    resolve: (_, __, { caller }) => listOwnFields(caller),
  }),
);

builder.mutationFields((t) => ({
  createField: t.field({
    type: OwnFieldType,
    description: "Defines a field. Any values that records hold under its name become its own. For admins.",
    args: {
      name: t.arg.string(needed("Permanent, and beginning with a capital, such as `ProjectCode`.")),
      input: t.arg({ type: DefinitionInput, ...needed("Its definition.") }),
    },
    resolve: (_, { name, input }, { caller }) => createField(caller, name, withoutNulls(input)),
  }),
  updateField: t.field({
    type: OwnFieldType,
    description: "Changes or retires a field. No stored value is altered. For admins.",
    args: {
      name: t.arg.string(needed("Which.")),
      input: t.arg({ type: DefinitionInput, ...needed("What changes.") }),
      version: t.arg.int(described("The version that you saw. If the field has moved on, the error is CONFLICT.")),
    },
    resolve: (_, { name, input, version }, { caller }) =>
      updateField(caller, name, withoutNulls(input), version ?? undefined),
  }),
}));
