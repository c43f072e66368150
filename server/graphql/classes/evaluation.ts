import type { CoveragePoint } from "../../../extraction/evaluation/coverage.ts";
import type { Tally } from "../../../extraction/evaluation/score.ts";
import { evaluate, type Evaluation, type FieldScore } from "../../library/classes/evaluation.ts";
import { builder, described, maybe } from "../builder.ts";
import { classLoader, ClassType } from "./classes.ts";

const TallyType = builder.objectRef<Tally>("Score").implement({
  description: "Precision and recall.",
  fields: (t) => ({
    precision: t.float({
      ...maybe("The share of what was given that is right. Null if nothing was given."),
      resolve: ({ right, given }) => (given ? right / given : null),
    }),
    recall: t.float({
      ...maybe("The share of what is wanted that was given. Null if nothing is wanted."),
      resolve: ({ right, wanted }) => (wanted ? right / wanted : null),
    }),
    wanted: t.exposeInt("wanted", described("How many values or lines are wanted.")),
  }),
});

const FieldScoreType = builder.objectRef<FieldScore>("FieldScore").implement({
  description: "How well one field is read.",
  fields: (t) => ({
    field: t.exposeString("field", described("Its name.")),
    records: t.exposeInt("records", described("How many of the scored records have it verified.")),
    byValue: t.expose("byValue", { type: TallyType, description: "Counting values." }),
    byLine: t.expose("byLine", { type: TallyType, ...maybe("Counting lines of the page.") }),
    baseline: t.expose("baseline", {
      type: TallyType,
      ...maybe("A linear SVM over line features, by line, cross-validated on the same records."),
    }),
  }),
});

const ClassScoreType = builder.objectRef<Evaluation["classes"][number]>("ClassScore").implement({
  description: "How well one class is read.",
  fields: (t) => ({
    class: t.field({
      type: ClassType,
      ...maybe("Null for the one-offs."),
      resolve: ({ classId }, _, context) => (classId ? classLoader(context).load(classId) : null),
    }),
    records: t.exposeInt("records", described("How many of its records were scored.")),
    fields: t.expose("fields", { type: [FieldScoreType], description: "By field." }),
  }),
});

const PointType = builder.objectRef<CoveragePoint>("CoveragePoint").implement({
  description: "The library at one size.",
  fields: (t) => ({
    documents: t.exposeInt("documents", described("Its first so many documents.")),
    classes: t.exposeInt(
      "classes",
      described("How many classes hold three quarters of them. A one-off counts as a class."),
    ),
  }),
});

const EvaluationType = builder.objectRef<Evaluation>("Evaluation").implement({
  description: "What Recto read, against what people verified.",
  fields: (t) => ({
    records: t.exposeInt(
      "records",
      described("How many verified records were scored. The examples of live templates are left out."),
    ),
    unaided: t.exposeFloat("unaided", described("The share of all records that were accepted with no person's work.")),
    fields: t.expose("fields", { type: [FieldScoreType], description: "By field." }),
    classes: t.expose("classes", { type: [ClassScoreType], description: "By class." }),
    coverage: t.expose("coverage", {
      type: [PointType],
      description: "How the number of classes grows with the library.",
    }),
  }),
});

builder.queryField("evaluation", (t) =>
  t.field({
    type: EvaluationType,
    description: "Scores the latest 2,000 verified records. For members.",
    complexity: { field: 40_000, multiplier: 1 },
    args: { byLine: t.arg.boolean(described("Also score by line, and train the baseline. It takes seconds.")) },
    resolve: (_, { byLine }, { caller }) => evaluate(caller, { byLine: byLine ?? false }),
  }),
);
