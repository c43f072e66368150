import { lessonsOf, type SheetLesson } from "../../library/spreadsheets/lessons.ts";
import { builder, described } from "../builder.ts";
import { ClassType } from "../classes/classes.ts";
import { SheetType } from "./changes.ts";

const LessonType = builder.objectRef<SheetLesson>("SpreadsheetLesson").implement({
  description: "A class that a spreadsheet would teach.",
  fields: (t) => ({
    class: t.expose("class", { type: ClassType, description: "The class." }),
    rows: t.exposeInt("rows", described("How many rows would teach it.")),
    otherRecords: t.exposeInt(
      "otherRecords",
      described(
        "How many of its other records may then be read again. None while its template is off, or is one that a person wrote.",
      ),
    ),
  }),
});

builder.objectField(SheetType, "lessons", (t) =>
  t.field({
    type: [LessonType],
    description: "The classes that it would teach, unless it is applied with `teach: false`.",
    resolve: ({ rows }, _, { caller }) => lessonsOf(caller, rows),
  }),
);
