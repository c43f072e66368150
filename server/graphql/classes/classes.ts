import type { Class } from "../../generated/prisma/client.ts";
import { classesBeyond } from "../../library/access/classes.ts";
import {
  type ClassFigures,
  figuresOf,
  findClass,
  listClasses,
  loadClasses,
  sampleOf,
} from "../../library/classes/classes.ts";
import { mergeClasses, moveDocuments, renameClass, setTitlePage } from "../../library/classes/decisions/arranging.ts";
import { lastReadingsOf, lessonOf } from "../../library/classes/learning/lessons.ts";
import { teachingAmong } from "../../library/classes/learning/teaching.ts";
import { adoptAgreedValues, agreedValues } from "../../library/listings/agreed.ts";
import { builder, type Context, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byPlace, connectionOf, limitOf, pageArguments } from "../connections.ts";
import { loaderOf } from "../loaders.ts";
import { ChangeSetType } from "../records/changes.ts";
import { RecordType } from "../records/records.ts";

const figuresLoader = loaderOf((ids, { caller }) => figuresOf(caller, ids));
const figure =
  <Key extends keyof ClassFigures>(key: Key) =>
  async ({ id }: Class, _: object, context: Context): Promise<ClassFigures[Key]> =>
    (await figuresLoader(context).load(id))[key];
export const classLoader = loaderOf((ids, { caller }) => loadClasses(caller, ids));

export const ClassType = builder.prismaObject("Class", {
  description: "Documents whose title pages look alike.",
  fields: (t) => ({
    id: t.exposeID("id", described("Permanent. That of a merged class leads to the one that took its place.")),
    name: t.exposeString("name", described("From the words that its title pages share, or from a person.")),
    size: t.int({ description: "How many documents it has.", resolve: figure("documents") }),
    waiting: t.int({ description: "How many of its records need review.", resolve: figure("waiting") }),
    verified: t.int({
      description: "How many of its records have values that a person verified.",
      resolve: figure("verified"),
    }),
    drifted: t.boolean({
      description: "Its template fails on many of its latest documents.",
      resolve: figure("drifted"),
    }),
    coverIds: t.idList({ description: "A few of its documents, for their covers.", resolve: figure("coverIds") }),
    taught: t.boolean({
      description: "Whether it has a live template.",
      resolve: ({ templateId }) => templateId !== null,
    }),
    teachable: t.loadable({
      type: "Boolean",
      description: "You catalogue all of its records, so your corrections teach it and you can set its constants.",
      async load(ids: string[], { caller }) {
        const beyond = await classesBeyond(caller, ids);
        return ids.map((id) => !beyond.includes(id));
      },
      resolve: ({ id }) => id,
    }),
    templateOff: t.exposeBoolean("templateOff", described("Whether a person has switched its template off.")),
    learning: t.loadable({
      type: "Boolean",
      description: "Whether it is being relearned or read again just now.",
      load: (ids: string[], { caller }) => teachingAmong(caller.library, ids),
      resolve: ({ id }) => id,
    }),
    lastAccepted: t.int({
      description: "How many records left the review queue when it was last taught.",
      resolve: (found) => lessonOf(found)?.accepted ?? 0,
    }),
    lastSentBack: t.int({
      description: "How many records went back to review when it was last taught.",
      resolve: (found) => lessonOf(found)?.sentBack ?? 0,
    }),
    lastChanged: t.int({
      description: "How many records got other values when it was last taught.",
      resolve: (found) => lessonOf(found)?.changed ?? 0,
    }),
    lastReadings: t.field({
      type: [ChangeSetType],
      description:
        "The change sets of those three counts: none if nothing changed, and several if corrections overlapped.",
      resolve: (found, _, { caller }) => lastReadingsOf(caller, found),
    }),
    agreedCount: t.int({
      description:
        "How many of its records have unverified values on which their PDF and a listing or a catalogue agree.",
      complexity: 1000,
      resolve: async ({ id }, _, { caller }) => Object.keys(await agreedValues(caller, id)).length,
    }),
    sample: t.field({
      type: [RecordType],
      description: "Records that `approveClass` would approve, drawn at random. For cataloguers.",
      args: { first: pageArguments.first, seed: t.arg.string(needed("The same seed draws the same records.")) },
      resolve: ({ id }, { first, seed }, { caller }) => sampleOf(caller, id, limitOf(first), seed),
    }),
  }),
});

builder.prismaObjectField("Record", "class", (t) =>
  t.field({
    type: ClassType,
    ...maybe("The class of its document. Null to visitors."),
    resolve: ({ classId }, _, context) => (classId && context.caller.role ? classLoader(context).load(classId) : null),
  }),
);

const which = builder.args((t) => ({ id: t.id(needed("The class.")) }));
const moved = builder.args((t) => ({ documentIds: t.idList(needed("The documents.")) }));

builder.queryFields((t) => ({
  classes: t.field({
    type: connectionOf(ClassType),
    description: "The untaught first, and the largest of those first. For members.",
    args: { ...pageArguments, named: t.arg.string(described("Only those with this in their name.")) },
    resolve: (_, args, { caller }) => byPlace(args, (stretch) => listClasses(caller, stretch, args.named ?? "")),
  }),
  class: t.field({
    type: ClassType,
    ...maybe("One class. For members."),
    args: which,
    resolve: (_, { id }, { caller }) => findClass(caller, id),
  }),
}));

builder.mutationFields((t) => ({
  renameClass: t.field({
    type: ClassType,
    description: "Names a class for good. For admins.",
    args: { ...which, name: t.arg.string(needed("Its name.")) },
    resolve: (_, { id, name }, { caller }) => renameClass(caller, id, name),
  }),
  mergeClasses: t.field({
    type: ClassType,
    description: "Makes one class of two. For admins.",
    args: {
      keep: t.arg.id(needed("The class that stays, with its template.")),
      other: t.arg.id(needed("The class that joins it.")),
    },
    resolve: (_, { keep, other }, { caller }) => mergeClasses(caller, keep, other),
  }),
  splitClass: t.field({
    type: ClassType,
    description: "Makes a new class of some documents. Both halves keep what their class had learned. For admins.",
    args: moved,
    resolve: async (_, { documentIds }, { caller }) => (await moveDocuments(caller, documentIds, "new"))!,
  }),
  moveDocuments: t.field({
    type: ClassType,
    ...maybe(
      "Moves documents, be they in a class or in none, to a class or out of every class. They stay there. For admins.",
    ),
    args: { ...moved, classId: t.arg.id(described("Left out, they become one-offs.")) },
    resolve: (_, { documentIds, classId }, { caller }) =>
      moveDocuments(caller, documentIds, classId ? { classId } : "none"),
  }),
  setTitlePage: t.int({
    description: "Says which page is the title page, and gives how many documents are read again. For admins.",
    args: {
      documentId: t.arg.id(described("For this document.")),
      classId: t.arg.id(described("Or for all of this class, and those that join it later.")),
      page: t.arg.int(needed("From 1.")),
    },
    resolve: (_, { page, ...of }, { caller }) => setTitlePage(caller, withoutNulls(of), page),
  }),
  adoptAgreedValues: t.field({
    type: ChangeSetType,
    description:
      "Verifies the values on which a class's PDFs and their listing or catalogue agree, which teaches the class. For cataloguers.",
    args: which,
    resolve: (_, { id }, { caller }) => adoptAgreedValues(caller, id),
  }),
}));
