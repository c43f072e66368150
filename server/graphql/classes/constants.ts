import { MAY_BE_CONSTANT } from "../../../extraction/templates/learning/constants.ts";
import { previewConstant, setConstant } from "../../library/classes/constants.ts";
import { constantsOf } from "../../library/records/model/draft.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { ChangeSetType, PreviewType } from "../records/changes.ts";

const ConstantType = builder.objectRef<{ field: string; value: string | undefined }>("Constant").implement({
  description: "A field in which all of a class may have one value, printed or not.",
  fields: (t) => ({
    field: t.exposeString("field", described("Its name.")),
    value: t.exposeString("value", maybe("Null until a person sets it.")),
  }),
});

builder.prismaObjectField("Class", "constants", (t) =>
  t.field({
    type: [ConstantType],
    description: "What people have said of all its members. It outranks any template, and yields to verified values.",
    resolve: (found) => MAY_BE_CONSTANT.map((field) => ({ field, value: constantsOf(found)[field] })),
  }),
);

const constant = builder.args((t) => ({
  classId: t.id(needed("The class.")),
  field: t.string(needed(`One of ${MAY_BE_CONSTANT.join(", ")}.`)),
  value: t.string(described("Left out or empty, it clears the constant.")),
}));

builder.queryField("previewConstant", (t) =>
  t.field({
    type: PreviewType,
    description: "What `setConstant` would do. For cataloguers.",
    args: constant,
    resolve: (_, args, { caller }) => previewConstant(caller, withoutNulls(args)),
  }),
);

builder.mutationField("setConstant", (t) =>
  t.field({
    type: ChangeSetType,
    description: "Gives a value to all of a class and to those that join it later, or takes it away. For cataloguers.",
    args: {
      ...constant,
      digest: t.arg.string(described("That of a preview. If it no longer holds, nothing is changed.")),
    },
    resolve: (_, { digest, ...args }, { caller }) => setConstant(caller, withoutNulls(args), digest ?? undefined),
  }),
);
