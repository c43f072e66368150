import { uniq } from "es-toolkit";
import type { Problem } from "../../../extraction/syntax/problem.ts";
import { wordDoubt } from "../../../extraction/values/doubts/doubts.ts";
import { BUILT_IN } from "../../../extraction/values/fields.ts";
import { addressOf } from "../../../extraction/values/identifiers/addresses.ts";
import type { Region } from "../../../extraction/values/model.ts";
import { confidencesOf } from "../../library/records/confidences.ts";
import { withQualifiersWorded } from "../../library/records/history/qualifier-words.ts";
import { NAMED_SETTINGS, namesOf } from "../../library/records/history/setting-names.ts";
import type { RecordValue, RecordValues } from "../../library/records/model/draft.ts";
import type { EmptyField } from "../../library/records/model/empty-fields.ts";
import type { FieldChange } from "../../library/records/model/field-change.ts";
import { builder, type Context, described, maybe, needed } from "../builder.ts";
import { loaderOf } from "../loaders.ts";
import { AgentInput, AgentType } from "./qualifiers.ts";

export const RegionType = builder.objectRef<Region>("Region").implement({
  description: "A rectangle in fractions of the upright page, from its top left corner.",
  fields: (t) => ({
    x: t.exposeFloat("x", described("Its left edge.")),
    y: t.exposeFloat("y", described("Its top edge.")),
    width: t.exposeFloat("width", described("Its width.")),
    height: t.exposeFloat("height", described("Its height.")),
  }),
});

type ShownValue = RecordValue & { verified?: boolean; field?: string };

const ValueType = builder.objectRef<ShownValue>("Value").implement({
  description: "One entry of a field, and where it came from.",
  fields: (t) => ({
    text: t.exposeString("text", described("In house form.")),
    printed: t.exposeString(
      "printed",
      described("As it was printed or typed. Visitors who get no doubts get the house form."),
    ),
    language: t.exposeString("language", maybe("Of a title, an abstract or a subject, where that is known.")),
    role: t.exposeString("role", maybe("Of a name. A creator without one is an author.")),
    scheme: t.exposeString("scheme", maybe("What kind of identifier or host it is, where somebody has said.")),
    agent: t.expose("agent", { type: AgentType, ...maybe("Who bears a name, where somebody has said.") }),
    funder: t.exposeString("funder", maybe("Who gave a grant, where the record has several funders.")),
    url: t.string({
      ...maybe("The web address that it stands for: a DOI's, a licence's, or a name's at ORCID or ROR."),
      resolve: (value) => addressOf(value.field ?? "", value),
    }),
    rule: t.string({ description: "What chose it, in words.", resolve: ({ origin }) => origin.rule }),
    person: t.string({
      ...maybe("Who gave it. Null to visitors."),
      resolve: ({ origin }, _, { caller }) => (caller.role ? origin.person : null),
    }),
    verified: t.boolean({
      description: "Whether a person gave or confirmed it, even if not its whole field.",
      resolve: ({ verified }) => verified ?? false,
    }),
    sourceId: t.id({ ...maybe("The source that it was read from."), resolve: ({ origin }) => origin.sourceId }),
    page: t.int({ ...maybe("The page on which it stands."), resolve: ({ origin }) => origin.page }),
    box: t.field({ type: RegionType, ...maybe("Its place on that page."), resolve: ({ origin }) => origin.box }),
    start: t.int({
      ...maybe("Where it starts in the text of a listing's record."),
      resolve: ({ origin }) => origin.span?.start,
    }),
    end: t.int({ ...maybe("Where it ends in that text."), resolve: ({ origin }) => origin.span?.end }),
    confidence: t.exposeFloat("confidence", described("From 0 to 1.")),
    doubts: t.stringList({
      description:
        "The reasons for any doubt, as sentences. Empty to visitors if the record's files are closed, or a person has edited it.",
      resolve: ({ doubts }) => doubts.map(wordDoubt),
    }),
  }),
});

export interface FieldValues {
  name: string;
  values: ShownValue[];
  verified: boolean;
  partlyVerified: boolean;
}

const confidencesLoader = loaderOf((ids, { caller }) => confidencesOf(caller, ids));

export const FieldType = builder.objectRef<FieldValues>("Field").implement({
  description: "A field with its values.",
  fields: (t) => ({
    name: t.exposeString(
      "name",
      described("That of one of the `fieldDefinitions`. Unless it is built in, it begins with a capital."),
    ),
    values: t.expose("values", { type: [ValueType], description: "In printed order." }),
    verified: t.exposeBoolean("verified", described("Whether a person typed, cleared or confirmed it.")),
    partlyVerified: t.exposeBoolean(
      "partlyVerified",
      described("A person added, replaced or removed some of its values in bulk. The others are as they were read."),
    ),
    confidence: t.float({
      description: "The chance that it is right as it stands, from 0 to 1. It is 1 once verified.",
      async resolve({ name, values, verified }, _, context) {
        const first = values.find((value) => !value.verified);
        if (verified || !first) return 1;
        const { sourceId } = first.origin;
        const confidences = sourceId ? await confidencesLoader(context).load(sourceId) : {};
        return confidences[name] ?? first.confidence;
      },
    }),
  }),
});

export const EmptyFieldType = builder.objectRef<EmptyField>("EmptyField").implement({
  description: "A field that has no values, and that no person has cleared.",
  fields: (t) => ({
    name: t.exposeString("name", described("As that of a `Field`.")),
    confidence: t.exposeFloat("confidence", maybe("The chance that it is rightly empty. Null if no reader has said.")),
    offered: t.expose("offered", {
      type: [ValueType],
      description: "What was read for it, but is not likely right. It is published only if given to `editRecord`.",
    }),
    required: t.exposeBoolean("required", described("Whether the record's collection requires it.")),
  }),
});

/** A doubt may quote any part of a source, and a value as printed may hold more than its house form. */
export function withoutQuotes(field: FieldValues): FieldValues {
  return { ...field, values: field.values.map((value) => ({ ...value, printed: value.text, doubts: [] })) };
}

/** In the catalogue's order, and then an ontology's fields. */
export function fieldsOf(values: RecordValues, whole: string[] = [], touched = whole): FieldValues[] {
  const names = uniq([...BUILT_IN.map(({ name }) => name), ...Object.keys(values), ...touched]);
  return names
    .filter((name) => values[name]?.length || touched.includes(name))
    .map((name) => {
      const verified = whole.includes(name);
      return {
        name,
        values: (values[name] ?? []).map((value) => ({
          ...value,
          field: name,
          verified: verified || "person" in value.origin,
        })),
        verified,
        partlyVerified: !verified && touched.includes(name),
      };
    });
}

const RegionInput = builder.inputType("RegionInput", {
  description: "A rectangle in fractions of the upright page.",
  fields: (t) => ({
    x: t.float(needed("Its left edge.")),
    y: t.float(needed("Its top edge.")),
    width: t.float(needed("Its width.")),
    height: t.float(needed("Its height.")),
  }),
});

const ValueInput = builder.inputType("ValueInput", {
  description:
    "A value that a person gives. With a box it counts as taken from the page, and is put in house form. It keeps any qualifier that is left out, and loses one that is given empty.",
  fields: (t) => ({
    text: t.string(needed("The value.")),
    language: t.string(described("Of a title, an abstract or a subject: a code or a name from ISO 639.")),
    role: t.string(described("Of a name: one of those in `vocabulary`.")),
    scheme: t.string(
      described("Of an identifier or a host: one of those in `vocabulary`. An identifier is checked by it."),
    ),
    agent: t.field({ type: AgentInput, description: "Who bears a name. It replaces all that was known of them." }),
    funder: t.string(described("Of a grant: who gave it.")),
    complete: t.boolean(described("It has the qualifiers that are given, and loses any that is left out.")),
    page: t.int(described("The page on which it was pointed at.")),
    box: t.field({ type: RegionInput, description: "Its place there." }),
  }),
});

export const FieldInput = builder.inputType("FieldInput", {
  description: "A field with all the values that it is to have.",
  fields: (t) => ({
    name: t.string(needed("The field.")),
    values: t.field({ type: [ValueInput], ...needed("None clears the field.") }),
  }),
});

const nameLoader = loaderOf((ids, { caller }) => namesOf(caller, ids));

function shown(change: FieldChange, side: "before" | "after", context: Context): string[] | Promise<string[]> {
  if (!NAMED_SETTINGS.includes(change.field)) return withQualifiersWorded(change, side);
  return Promise.all(
    change[side].map(async (id) => {
      const name = await nameLoader(context).load(id);
      // One that is gone, or that the caller may not read.
      return name === id && change.field === "collectionId" ? "Another collection" : name;
    }),
  );
}

export const FieldChangeType = builder.objectRef<FieldChange>("FieldChange").implement({
  description: "A field, or a setting such as `state`, before and after a change.",
  fields: (t) => ({
    field: t.exposeString("field", described("Its name.")),
    before: t.exposeStringList("before", described("Its values before.")),
    after: t.exposeStringList("after", described("Its values after.")),
    shownBefore: t.stringList({
      description: "As `before`, with names for ids, and with the qualifiers that changed.",
      resolve: (change, _, context) => shown(change, "before", context),
    }),
    shownAfter: t.stringList({
      description: "As `after`, with names for ids, and with the qualifiers that changed.",
      resolve: (change, _, context) => shown(change, "after", context),
    }),
  }),
});

export const ProblemType = builder.objectRef<Problem>("Problem").implement({
  description: "A mistake in a template or an ontology.",
  fields: (t) => ({
    message: t.exposeString("message", described("What is wrong.")),
    line: t.exposeInt("line", described("From 1.")),
    column: t.exposeInt("column", described("From 1.")),
  }),
});
